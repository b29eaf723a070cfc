// Package catalog answers what a runtime would load from a set of folders, and what each skill costs.
package catalog

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Root is a folder that was searched.
type Root struct {
	Dir string
	// Exact is whether the runtime itself would search from here, and not from a skills folder inside.
	Exact bool
}

// Entry is one skill as one runtime sees it.
type Entry struct {
	Path, Dir string
	Profile   *profile.Profile
	// View.Rejected also says if the skill is not found or is overridden.
	View                      profile.View
	ListingTokens, BodyTokens int
	// OverriddenBy is the path of the skill that takes this one's place.
	OverriddenBy string

	root    int
	listing string
}

// Loaded reports whether the model is offered the skill.
func (e Entry) Loaded() bool { return e.View.Rejected == "" && e.OverriddenBy == "" }

// Read loads s, found under roots[index], as profile does.
func Read(s *skill.Skill, target *profile.Profile, roots []Root, index int) Entry {
	dir, root := s.Folder.Dir, roots[index]
	e := Entry{Path: s.Path(), Dir: dir, Profile: target, root: index}
	if s.LinksOutside() {
		e.View = profile.View{Label: s.Folder.Name(), Rejected: "it was not read, because its SKILL.md is a link that leaves the named folders"}
		return e
	}
	depth, top := profile.Depth(dir)
	if dir == root.Dir || path.Dir(dir) == root.Dir {
		depth, top = 1, root.Dir
	} else if root.Exact {
		depth, top = 0, root.Dir
		for below := dir; below != root.Dir; below = path.Dir(below) {
			depth++
		}
	}
	// Roots that were named are joined. Folders that a search came upon, such as copies for different agents, are not.
	if !disk.Within(top, root.Dir) && len(roots) == 1 {
		e.listing = top
	}
	e.View = target.Load(s)
	if reason, _ := target.Undiscovered(s, depth); reason != "" {
		e.View.Rejected = "the runtime never finds it, because " + reason
	}
	if s.State == skill.Parsed {
		e.ListingTokens, e.BodyTokens = target.ListingTokens(e.View, tokens.O200kBase), s.BodyTokens()
	}
	return e
}

// Override marks the entries that lose to another with the same ID. home is the user's home folder.
func Override(entries []Entry, home string) {
	type identity struct{ target, listing, id string }
	rivals := map[identity][]*Entry{}
	for i := range entries {
		if e := &entries[i]; e.Loaded() && e.Profile.Override != profile.KeepsBoth {
			id := identity{e.Profile.Name, e.listing, e.View.ID}
			rivals[id] = append(rivals[id], e)
		}
	}
	for _, group := range rivals {
		winner := slices.MaxFunc(group, func(a, b *Entry) int { return compare(a, b, home) })
		for _, e := range group {
			if e != winner {
				e.OverriddenBy = winner.Path
			}
		}
	}
}

// compare is positive if a beats b.
func compare(a, b *Entry, home string) int {
	personal := func(e *Entry) int {
		// Such as ~/.claude/skills/name.
		if settings := path.Dir(path.Dir(e.Dir)); path.Dir(settings) == home && path.Base(settings)[0] == '.' {
			return 1
		}
		return 0
	}
	later := cmp.Or(a.root-b.root, cmp.Compare(a.Dir, b.Dir))
	switch a.Profile.Override {
	case profile.PersonalWins:
		return cmp.Or(personal(a)-personal(b), -later)
	case profile.ProjectWins:
		return cmp.Or(personal(b)-personal(a), -later)
	default:
		return later
	}
}
