package ranktable

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

type entry struct {
	hash uint64
	rank uint32
}

// Build lays out a vocabulary whose ranks run from zero without gaps.
// The same vocabulary always gives the same table.
func Build(ranks map[string]int) (Table, error) {
	tokens := make([]string, len(ranks))
	for token, rank := range ranks {
		if token == "" || len(token) > MaxTokenLength {
			return "", fmt.Errorf("token %q is not 1 to %d bytes long", token, MaxTokenLength)
		}
		if rank < 0 || rank >= len(tokens) || tokens[rank] != "" {
			return "", fmt.Errorf("rank %d is repeated or leaves a gap", rank)
		}
		tokens[rank] = token
	}

	// Free slots point to this first, empty record, which matches nothing.
	table := make([]byte, recordsStart+1)
	for offset := pairsStart; offset < recordsStart; offset += pairSize {
		binary.LittleEndian.PutUint32(table[offset:], NoRank)
	}
	buckets := make([][]entry, 1<<bucketBits)
	for _, token := range tokens {
		low, high := paddedHead(token)
		hash := hashTail(hashHead(low, high, len(token)), token)
		rank := uint32(len(table) - recordsStart)
		buckets[bucketOf(hash)] = append(buckets[bucketOf(hash)], entry{hash, rank})
		if len(token) == 2 {
			binary.LittleEndian.PutUint32(table[pairOffset(token[0], token[1]):], rank)
		}
		table = append(append(table, byte(len(token))), token...)
	}
	if len(table)-recordsStart > NoRank {
		return "", errors.New("the vocabulary is too large for the table")
	}

	// Large buckets are the hardest to fit, so they go in while most slots are free.
	slices.SortStableFunc(buckets, func(a, b []entry) int { return cmp.Compare(len(b), len(a)) })
	slots := make([]uint32, 1<<slotBits)
	for _, bucket := range buckets {
		if len(bucket) == 0 {
			break
		}
		seed, placed := place(bucket, slots)
		if !placed {
			return "", errors.New("no seed fits a bucket: the table needs more slots")
		}
		table[bucketOf(bucket[0].hash)] = seed
	}
	for i, slot := range slots {
		binary.LittleEndian.PutUint32(table[slotsStart+slotSize*i:], slot)
	}

	// Rank reads a whole head from the last record too.
	return Table(append(table, make([]byte, headLength)...)), nil
}

// place fills slots with the bucket, under the first seed that sends every entry to a free one.
func place(bucket []entry, slots []uint32) (seed byte, placed bool) {
	for candidate := range 256 {
		seed = byte(candidate)
		filled := 0
		for _, entry := range bucket {
			slot := &slots[slotOf(entry.hash, seed)]
			if *slot != 0 {
				break
			}
			*slot = entry.rank<<tagBits | uint32(entry.hash)&tagMask
			filled++
		}
		if filled == len(bucket) {
			return seed, true
		}
		for _, entry := range bucket[:filled] {
			slots[slotOf(entry.hash, seed)] = 0
		}
	}
	return 0, false
}
