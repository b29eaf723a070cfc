package trigger

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Scope is what a run covers.
type Scope struct {
	// Locations are those of the entries. Skills that are context only are not tested.
	Locations []bundle.Location
	// Paths are what the user named.
	Paths      []string
	WorkingDir string
}

// projectOf returns the folder that keeps a skill's answers, and above which no shared trigger set is looked for.
func (s Scope) projectOf(location bundle.Location) string {
	switch {
	case location.Repository != "":
		return location.Repository
	case disk.Within(s.WorkingDir, location.Dir):
		return s.WorkingDir
	}
	return path.Dir(location.Dir)
}

// wants is false if the user named some of a skill's test files, and not the one with this request.
func (s Scope) wants(request Request, skill string) bool {
	names := func(dir string) bool {
		return slices.ContainsFunc(s.Paths, func(named string) bool { return disk.Within(dir, named) })
	}
	return !names(skill+"/tests") && !names(skill+"/evals") || slices.ContainsFunc(s.Paths, func(named string) bool { return disk.Within(named, request.Path) })
}

// member is a skill in its listing.
type member struct {
	entry    *catalog.Entry
	listing  *Listing
	location bundle.Location
}

type collector struct {
	Scope
	results []Result
	faults  []error
	seen    map[resultKey]bool
}

type resultKey struct {
	listing       *Listing
	tested        *catalog.Entry
	text          string
	shouldTrigger bool
}

// Collect reads the trigger sets of the selected skills, and those that they share in a folder above.
// The results are ranked by wording, sorted by file and line, and as yet unasked.
func Collect(entries []catalog.Entry, scope Scope) ([]Result, []error) {
	c := collector{Scope: scope, seen: map[resultKey]bool{}}
	locations := map[string]bundle.Location{}
	for _, location := range scope.Locations {
		locations[location.Dir] = location
	}
	var folders []string
	below := map[string][]member{}
	for _, listing := range Listings(entries) {
		members := make([]member, len(listing.Entries))
		for i, e := range listing.Entries {
			members[i] = member{e, listing, locations[e.Dir]}
		}
		names := namesIn(members)
		for _, m := range members {
			if !m.location.ContextOnly {
				c.readOwn(m, members, names)
			}
			for dir, top := m.entry.Dir, scope.projectOf(m.location); dir != top && dir != "."; {
				if dir = path.Dir(dir); below[dir] == nil {
					folders = append(folders, dir)
				}
				below[dir] = append(below[dir], m)
			}
		}
	}
	for _, dir := range folders {
		if _, isSkill := locations[dir]; !isSkill {
			c.readShared(dir, below[dir])
		}
	}
	slices.SortStableFunc(c.results, func(a, b Result) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	return c.results, c.faults
}

func (c *collector) readOwn(owner member, neighbours []member, names []string) {
	requests, faults := Read(owner.location, names)
	c.faults = append(c.faults, faults...)
	namesOwner := slices.ContainsFunc(requests, func(r Request) bool { return owner.isCalled(r.Skill) })
	for _, request := range requests {
		if !c.wants(request, owner.location.Dir) {
			continue
		}
		if request.Skill == "" || owner.isCalled(request.Skill) {
			c.add(request, owner, owner.entry)
		} else if named := called(request.Skill, neighbours); named != nil {
			c.add(request, owner, named[0].entry)
		} else if namesOwner {
			// The request is for a skill that is shipped elsewhere, and so not for this one.
			request.ShouldTrigger, request.Others = false, nil
			c.add(request, owner, owner.entry)
		} else {
			c.unknown(request, names)
		}
	}
}

// add leaves out a request that is listed twice, as it is in a file of earlier results.
func (c *collector) add(request Request, in member, tested *catalog.Entry) {
	if key := (resultKey{in.listing, tested, request.Text, request.ShouldTrigger}); !c.seen[key] {
		c.seen[key] = true
		c.results = append(c.results, Result{
			Request: request, Listing: in.listing, Tested: tested, Status: Unasked,
			Rank: in.listing.rank(tested, request.Text), Project: c.projectOf(in.location),
		})
	}
}

func (c *collector) unknown(request Request, names []string) {
	const mostHints = 50 // each compares the name with every skill's
	problem := "no skill here is named " + source.Quote(request.Skill)
	if len(c.faults) < mostHints {
		problem += suggest.Hint(request.Skill, names)
	}
	c.faults = append(c.faults, &Fault{request.Path, request.Line, problem})
}

func (m member) isCalled(name string) bool { return isAmong(name, namesOf(m.entry)) }

func called(name string, members []member) []member {
	var found []member
	for _, m := range members {
		if m.isCalled(name) {
			found = append(found, m)
		}
	}
	return found
}

func namesIn(members []member) []string {
	var names []string
	for _, m := range members {
		names = append(names, namesOf(m.entry)...)
	}
	return names
}
