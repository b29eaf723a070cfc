package trigger

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Answers are the recorded answers of the projects in a run.
type Answers struct {
	fsys      fs.FS
	byProject map[string]map[question]answer
	// changes are this run's, by project. A nil one is forgotten.
	changes map[string]map[question]*answer
}

// Replay gives each result the status of its recorded answer.
func Replay(fsys fs.FS, results []Result) (*Answers, error) {
	answers := &Answers{fsys: fsys, byProject: map[string]map[question]answer{}, changes: map[string]map[question]*answer{}}
	for i := range results {
		r := &results[i]
		if answers.byProject[r.Project] == nil {
			name := path.Join(r.Project, AnswersFile)
			recorded, _, err := readAnswers(fsys, name)
			if err != nil {
				return nil, &fs.PathError{Op: "read the answers", Path: name, Err: disk.Cause(err)}
			}
			answers.byProject[r.Project], answers.changes[r.Project] = recorded, map[question]*answer{}
		}
		if a, found := answers.byProject[r.Project][r.question()]; found {
			r.judge(a)
		}
	}
	return answers, nil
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
	s.changes[r.Project][a.question] = &a
	r.judge(a)
}

// Prune forgets the answers about folders that are gone and, if the results are all of a project's, to requests that are gone.
func (s *Answers) Prune(results []Result, isGone, isWhole func(dir string) bool) {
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
			// The file has accents composed, and a checkout may have them apart.
			folderIsGone := isGone(path.Join(project, q.Folder)) && isGone(path.Join(project, norm.NFD.String(q.Folder)))
			if folderIsGone || isWhole(project) && tested[place{project, q.Folder, q.Target}] {
				s.changes[project][q] = nil
			}
		}
	}
}

// Save writes this run's changes.
func (s *Answers) Save() error {
	for _, project := range slices.Sorted(maps.Keys(s.changes)) {
		name, changes := path.Join(project, AnswersFile), s.changes[project]
		// The second try is for a write that another run got in just before.
		if len(changes) > 0 && amendAnswers(s.fsys, name, changes) != nil {
			if err := amendAnswers(s.fsys, name, changes); err != nil {
				return &fs.PathError{Op: "write the answers", Path: name, Err: disk.Cause(err)}
			}
		}
	}
	return nil
}
