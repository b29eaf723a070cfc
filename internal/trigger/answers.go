package trigger

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// AnswersFile is the name of the file that keeps a project's answers.
const AnswersFile = ".skillcheck-answers.json"

const (
	answersVersion = 1
	answersMiB     = 64
)

// question is what an answer is kept under.
type question struct {
	// Folder is the tested skill's, from the file's own. For a request that should pick no skill it is the listing's.
	Folder  string `json:"folder"`
	Target  string `json:"target"`
	Request string `json:"request"`
}

// answer is what a model picked, with digests of what it was shown.
type answer struct {
	question
	Picked        string `json:"picked"`
	Model         string `json:"model"`
	SkillDigest   string `json:"skillDigest"`
	PickedDigest  string `json:"pickedDigest"`
	ListingDigest string `json:"listingDigest"`
}

type answersJSON struct {
	Version int      `json:"version"`
	Answers []answer `json:"answers"`
}

// Answers are the recorded answers of the projects in a run.
type Answers struct {
	fsys      fs.FS
	byProject map[string]map[question]answer
	unsaved   map[string]bool
}

// Replay gives each result the status of its recorded answer.
func Replay(fsys fs.FS, results []Result) (*Answers, error) {
	answers := &Answers{fsys: fsys, byProject: map[string]map[question]answer{}, unsaved: map[string]bool{}}
	for i := range results {
		r := &results[i]
		if answers.byProject[r.Project] == nil {
			name := path.Join(r.Project, AnswersFile)
			recorded, err := readAnswers(fsys, name)
			if err != nil {
				return nil, &fs.PathError{Op: "read the answers", Path: name, Err: disk.Cause(err)}
			}
			answers.byProject[r.Project] = recorded
		}
		if a, found := answers.byProject[r.Project][r.question()]; found {
			r.judge(a)
		}
	}
	return answers, nil
}

func readAnswers(fsys fs.FS, name string) (map[question]answer, error) {
	recorded := map[question]answer{}
	stored, err := source.ReadFile(fsys, name, answersMiB)
	if errors.Is(err, fs.ErrNotExist) {
		return recorded, nil
	} else if err != nil {
		return nil, err
	}
	var file answersJSON
	err = json.Unmarshal([]byte(source.Decode(stored)), &file)
	switch {
	case file.Version > answersVersion:
		return nil, fmt.Errorf("its version is %d, and this skillcheck reads version %d", file.Version, answersVersion)
	case err != nil || file.Version != answersVersion || file.Answers == nil:
		return nil, fmt.Errorf("it is not as skillcheck wrote it (%w); restore it, or delete it and ask again with --model", cmp.Or(err, errors.New("it lacks its version or its answers")))
	}
	for _, a := range file.Answers {
		recorded[a.question] = a
	}
	return recorded, nil
}

func (r *Result) question() question {
	dir := r.Listing.Dir
	if r.Tested != nil {
		dir = r.Tested.Dir
	}
	// Some file systems decompose the accents in a name.
	return question{Folder: norm.NFC.String(strings.ToValidUTF8(disk.Relative(r.Project, dir), "\uFFFD")), Target: r.Listing.Target.Name, Request: r.Text}
}

func (s *Answers) record(r *Result, model, picked string) {
	a := answer{
		question: r.question(), Picked: picked, Model: model,
		SkillDigest: digestOf(r.Tested), PickedDigest: digestOf(r.Listing.Offered(picked)), ListingDigest: r.Listing.digest(),
	}
	s.byProject[r.Project][a.question], s.unsaved[r.Project] = a, true
	r.judge(a)
}

// Prune forgets the answers about folders that are gone and, if the results are all of a project's, to requests that are gone.
func (s *Answers) Prune(results []Result, isWhole func(project string) bool) {
	type place struct{ project, folder, target string }
	asked, tested := map[string]map[question]bool{}, map[place]bool{}
	for project := range s.byProject {
		asked[project] = map[question]bool{}
	}
	for i := range results {
		q := results[i].question()
		asked[results[i].Project][q], tested[place{results[i].Project, q.Folder, q.Target}] = true, true
	}
	for project, recorded := range s.byProject {
		for q := range recorded {
			if asked[project][q] {
				continue
			}
			if _, err := fs.Stat(s.fsys, path.Join(project, q.Folder)); errors.Is(err, fs.ErrNotExist) || isWhole(project) && tested[place{project, q.Folder, q.Target}] {
				delete(recorded, q)
				s.unsaved[project] = true
			}
		}
	}
}

// Save writes the files whose answers have changed.
func (s *Answers) Save() error {
	for _, project := range slices.Sorted(maps.Keys(s.unsaved)) {
		file := answersJSON{answersVersion, slices.SortedFunc(maps.Values(s.byProject[project]), func(a, b answer) int {
			return cmp.Or(strings.Compare(a.Folder, b.Folder), strings.Compare(a.Target, b.Target), strings.Compare(a.Request, b.Request))
		})}
		if file.Answers == nil {
			file.Answers = []answer{}
		}
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		name := path.Join(project, AnswersFile)
		if err := cmp.Or(encoder.Encode(file), disk.Save(disk.Native(name), text.String())); err != nil {
			return &fs.PathError{Op: "write the answers", Path: name, Err: err}
		}
		delete(s.unsaved, project)
	}
	return nil
}
