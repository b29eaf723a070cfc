package tokens

import (
	_ "embed"
	"math/bits"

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
		most -= p.length - p.joins - mergeOrRecall(text[p.start:], p.length, &long)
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
