// Package ranktable stores a byte-pair vocabulary in one string that is searched in place.
//
// The string holds a perfect hash, so a look-up reads one seed and one slot and
// never probes. Its sections, with little-endian numbers, are:
//
//	seeds    one byte a bucket, chosen to send the bucket's tokens to free slots
//	slots    four bytes each: a record's offset, and a tag that turns away most misses
//	pairs    four bytes each: the rank of every two bytes, with which all merges begin
//	records  each token's length and bytes, in rank order
//
// A record's offset serves as its token's rank, since merging needs only the order.
// Common tokens have low ranks, so their records share few pages and cache lines.
package ranktable

import "math/bits"

const (
	bucketBits = 16
	slotBits   = 18
	slotSize   = 4
	pairSize   = 4
	tagBits    = 32 - RankBits
	tagMask    = 1<<tagBits - 1

	slotsStart   = 1 << bucketBits
	pairsStart   = slotsStart + slotSize<<slotBits
	recordsStart = pairsStart + pairSize<<16

	// RankBits is the width of every rank, NoRank included.
	RankBits = 21
	// NoRank marks bytes that are no token. It is greater than any token's rank.
	NoRank = 1<<RankBits - 1
	// MaxTokenLength is the length in bytes of the longest token a table can hold.
	MaxTokenLength = 128
)

// Table is a vocabulary as Build lays it out.
type Table string

// Rank returns the rank of text[:length], or NoRank. The bytes past length do not
// change the result: having them lets Rank read whole words.
func (t Table) Rank(text string, length int) uint32 {
	if length > MaxTokenLength {
		return NoRank
	}
	var low, high uint64
	if len(text) >= headLength {
		mask := &headMasks[min(length, headLength)]
		low, high = load64(text)&mask[0], load64(text[8:])&mask[1]
	} else {
		low, high = paddedHead(text[:length])
	}
	hash := hashHead(low, high, length)
	if length > headLength {
		hash = hashTail(hash, text[:length])
	}

	slot := load32(string(t[slotsStart+slotSize*slotOf(hash, t[bucketOf(hash)]):]))
	if (slot^uint32(hash))&tagMask != 0 {
		return NoRank
	}
	rank := slot >> tagBits
	record := string(t[recordsStart+rank:])
	mask := &headMasks[min(length, headLength)]
	difference := uint64(int(record[0])^length) | (load64(record[1:])&mask[0] ^ low) | (load64(record[9:])&mask[1] ^ high)
	if difference != 0 || length > headLength && record[1:1+length] != text[:length] {
		return NoRank
	}
	return rank
}

// BatchSize is the most pieces that AreTokens takes.
const BatchSize = 64

// AreTokens sets bit i of its result if text[bounds[i]:bounds[i+1]] is a token.
// Each look-up waits on memory twice. Doing one step for all the pieces at a time lets the processor overlap the waits.
func (t Table) AreTokens(text string, bounds []int) (tokens uint64) {
	var (
		heads   [BatchSize][2]uint64
		offsets [BatchSize]uint32
		others  uint64 // too long, or too near the end, for their heads to be read as two words
	)
	pieces := min(len(bounds)-1, BatchSize)
	for i := range pieces {
		rest, length := text[bounds[i]:], bounds[i+1]-bounds[i]
		if length > headLength || len(rest) < headLength {
			others, offsets[i] = others|1<<i, slotsStart
			continue
		}
		mask := &headMasks[length]
		heads[i] = [2]uint64{load64(rest) & mask[0], load64(rest[8:]) & mask[1]}
		hash := hashHead(heads[i][0], heads[i][1], length)
		offsets[i] = uint32(slotsStart + slotSize*slotOf(hash, t[bucketOf(hash)]))
	}
	for i := range pieces {
		offsets[i] = recordsStart + load32(string(t[offsets[i]:]))>>tagBits
	}
	var lengths [BatchSize]uint8
	for i := range pieces {
		lengths[i] = t[offsets[i]]
	}
	for i := range pieces {
		record, length := string(t[offsets[i]:]), bounds[i+1]-bounds[i]
		mask := &headMasks[min(length, headLength)]
		difference := uint64(int(lengths[i])^length) | (load64(record[1:])&mask[0] ^ heads[i][0]) | (load64(record[9:])&mask[1] ^ heads[i][1])
		tokens |= ((difference|-difference)>>63 ^ 1) << i
	}
	for tokens &^= others; others != 0; others &= others - 1 {
		if i := bits.TrailingZeros64(others); t.Rank(text[bounds[i]:], bounds[i+1]-bounds[i]) != NoRank {
			tokens |= 1 << i
		}
	}
	return tokens
}

// PairRank is a faster Rank for two bytes.
func (t Table) PairRank(first, second byte) uint32 {
	return load32(string(t[pairOffset(first, second):]))
}

func pairOffset(first, second byte) int {
	return pairsStart + pairSize*(int(first)<<8|int(second))
}

// headLength bytes are hashed and compared as two words, with no branch on the length.
const headLength = 16

var headMasks = func() (masks [headLength + 1][2]uint64) {
	for length := range masks {
		masks[length] = [2]uint64{1<<(8*length) - 1, 1<<(8*max(length-8, 0)) - 1}
	}
	return masks
}()

func paddedHead(token string) (low, high uint64) {
	var head [headLength]byte
	copy(head[:], token)
	return load64(string(head[:8])), load64(string(head[8:]))
}

func hashHead(low, high uint64, length int) uint64 {
	return mix(low^0xA0761D6478BD642F, high^0xE7037ED1A0B428DB) + uint64(length)*goldenRatio
}

func hashTail(hash uint64, token string) uint64 {
	for i := headLength; i < len(token); i += 8 {
		hash = mix(hash^load64(token[min(i, len(token)-8):]), goldenRatio)
	}
	return hash
}

const goldenRatio = 0x9E3779B97F4A7C15

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

func bucketOf(hash uint64) int {
	return int(hash >> (64 - bucketBits))
}

func slotOf(hash uint64, seed byte) int {
	return int((hash ^ uint64(seed)*goldenRatio) * goldenRatio >> (64 - slotBits))
}

// The compiler turns each of these into a single load.

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
