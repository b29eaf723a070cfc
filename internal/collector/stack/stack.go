// Package stack grows the main goroutine's stack once, before other packages start. Go would double it several times,
// and each time read its tables for every function under way, which on a cold start is about 2% of a run on one skill.
// The package imports nothing, since that is what makes Go start it first.
package stack

func init() { reserve(0) }

// reserve has a large frame, which it does not touch when at is 0.
//
//go:noinline
func reserve(at int) byte {
	if at == 0 {
		return 0
	}
	var frame [48 << 10]byte
	frame[at] = 1
	return frame[at/2]
}
