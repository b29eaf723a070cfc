package report

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// lineHashes returns each line's primaryLocationLineHash, the only fingerprint that GitHub's code scanning reads.
// Its upload action warns of any value but the one that it works out itself: a polynomial over the 100 UTF-16 units
// from the line's start, less spaces and tabs, and the count of the lines so far that share it.
func lineHashes(text string) []string {
	const window, factor, endMark = 100, 37, 0xffff
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endMark)
	length := len(units)
	units = append(units, make([]uint16, window)...)
	var hashes []string
	repeats := map[uint64]int{}
	for start := range length {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var sum uint64
		for _, unit := range units[start : start+window] {
			sum = sum*factor + uint64(unit)
		}
		repeats[sum]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", sum, repeats[sum]))
	}
	return hashes
}
