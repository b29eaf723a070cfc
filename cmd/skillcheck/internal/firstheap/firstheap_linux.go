package firstheap

import (
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// probeSize is too large for the allocator's caches, so such a block comes from the end of the heap.
	probeSize = 128 << 10
)

// latest makes each block escape to the heap.
var latest []byte

// The page that the heap ends in is already in use as small ones, so the heap is first grown into the next.
func init() {
	end := grow(probeSize)
	end = grow(max(hugePage-end%hugePage+1, probeSize))
	latest = nil
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, end-end%hugePage, hugePage, syscall.MADV_HUGEPAGE) // only advice
}

// grow allocates a block that is never touched, and returns the address after it.
func grow(size uintptr) uintptr {
	latest = make([]byte, size)
	return uintptr(unsafe.Pointer(&latest[0])) + size
}
