package tokens

import (
	_ "embed"
	"hash/maphash"
	"math/bits"
	"runtime"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
	"github.com/skillcheck-dev/skillcheck/tokens/internal/split"
)

//go:generate go run generate.go

// o200kTable holds OpenAI's o200k_base vocabulary.
//
//go:embed o200k_base.bin
var o200kTable ranktable.Table

const batchSize = ranktable.BatchSize

// piece is a stretch of a text that is more than one token.
type piece struct {
	start, length int
	joins         int // how many of its merges have been counted
}

// countO200k returns the number of tokens in text or, as soon as one is found that is at most enough, an upper bound.
// A token is at least a byte, so the bound starts at the length and falls as pieces are looked up and merged.
func countO200k(text string, enough int) int {
	var (
		bounds [batchSize + 1]int
		long   longMerger
		buffer [8 * batchSize]piece
	)
	merger := takeMerger()
	defer merger.release()
	most, unmerged := len(text), buffer[:0]
	for bounds[0] < len(text) && most > enough {
		pieces := 0
		for ; pieces < batchSize && bounds[pieces] < len(text); pieces++ {
			bounds[pieces+1] = split.O200k(text, bounds[pieces])
		}
		whole := o200kTable.AreTokens(text, bounds[:pieces+1])
		most -= bounds[pieces] - bounds[0] - bits.OnesCount64(whole)
		for rest := ^whole & (1<<pieces - 1); rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			unmerged, most = append(unmerged, piece{start: bounds[i], length: bounds[i+1] - bounds[i]}), most+bounds[i+1]-bounds[i]
		}
		bounds[0] = bounds[pieces]
	}
	for i := 0; i < len(unmerged) && enough > 0 && most > enough; i++ {
		p := &unmerged[i]
		p.joins = leastJoins(text[p.start : p.start+p.length])
		most -= p.joins
	}
	// Merging costs the most, so it comes last.
	for _, p := range unmerged {
		if most <= enough {
			break
		}
		most -= p.length - p.joins - merger.merge(text[p.start:], p.length, &long)
	}
	return most
}

// leastJoins returns how many merges a piece is sure to get. Two bytes that make a token cannot both stay alone,
// so there is a merge before, between or after them.
func leastJoins(piece string) int {
	joins := 0
	for i := 1; i < len(piece); i++ {
		if o200kTable.PairRank(piece[i-1], piece[i]) != ranktable.NoRank {
			joins, i = joins+1, i+2
		}
	}
	return joins
}

// o200kMerger remembers its recent merges, since documents repeat their own rare words and each other's.
type o200kMerger struct {
	recent [1 << 11]recentMerge
}

// recentMerge holds its piece in place, so that it keeps no text alive and the collector need not read it.
type recentMerge struct {
	piece         [maxShortPiece - 1]byte
	length, count uint8
}

var (
	pieceSeed = maphash.MakeSeed()
	// spareMergers is no sync.Pool, which each collection would empty.
	spareMergers = make(chan *o200kMerger, runtime.GOMAXPROCS(0))
)

func takeMerger() *o200kMerger {
	select {
	case merger := <-spareMergers:
		return merger
	default:
		return new(o200kMerger)
	}
}

func (m *o200kMerger) release() {
	select {
	case spareMergers <- m:
	default:
	}
}

// merge returns the number of tokens in text[:length].
func (m *o200kMerger) merge(text string, length int, long *longMerger) int {
	if length > maxShortPiece {
		return long.merge(text, length, o200kTable.Rank)
	}
	if length > len(recentMerge{}.piece) {
		return mergeShort(text, length, o200kTable)
	}
	piece := text[:length]
	known := &m.recent[maphash.String(pieceSeed, piece)%uint64(len(m.recent))]
	if string(known.piece[:known.length]) != piece {
		known.length, known.count = uint8(copy(known.piece[:], piece)), uint8(mergeShort(text, length, o200kTable))
	}
	return int(known.count)
}
