package cli

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/skillcheck-dev/skillcheck/internal/disk"
	"github.com/skillcheck-dev/skillcheck/internal/report"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// finishWrites turns Ctrl-C into the end of ctx, so that the write under way finishes and leaves no temporary file.
func finishWrites(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}

// write makes a change on disk, and reports whether it did.
func (s *session) write(change lint.Change) bool {
	err := disk.Replace(disk.Native(change.Path), change.Before, change.After)
	if err != nil {
		s.fail(&fs.PathError{Op: "write", Path: change.Path, Err: err})
	}
	return err == nil
}

// printDiff names the file that a link leads to, since git apply does not go through links.
func (s *session) printDiff(change lint.Change) {
	name := s.shown(change.Path)
	resolved, err := disk.Real(change.Path)
	if base, baseErr := disk.Real(s.workingDir); err == nil && baseErr == nil && disk.Within(base, resolved) {
		name = disk.Relative(base, resolved)
	}
	diff, exact := report.Diff(name, change.Before, change.After)
	// A pipe gets the exact bytes, unless they may go to a runner's log and hold one of its commands.
	if isTerminal(s.rawOut) || os.Getenv("GITHUB_ACTIONS") == "true" && report.HasRunnerCommand(diff) {
		diff = report.DiffForScreen(diff, s.style())
	}
	s.print(diff)
	if !exact {
		s.note(name + ": a credential is masked in this diff, so git apply will refuse it")
	}
}
