//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root, as in a container, fixes a user's file. Others may at most keep its group.
func keepOwner(file *os.File, old fs.FileInfo) {
	if stat, ok := old.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
