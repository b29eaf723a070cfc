package filemode

import (
	"encoding/binary"
	"strings"
)

// The layout of git's index, from gitformat-index(5).
const (
	headerSize   = 12
	modeOffset   = 24
	statSize     = 40
	extendedFlag = 0x4000
	typeMask     = 0o170000
	regularFile  = 0o100000
	gitlink      = 0o160000
	longestPath  = 4096
)

// parseIndex returns the mode of each entry in an index of version 2, 3 or 4. It stops at any damage.
func parseIndex(index string, hashSize int) map[string]uint32 {
	modes := map[string]uint32{}
	if len(index) < headerSize || !strings.HasPrefix(index, "DIRC") {
		return modes
	}
	number := func(text string) uint32 { return binary.BigEndian.Uint32([]byte(text[:4])) }
	isCompressed, rest, name := number(index[4:]) == 4, index[headerSize:], ""
	for range number(index[8:]) {
		at := statSize + hashSize + 2
		if len(rest) < at+2 {
			break
		}
		if number(rest[at-4:])&extendedFlag != 0 {
			at += 2
		}
		kept := 0
		if isCompressed { // a name starts with how much of the one before to drop
			drop := -1
			for more := true; more && at < len(rest) && drop < longestPath; at++ {
				drop, more = (drop+1)<<7|int(rest[at]&0x7f), rest[at]&0x80 != 0
			}
			kept = len(name) - drop
		}
		length := strings.IndexByte(rest[at:], 0)
		if length < 0 || kept < 0 || kept+length > longestPath {
			break
		}
		name = name[:kept] + rest[at:at+length]
		modes[name] = number(rest[modeOffset:])
		if at += length + 1; !isCompressed {
			at = (at + 7) &^ 7
		}
		rest = rest[min(at, len(rest)):]
	}
	return modes
}
