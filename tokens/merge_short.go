package tokens

import (
	"math/bits"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
)

const (
	// maxShortPiece lets one word hold a bit for every position in a piece, and for its end.
	maxShortPiece     = 1<<shortPositionBits - 1
	shortPositionBits = 6
)

// mergeShort returns the number of tokens in text[:length]. It starts from single
// bytes and keeps joining the neighbours that make the lowest-ranked token, leftmost
// first. Scanning for that pair is quadratic, but the fastest way on a short piece.
func mergeShort(text string, length int, table ranktable.Table) int {
	const noPair = ranktable.NoRank << shortPositionBits

	// A pair's position sits below its rank, so that min breaks ties to the left.
	var buffer [maxShortPiece]uint32
	pairs := buffer[:length]
	for i := range length - 1 {
		pairs[i] = table.PairRank(text[i], text[i+1])<<shortPositionBits | uint32(i)
	}
	pairs[length-1] = noPair

	boundaries := ^uint64(0) >> (maxShortPiece - length)
	for {
		best := uint32(noPair)
		for _, pair := range pairs {
			best = min(best, pair)
		}
		if best == noPair {
			return bits.OnesCount64(boundaries) - 1
		}

		start := int(best & maxShortPiece)
		middle := boundaryAfter(boundaries, start)
		end := boundaryAfter(boundaries, middle)
		boundaries &^= 1 << middle
		pairs[start], pairs[middle] = noPair, noPair
		if end < length {
			pairs[start] = table.Rank(text[start:], boundaryAfter(boundaries, end)-start)<<shortPositionBits | uint32(start)
		}
		if start > 0 {
			previous := bits.Len64(boundaries&(1<<start-1)) - 1
			pairs[previous] = table.Rank(text[previous:], end-previous)<<shortPositionBits | uint32(previous)
		}
	}
}

func boundaryAfter(boundaries uint64, position int) int {
	return position + 1 + bits.TrailingZeros64(boundaries>>position>>1)
}
