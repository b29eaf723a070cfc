package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// finishWrites, in a run that writes, turns the first Ctrl-C into the end of ctx, so that the write under way
// leaves no temporary file. Nor does a closed stdout then stop the run half done.
func finishWrites(ctx context.Context, writes bool) (context.Context, context.CancelFunc) {
	if !writes {
		return context.WithCancel(ctx)
	}
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// isRepeat reports whether it has been asked about this file already, as when two skills share it by a link.
func (s *invocation) isRepeat(name string) bool {
	resolved, err := disk.Real(name)
	repeat := err == nil && s.met[resolved]
	s.met[resolved] = true
	return repeat
}

// write makes a change on disk, and reports whether it did.
func (s *invocation) write(change lint.Change) bool {
	err := disk.Replace(disk.Native(change.Path), change.Before, change.After)
	if err != nil {
		s.fail(&fs.PathError{Op: "write", Path: change.Path, Err: err})
	}
	return err == nil
}

// printDiff names the file that a link leads to, since git apply does not go through links.
func (s *invocation) printDiff(change lint.Change) {
	name := s.shown(change.Path)
	if resolved, err := disk.Real(change.Path); err == nil && disk.Within(s.workingDir, resolved) {
		name = s.shown(resolved)
	}
	diff, exact := report.Diff(name, change.Before, change.After)
	// A pipe gets the exact bytes, unless they may go to a runner's log and hold one of its commands.
	if isTerminal(s.rawOut) || os.Getenv("GITHUB_ACTIONS") == "true" && report.HasRunnerCommand(diff) {
		diff = report.DiffForScreen(diff, s.style())
	}
	s.print(diff)
	if !exact {
		s.note(name + ": a credential is masked in this diff, or its part left out, so git apply will refuse it")
	} else if strings.HasPrefix(name, "../") {
		s.note(name + ": git apply takes no path above the working folder; run skillcheck from a folder that holds this one")
	}
}

// writeTogether makes a new file and the edits that go with it, and takes all of it back if one write fails.
func writeTogether(created lint.Change, edits []lint.Change) (err error) {
	var undo []func() error
	defer func() {
		for _, step := range slices.Backward(undo) {
			if err != nil {
				err = errors.Join(err, step())
			}
		}
	}()
	if folder := disk.Native(path.Dir(created.Path)); os.Mkdir(folder, 0o777) == nil { // any other fault shows in the next step
		undo = append(undo, func() error { return os.Remove(folder) })
	}
	if err := createFile(created.Path, created.After); err != nil {
		return err
	}
	undo = append(undo, func() error { return os.Remove(disk.Native(created.Path)) })
	for _, edit := range edits {
		if err := disk.Replace(disk.Native(edit.Path), edit.Before, edit.After); err != nil {
			return fmt.Errorf("nothing was changed, because %s cannot be written: %w", path.Base(edit.Path), err)
		}
		undo = append(undo, func() error { return disk.Replace(disk.Native(edit.Path), edit.After, edit.Before) })
	}
	return nil
}

// createFile writes a file that must not exist yet, not even as a link to nothing.
func createFile(name, text string) error {
	native := disk.Native(name)
	claim, err := os.OpenFile(native, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		if err = errors.Join(claim.Close(), disk.Replace(native, "", text)); err != nil {
			_ = os.Remove(native) // the first error is the one to report
		}
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: disk.Cause(err)}
	}
	return nil
}
