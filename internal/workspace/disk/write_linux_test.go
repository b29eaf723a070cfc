package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestReplaceKeepsModeAndLink(t *testing.T) {
	path := plant(t, oldText)
	link := filepath.Join(t.TempDir(), "SKILL.md")
	must(t, errors.Join(os.Chmod(path, 0o750), os.Symlink(path, link), Replace(link, oldText, newText)))
	wantAlone(t, path, newText)
	if info, _ := os.Stat(path); info.Mode() != 0o750 {
		t.Errorf("the mode is now %v", info.Mode())
	}
	if destination, err := os.Readlink(link); err != nil || destination != path {
		t.Errorf("the link now leads to %q, %v", destination, err)
	}
}

func TestReplaceInReadOnlyFolder(t *testing.T) {
	path := plant(t, oldText)
	dir := filepath.Dir(path)
	must(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(path, 0o666), os.Chmod(dir, 0o555)))
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o755)) })
	if os.Geteuid() == 0 { // root may write anywhere
		const nobody = 65534
		if err := syscall.Seteuid(nobody); err != nil {
			t.Skip("cannot stop being root:", err)
		}
		t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	}
	if err := Replace(path, oldText, newText); !errors.Is(err, fs.ErrPermission) || err.Error() != "permission denied" {
		t.Errorf("the error is %v, want just its cause", err)
	}
	wantAlone(t, path, oldText)
}

// A limit on file size cuts a write short just as a full disk does.
func TestReplaceWhenSpaceRunsOut(t *testing.T) {
	path := plant(t, oldText)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(len(newText) / 2), Max: limit.Max}))
	err := Replace(path, oldText, newText)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("the error is %v, want the system's", err)
	}
	wantAlone(t, path, oldText)
}

func TestReplaceKeepsTheOwner(t *testing.T) {
	path := plant(t, oldText)
	if err := os.Chown(path, 1234, 2345); err != nil {
		t.Skip("only root can give a file away:", err)
	}
	must(t, Replace(path, oldText, newText))
	var stat syscall.Stat_t
	must(t, syscall.Stat(path, &stat))
	if stat.Uid != 1234 || stat.Gid != 2345 {
		t.Errorf("the owner is now %d:%d", stat.Uid, stat.Gid)
	}
}
