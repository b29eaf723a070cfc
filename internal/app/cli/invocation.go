package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// invocation is one run of the program. Its paths are those of a disk.FS until they are shown.
type invocation struct {
	stdin  io.Reader
	rawOut io.Writer
	out    *bufio.Writer // a failed write is reported once, when it is flushed
	stderr io.Writer
	code   int

	fsys       *disk.FS
	workingDir string
	config     *config.Config
	targets    []string // from the flag
	shellDir   string   // the working folder as the shell names it, which may hold a link
	progress   *progress
	midLine    bool            // what stdout has been given ends inside a line
	told       map[string]bool // failures already reported
	met        map[string]bool // real paths of the files that isRepeat was asked about
}

func (s *invocation) raise(code int) { s.code = max(s.code, code) }

func (s *invocation) print(text string) { _, _ = s.out.WriteString(text) }

// note tells the user something on stderr, after the results so far.
func (s *invocation) note(text string) {
	s.progress.clear()
	_ = s.out.Flush()
	_, _ = fmt.Fprintln(s.stderr, report.Visible(text)) // there is nowhere left to report this
}

// fail reports an error, and makes the run end with exit 2.
func (s *invocation) fail(err error) {
	text := config.Explain(s.workingDir, err)
	if s.workingDir != "" {
		text = strings.TrimPrefix(text, s.workingDir+"/")
	}
	if !s.told[text] {
		s.note("skillcheck: " + text)
	}
	s.told[text] = true
	s.raise(exitFailure)
}

func (s *invocation) failAll(failures []error) {
	for _, failure := range failures {
		s.fail(failure)
	}
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (s *invocation) style() report.Style {
	return report.Style{Colour: isTerminal(s.rawOut) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// shown returns a path as output gives it.
func (s *invocation) shown(name string) string { return disk.Relative(s.workingDir, name) }

// resolve returns the path that the user means by arg.
func (s *invocation) resolve(arg string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(arg)+"/", "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			arg = filepath.Join(home, rest)
		}
	}
	if !filepath.IsAbs(arg) {
		arg = filepath.Join(disk.Native(s.workingDir), arg)
	}
	name := disk.Path(filepath.Clean(arg))
	if s.shellDir != s.workingDir && disk.Within(s.shellDir, name) {
		return path.Join(s.workingDir, disk.Relative(s.shellDir, name))
	}
	return name
}

// open finds the working folder and the configuration, and checks the targets.
func (s *invocation) open(c *cli.Context) error {
	// As for git, "..", and the folders above, start from the real folder.
	logical, err := os.Getwd()
	if err == nil {
		s.shellDir = disk.Path(logical)
		s.workingDir, err = disk.Real(s.shellDir)
	}
	if err != nil {
		return fmt.Errorf("cannot tell the working folder: %w", disk.Cause(err))
	}
	s.targets = c.StringSlice("target")
	if _, err := runtimes.Choose(s.targets); err != nil {
		return err
	}
	configFile := c.String("config")
	if configFile != "" {
		configFile = s.resolve(configFile)
	}
	opened, err := workspace.Open(s.fsys, s.workingDir, configFile)
	s.config = opened.Config
	return err
}

func (s *invocation) workspace() workspace.Workspace {
	return workspace.Workspace{FS: s.fsys, Dir: s.workingDir, Config: s.config}
}

// targetsFor returns the targets named for a skill: the flag's, or else the configuration's.
func (s *invocation) targetsFor(location bundle.Location) []string {
	if len(s.targets) > 0 {
		return s.targets
	}
	return s.config.OptionsFor(location.Dir + "/SKILL.md").Targets
}

// choiceFor is targetsFor, whose names have been checked.
func (s *invocation) choiceFor(location bundle.Location) runtimes.Choice {
	choice, _ := runtimes.Choose(s.targetsFor(location))
	return choice
}

// paths resolves args. None means the working folder.
func (s *invocation) paths(args []string) (paths []string) {
	if len(args) == 0 {
		return []string{s.workingDir}
	}
	for _, arg := range args {
		paths = append(paths, s.resolve(arg))
	}
	return paths
}

// search reports what cannot be read, and returns the skills that can.
func (s *invocation) search(paths []string, options discover.Options) []bundle.Location {
	options.WorkingDir = s.workingDir
	return s.reportFailures(discover.Find(s.fsys, paths, options))
}

func (s *invocation) reportFailures(locations []bundle.Location, failures []error) []bundle.Location {
	s.failAll(failures)
	return locations
}

// find opens the invocation and returns the skills that the command's paths select.
func (s *invocation) find(c *cli.Context) ([]bundle.Location, error) {
	if err := s.open(c); err != nil {
		return nil, err
	}
	locations := s.search(s.paths(c.Args().Slice()), discover.Options{Exclude: s.config.Excludes})
	return locations, s.needSome(c, len(locations))
}

// errReported ends a command whose failure the user has already been told of.
var errReported = errors.New("already reported")

func (s *invocation) needSome(c *cli.Context, found int) error {
	switch {
	case found == 0 && s.code == exitFailure:
		return errReported
	case found == 0 && !c.Bool("allow-empty"):
		return errors.New("no skill found: a skill is a folder with a SKILL.md, and ignored or excluded folders are not searched (--allow-empty makes this no error)")
	}
	return nil
}

func dirOf(location bundle.Location) string { return location.Dir }
