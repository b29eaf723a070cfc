package tokens

import (
	_ "embed"
	"hash/maphash"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
	"github.com/skillcheck-dev/skillcheck/tokens/internal/split"
)

//go:generate go run generate.go

// o200kTable holds OpenAI's o200k_base vocabulary.
//
//go:embed o200k_base.bin
var o200kTable ranktable.Table

// batchSize pieces are split, then looked up, then merged. A look-up waits on memory,
// and with no hard-to-predict branch between them the processor overlaps the waits.
const batchSize = 64

func countO200k(text string) int {
	var (
		merger o200kMerger
		bounds [batchSize + 1]int
		ranks  [batchSize]uint32
	)
	count := 0
	for bounds[0] < len(text) {
		pieces := 0
		for ; pieces < batchSize && bounds[pieces] < len(text); pieces++ {
			bounds[pieces+1] = split.O200k(text, bounds[pieces])
		}
		for i := range pieces {
			ranks[i] = o200kTable.Rank(text[bounds[i]:], bounds[i+1]-bounds[i])
		}
		for i, rank := range ranks[:pieces] {
			if rank != ranktable.NoRank {
				count++
			} else {
				count += merger.merge(text[bounds[i]:], bounds[i+1]-bounds[i])
			}
		}
		bounds[0] = bounds[pieces]
	}
	return count
}

// o200kMerger remembers its recent merges, since a document repeats its own rare words.
type o200kMerger struct {
	long   longMerger
	recent [256]struct {
		piece string
		count int
	}
}

var pieceSeed = maphash.MakeSeed()

// merge returns the number of tokens in text[:length].
func (m *o200kMerger) merge(text string, length int) int {
	piece := text[:length]
	known := &m.recent[maphash.String(pieceSeed, piece)%uint64(len(m.recent))]
	if known.piece != piece {
		known.piece = piece
		if length <= maxShortPiece {
			known.count = mergeShort(text, length, o200kTable)
		} else {
			known.count = m.long.merge(text, length, o200kTable.Rank)
		}
	}
	return known.count
}
