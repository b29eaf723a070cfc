//go:build !linux

package disk

// keepAttributes has nothing to copy where a new file takes its access list from its folder.
func keepAttributes(_, _ string) error { return nil }
