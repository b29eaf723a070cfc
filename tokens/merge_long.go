package tokens

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
)

// rankFunc returns the rank of text[:length], or ranktable.NoRank.
type rankFunc func(text string, length int) uint32

const (
	blockLength      = 16
	longPositionBits = 64 - ranktable.RankBits
)

// longMerger merges as mergeShort does, in O(n log n) time and six bytes for each
// byte of the piece. Its buffers are reused from piece to piece.
type longMerger struct {
	// partLengths holds each part's length at its first and last byte, which links it to both neighbours.
	partLengths []uint8
	// pairRanks holds, at each part's first byte, the rank of that part joined to the next.
	pairRanks []uint32
	// heap is a tournament: each leaf holds the best pair in a block of pairRanks, as its
	// rank above its position, and each parent the lesser child. The root is heap[1].
	// Unlike in a binary heap, nothing moves, so merges along a run stay in the cache.
	heap []uint64
}

// merge returns the number of tokens in text[:length].
func (m *longMerger) merge(text string, length int, rank rankFunc) int {
	m.startFromBytes(text, length, rank)
	for parts := length; ; parts-- {
		best := m.heap[1]
		if best>>longPositionBits == ranktable.NoRank {
			return parts
		}

		start := int(best & (1<<longPositionBits - 1))
		middle := start + int(m.partLengths[start])
		end := middle + int(m.partLengths[middle])
		m.partLengths[start], m.partLengths[end-1] = uint8(end-start), uint8(end-start)
		m.pairRanks[start], m.pairRanks[middle] = ranktable.NoRank, ranktable.NoRank
		if end < length {
			m.pairRanks[start] = rank(text[start:], end+int(m.partLengths[end])-start)
		}
		previous := start
		if start > 0 {
			previous -= int(m.partLengths[start-1])
			m.pairRanks[previous] = rank(text[previous:], end-previous)
		}
		m.updateHeap(previous/blockLength, middle/blockLength)
	}
}

func (m *longMerger) startFromBytes(text string, length int, rank rankFunc) {
	blocks := (length + blockLength - 1) / blockLength
	m.partLengths = resized(m.partLengths, length)
	m.pairRanks = resized(m.pairRanks, blocks*blockLength)
	m.heap = resized(m.heap, 2*blocks)
	for i := range m.partLengths {
		m.partLengths[i] = 1
	}
	for i := range m.pairRanks {
		m.pairRanks[i] = ranktable.NoRank
		if i+1 < length {
			m.pairRanks[i] = rank(text[i:], 2)
		}
	}
	for block := range blocks {
		m.heap[blocks+block] = m.bestInBlock(block)
	}
	for node := blocks - 1; node > 0; node-- {
		m.heap[node] = min(m.heap[2*node], m.heap[2*node+1])
	}
}

func (m *longMerger) updateHeap(firstBlock, lastBlock int) {
	heap := m.heap
	for block := firstBlock; block <= lastBlock; block++ {
		best := m.bestInBlock(block)
		for node := len(heap)/2 + block; node > 0 && heap[node] != best; node /= 2 {
			heap[node] = best
			best = min(best, heap[node^1])
		}
	}
}

func (m *longMerger) bestInBlock(block int) uint64 {
	start := block * blockLength
	best := ^uint64(0)
	for i, rank := range m.pairRanks[start : start+blockLength] {
		best = min(best, uint64(rank)<<longPositionBits|uint64(start+i))
	}
	return best
}

func resized[T uint8 | uint32 | uint64](buffer []T, length int) []T {
	return slices.Grow(buffer[:0], length)[:length]
}
