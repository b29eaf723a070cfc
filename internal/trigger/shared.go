package trigger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// readShared reads the evals/ of a folder that has these skills below it.
func (c *collector) readShared(dir string, members []member) {
	if !slices.ContainsFunc(members, func(m member) bool { return !m.location.ContextOnly }) {
		return
	}
	location := members[0].location
	location.Dir = dir
	names := namesIn(members)
	requests, faults := Read(location, names)
	// Only a run over the whole folder knows every name, and so can tell what is wrong with a file.
	whole := slices.ContainsFunc(c.Paths, func(named string) bool { return disk.Within(named, dir) })
	if whole {
		c.faults = append(c.faults, faults...)
	}
	byFile := map[string][]Request{}
	for _, request := range requests {
		byFile[request.Path] = append(byFile[request.Path], request)
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		c.addShared(byFile[file], members, names, whole, ownerByPath(strings.TrimPrefix(file, dir), members))
	}
}

// addShared takes the requests of one shared file. owner is the skill that the file is about, or "".
func (c *collector) addShared(requests []Request, members []member, names []string, whole bool, owner string) {
	if owner == "" && slices.ContainsFunc(requests, func(r Request) bool { return r.ShouldTrigger && r.Skill == "" }) {
		if whole {
			c.faults = append(c.faults, &Fault{requests[0].Path, requests[0].Line, `this trigger set does not say which skill it is for; ` +
				`move it to that skill's evals folder, or give each request an "expected_skill"`})
		}
		return
	}
	var tested []member // one of each listing
	for _, request := range requests {
		name := cmp.Or(request.Skill, owner)
		named := called(name, members)
		if name != "" && named == nil && whole {
			c.unknown(request, names)
		}
		for _, m := range named {
			if !m.location.ContextOnly {
				c.add(request, m, m.entry)
				if !slices.ContainsFunc(tested, func(other member) bool { return other.listing == m.listing }) {
					tested = append(tested, m)
				}
			}
		}
	}
	// A request that is for no skill is put to each listing that the file tests.
	for _, request := range requests {
		if whole && request.Skill == "" && owner == "" {
			for _, m := range tested {
				c.add(request, m, nil)
			}
		}
	}
}

// ownerByPath returns the skill that a shared file is about: the only one, or the one in its path, as in evals/ferry/cases.json.
func ownerByPath(file string, members []member) string {
	if !slices.ContainsFunc(members, func(m member) bool { return NameOf(m.entry) != NameOf(members[0].entry) }) {
		return NameOf(members[0].entry)
	}
	for step := range strings.SplitSeq(file, "/") {
		if name, _, _ := strings.Cut(step, "."); name != "evals" && called(name, members) != nil {
			return name
		}
	}
	return ""
}
