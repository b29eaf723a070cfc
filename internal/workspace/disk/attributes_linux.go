package disk

import (
	"strings"
	"syscall"
)

const accessList = "system.posix_acl_access"

// keepAttributes gives the file at path the extended attributes of old, among which Linux stores the access list.
func keepAttributes(path, old string) error {
	const largest = 64 << 10 // of the list of names, and of one value
	buffer := make([]byte, largest)
	size, err := syscall.Listxattr(old, buffer)
	if err != nil {
		return nil //nolint:nilerr // this file system has no attributes
	}
	_ = syscall.Removexattr(path, accessList) // the one that a new file inherits from its folder, if there is one
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		size, err := syscall.Getxattr(old, name, buffer)
		if err == nil {
			err = syscall.Setxattr(path, name, buffer[:size], 0)
		}
		// Security labels are the system's to give.
		if err != nil && !strings.HasPrefix(name, "security.") {
			return errAccessList
		}
	}
	return nil
}
