package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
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

func TestANewFileFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := filepath.Join(t.TempDir(), "report.txt")
	must(t, Save(path, newText))
	if info, _ := os.Stat(path); info.Mode() != 0o640 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestAPipeGetsAQuickAnswer(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	if _, err := source.ReadFile(new(FS), Path(pipe), 1); !errors.Is(err, source.ErrNotRegular) {
		t.Errorf("reading gives %v", err)
	}
	if saved, output := Save(pipe, newText), Output(pipe, newText); !errors.Is(saved, source.ErrNotRegular) || !errors.Is(output, errNoReader) {
		t.Errorf("saving gives %v, and a report %v", saved, output)
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, errors.Join(err, Output(pipe, newText)))
	got, err := io.ReadAll(reader)
	if must(t, errors.Join(err, reader.Close())); string(got) != newText {
		t.Errorf("a reader gets %q", got)
	}
}

func TestReplaceKeepsTheAccessList(t *testing.T) {
	// Version 2, then the owner, user 1234, the group, the mask and others, each as a tag, rights and an id.
	const list = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x06\x00\xd2\x04\x00\x00" +
		"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x06\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"
	listAfterReplace := func(path string) string {
		must(t, Replace(path, oldText, newText))
		buffer := make([]byte, 100)
		size, _ := syscall.Getxattr(path, accessList, buffer)
		return string(buffer[:max(size, 0)])
	}
	own, none := plant(t, oldText), plant(t, oldText)
	if err := syscall.Setxattr(own, accessList, []byte(list), 0); err != nil {
		t.Skip("this file system has no access lists:", err)
	}
	if got := listAfterReplace(own); got != list {
		t.Errorf("the list is now %q", got)
	}
	must(t, syscall.Setxattr(filepath.Dir(none), "system.posix_acl_default", []byte(list), 0))
	if got := listAfterReplace(none); got != "" {
		t.Errorf("the file has taken its folder's list, %q", got)
	}
}

func TestAFileWhoseOwnerCannotBeKeptIsLeftAlone(t *testing.T) {
	path := plant(t, oldText)
	dir := filepath.Dir(path)
	must(t, errors.Join(os.Chmod(filepath.Dir(dir), 0o755), os.Chmod(dir, 0o777), os.Chmod(path, 0o666)))
	const nobody = 65534
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skip("only root can act as another user:", err)
	}
	t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
	if err := Replace(path, oldText, newText); !errors.Is(err, errOwner) {
		t.Errorf("the error is %v", err)
	}
	wantAlone(t, path, oldText)
}
