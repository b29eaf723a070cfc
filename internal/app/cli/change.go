package cli

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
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

// isRepeat reports whether the file has been changed already, through another skill's link.
func (s *invocation) isRepeat(change lint.Change) bool {
	resolved, err := disk.Real(change.Path)
	repeat := err == nil && s.changed[resolved]
	s.changed[resolved] = true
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
