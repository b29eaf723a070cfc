//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives file the owner and group of old. Only root can give a file to someone else.
func keepOwner(file *os.File, old fs.FileInfo) error {
	now, err := file.Stat()
	if err != nil {
		return err
	}
	want, have := old.Sys().(*syscall.Stat_t), now.Sys().(*syscall.Stat_t)
	if (want.Uid != have.Uid || want.Gid != have.Gid) && file.Chown(int(want.Uid), int(want.Gid)) != nil {
		return errOwner
	}
	return nil
}
