package tokens

import (
	"hash/maphash"
	"sync/atomic"
)

const (
	countMask = 1<<8 - 1
	// coldMerges go unremembered: a run on one skill would pay more for the table's memory than it saves.
	coldMerges = 1000
)

var (
	// recentMerges holds counts, since documents repeat their own rare words and each other's.
	// A slot has a piece's hash above its count, so two pieces are confused about once in 10^15 look-ups.
	recentMerges [1 << 15]atomic.Uint64
	pieceSeed    = maphash.MakeSeed()
	mergesDone   atomic.Int32
)

// mergeOrRecall returns the number of tokens in text[:length].
func mergeOrRecall(text string, length int, long *longMerger) int {
	if length > countMask || mergesDone.Load() < coldMerges && mergesDone.Add(1) < coldMerges {
		return merge(text, length, long)
	}
	hash := maphash.String(pieceSeed, text[:length])
	slot := &recentMerges[hash%uint64(len(recentMerges))]
	if known := slot.Load(); known&^countMask == hash&^countMask {
		return int(known & countMask)
	}
	count := merge(text, length, long)
	slot.Store(hash&^countMask | uint64(count))
	return count
}

func merge(text string, length int, long *longMerger) int {
	if length > maxShortPiece {
		return long.merge(text, length, o200kTable.Rank)
	}
	return mergeShort(text, length, o200kTable)
}
