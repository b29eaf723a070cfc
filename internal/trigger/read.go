// Package trigger tests whether requests pick the right skill: by wording, as advice, and by a model's recorded answers.
package trigger

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
)

// Request is something that a user might say, and what should come of it.
type Request struct {
	// Path is that of the file that lists it, in the folder's file system.
	Path string
	Line int
	Text string
	// Skill is the name that the file gives. Without one the request is about the skill whose folder holds the file,
	// or, in a file that skills share, about all of them.
	Skill string
	// Others are further skills that would be right.
	Others        []string
	ShouldTrigger bool
}

// Fault is what is wrong with a trigger set.
type Fault struct {
	Path    string
	Line    int
	Problem string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Problem) }

// ErrTestFile stands for a test file that cannot be read. It need not be shown, since the cause is reported with the workflow tests.
var ErrTestFile = errors.New("a test file cannot be read")

// Read returns the requests in the trigger sets under a folder's evals/, and in its tests/*.test.yaml.
// names are those of the skills in reach, by which an expected skill is told from an expected output.
func Read(location bundle.Location, names []string) ([]Request, []error) {
	folder := bundle.Open(location)
	var requests []Request
	var faults []error
	for _, name := range slices.Concat(folder.Files("evals"), folder.Files("tests")) {
		lower := strings.ToLower(name)
		own := path.Dir(lower) == "tests" && flowtest.IsTestFile(name)
		if !own && (!strings.HasPrefix(lower, "evals/") || !slices.Contains([]string{".json", ".jsonl", ".yaml", ".yml"}, path.Ext(lower))) {
			continue
		}
		r := reader{path: path.Join(location.Dir, name), names: names}
		var err error
		switch r.file, err = folder.Read(name); {
		case err != nil && own:
			faults = append(faults, ErrTestFile)
		case err != nil:
			if _, denied := errors.AsType[*fs.PathError](err); denied || seemsToBeSet(location, name) {
				faults = append(faults, &fs.PathError{Op: "read", Path: r.path, Err: err})
			}
		case own:
			r.readTestFile()
		default:
			r.readSet()
		}
		requests, faults = append(requests, r.requests...), append(faults, r.faults...)
	}
	return requests, faults
}

// seemsToBeSet goes by the name and the start of a file that cannot be read whole. Results of evals are often large, and are no sets.
func seemsToBeSet(location bundle.Location, name string) bool {
	seems := strings.Contains(strings.ToLower(name), "trigger")
	location.Dir = path.Join(location.Dir, path.Dir(name))
	bundle.Open(location).ReadStart(path.Base(name), func(start []byte) {
		isResults := source.ContainsAny(string(start), `results"`, "results:", `pass"`, "pass:")
		seems = seems || source.ContainsAny(string(start), "should_trigger", "expected_skill") && !isResults
	})
	return seems
}

// reader collects the requests of one file.
type reader struct {
	path     string
	file     *source.File
	names    []string
	requests []Request
	faults   []error
}

func (r *reader) fail(offset int, problem string) {
	line, _ := r.file.Position(offset)
	r.faults = append(r.faults, &Fault{Path: r.path, Line: line, Problem: problem})
}

func (r *reader) add(text *yamldoc.Node, request Request) {
	if !text.IsScalar() || source.IsBlank(text.Display()) {
		r.fail(text.Start, "a request must be text, and not empty; put it in quotes")
		return
	}
	request.Path, request.Text = r.path, strings.TrimSpace(text.Text)
	request.Line, _ = r.file.Position(text.Start)
	r.requests = append(r.requests, request)
}

// readTestFile reads the triggers key.
func (r *reader) readTestFile() {
	doc, err := yamldoc.Parse(r.file.Text, source.Span{End: len(r.file.Text)})
	if err != nil {
		r.faults = append(r.faults, ErrTestFile)
		return
	}
	triggers := doc.Root.Get("triggers")
	if triggers == nil || triggers.Is(yamldoc.Null) {
		return
	}
	if !triggers.Is(yamldoc.Map) {
		r.fail(triggers.Start, `"triggers" must hold the lists "should" and "should-not"`)
	}
	for _, pair := range triggers.Pairs {
		switch key := pair.Key.Text; {
		case key != "should" && key != "should-not":
			r.fail(pair.Key.Start, "unknown key "+source.Quote(key)+` under "triggers"; its keys are "should" and "should-not"`)
		case !pair.Value.Is(yamldoc.List) && !pair.Value.Is(yamldoc.Null):
			r.fail(pair.Key.Start, source.Quote(key)+" must be a list of requests")
		default:
			for _, item := range pair.Value.Items {
				r.add(item, Request{ShouldTrigger: key == "should"})
			}
		}
	}
}
