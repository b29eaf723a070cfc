package firstheap

import (
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// blockSize is just too large for the allocator's size classes, so such a block is never touched.
	blockSize = 40 << 10
	// mostSkipped keeps a short run below the size at which Go first collects.
	mostSkipped = 1280 << 10
	// madviseCollapse is MADV_COLLAPSE, from Linux 6.1, which syscall does not name.
	madviseCollapse = 25
)

// latest makes each block escape to the heap.
var latest []byte

// The page that the heap ends in is already in use as small ones, so the heap is grown into the next.
// If that is far off, the page has room for a short run, and is made huge as it is.
func init() {
	end := grow()
	next := end - end%hugePage + hugePage
	if next-end > mostSkipped {
		advise(next-hugePage, madviseCollapse)
		return
	}
	for end <= next {
		end = grow()
	}
	advise(next, syscall.MADV_HUGEPAGE)
}

// grow allocates a block, and returns the address after it.
func grow() uintptr {
	latest = make([]byte, blockSize)
	return uintptr(unsafe.Pointer(&latest[0])) + blockSize
}

func advise(page, advice uintptr) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, page, hugePage, advice) // a kernel may decline
}
