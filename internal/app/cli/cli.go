// Package cli is the command line: flags, streams and exit codes.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// The exit codes.
const (
	exitClean    = 0
	exitFindings = 1 // or work left for a person
	exitFailure  = 2
)

// version is set when a release is linked.
var version string

// Run runs the command in args, which leave out the program's name, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &invocation{stdin: stdin, rawOut: stdout, stderr: stderr, fsys: new(disk.FS), told: map[string]bool{}, met: map[string]bool{}}
	s.out = bufio.NewWriterSize(aroundProgress{s}, 32<<10)
	app := newApp(s, args...)
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.RunContext(ctx, append([]string{app.Name}, args...))
	}
	s.progress.clear()
	if flushErr := s.out.Flush(); flushErr != nil {
		err = fmt.Errorf("cannot write the output: %w", disk.Cause(flushErr))
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; each file is whole, old or new")
	}
	if err != nil && !errors.Is(err, errReported) {
		s.fail(err)
	}
	return s.code
}

// newApp has every command, unless args start with lint, which a hook runs on each commit and so must start quickly.
func newApp(s *invocation, args ...string) *cli.App {
	app := &cli.App{
		Name:      "skillcheck",
		Usage:     "check agent skills as their runtimes really read them",
		UsageText: "skillcheck COMMAND [flags] [paths]",
		Description: "Examples:\n" +
			"   skillcheck lint                     check every skill below this folder\n" +
			"   skillcheck lint --fix skills        and make the safe fixes\n" +
			"   skillcheck migrate --write          move legacy workflow lists into skill-capabilities blocks\n" +
			"   skillcheck diff origin/main         see what a branch changes and breaks\n" +
			"   skillcheck list --matrix            see which agents offer each skill\n\n" +
			"Exit codes: 0 nothing to report, 1 findings or work left for a person, 2 wrong usage or a failure.",
		Commands: []*cli.Command{s.lintCommand()},
		Reader:   s.stdin, Writer: s.out, ErrWriter: s.stderr,
		ExitErrHandler: func(*cli.Context, error) {}, // Run decides the exit code
		OnUsageError:   usageError,
		Action: func(c *cli.Context) error {
			if !c.Args().Present() {
				s.code = exitFailure
				c.App.Writer = s.stderr
				return cli.ShowAppHelp(c)
			}
			var names []string
			for _, command := range c.App.Commands {
				names = append(names, command.Name)
			}
			return fmt.Errorf("unknown command %q%s; see skillcheck --help", c.Args().First(), suggest.Hint(c.Args().First(), names))
		},
	}
	if len(args) == 0 || args[0] != "lint" {
		app.Version = buildVersion()
		app.Commands = append(app.Commands,
			s.migrateCommand(), s.initCommand(), s.diffCommand(), s.runCommand(), s.testCommand(), s.listCommand(), s.showCommand(),
			s.whichCommand(), s.tokensCommand(), s.splitCommand(), s.newCommand(), s.rulesCommand(), s.completionCommand(), s.lspCommand())
	}
	for _, command := range app.Commands {
		command.OnUsageError, command.HideHelpCommand = usageError, true // a path may be called "help"
	}
	return app
}

func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see %s --help", err, c.Command.HelpName)
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}
