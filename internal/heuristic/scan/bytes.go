package scan

// byteSet is a set of bytes.
type byteSet [256]bool

const (
	digitChars   = "0123456789"
	capitalChars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	smallChars   = "abcdefghijklmnopqrstuvwxyz"
	base62Chars  = digitChars + capitalChars + smallChars
)

var (
	digits     = setOf(digitChars)
	capitals   = setOf(capitalChars)
	letters    = setOf(capitalChars + smallChars)
	base62     = setOf(base62Chars)
	wordBytes  = setOf(base62Chars + "_")
	blanks     = setOf(" \t")
	whitespace = setOf(" \t\r\n")
)

func setOf(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// at reports whether text[i] exists and is in the set.
func (s *byteSet) at(text string, i int) bool {
	return uint(i) < uint(len(text)) && s[text[i]]
}

// end returns the end of the run of members that starts at text[i].
func (s *byteSet) end(text string, i int) int {
	for i < len(text) && s[text[i]] {
		i++
	}
	return i
}

// nextRun returns the first run of at least length members in text[from:], or an empty
// one at the end of text. It reads only every length-th byte where runs are short.
func (s *byteSet) nextRun(text string, from, length int) (start, end int) {
	for start = from; start+length <= len(text); {
		i := start + length
		for i > start && s[text[i-1]] {
			i--
		}
		if i == start {
			return start, s.end(text, start+length)
		}
		start = i
	}
	return len(text), len(text)
}

// eachByte, times a byte, repeats it through a uint64.
const eachByte = 0x0101010101010101

// eightBytes returns the start of text, first byte lowest. It compiles to one load.
func eightBytes(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}
