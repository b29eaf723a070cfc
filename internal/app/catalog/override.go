package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// override marks the entries that lose to another with the same ID, in their listing or in another skills folder of their project.
// home is the user's home folder.
func override(entries []Entry, home string) {
	type identity struct{ target, scope, id string }
	rivals := map[identity][]*Entry{}
	for i := range entries {
		if e := &entries[i]; e.Loaded() && e.Profile.Override != profile.KeepsBoth {
			project, _ := skillsFolder(e.Profile, e.View.Listing)
			id := identity{e.Profile.Name, cmp.Or(project, e.View.Listing), e.View.ID}
			rivals[id] = append(rivals[id], e)
		}
	}
	for _, group := range rivals {
		winner := slices.MaxFunc(group, func(a, b *Entry) int { return compare(a, b, home) })
		for _, e := range group {
			if e != winner {
				e.OverriddenBy, e.View.Rejected = winner.Path, "overridden by "+winner.Path+", which has the same name"
			}
		}
	}
}

// skillsFolder returns the project or home folder of which root is one of the target's skills folders, and its rank among those.
func skillsFolder(target *profile.Profile, root string) (owner string, rank int) {
	for i, folder := range target.Search.Folders {
		if owner, ok := strings.CutSuffix("/"+root, "/"+folder); ok {
			return owner + "/", i
		}
	}
	return "", -1
}

// compare is positive if a beats b.
func compare(a, b *Entry, home string) int {
	personal := func(e *Entry) int {
		// Such as ~/.claude/skills/name.
		if inside, ok := strings.CutPrefix(profile.SkillsFolder(e.Dir), home+"/."); ok && (!strings.Contains(path.Dir(inside), "/") || strings.HasPrefix(inside, "config/")) {
			return 1
		}
		return 0
	}
	rank := func(e *Entry) int {
		_, rank := skillsFolder(e.Profile, profile.Nearest(e.Dir, e.Profile.Search.Folders))
		return rank
	}
	laterFolder := cmp.Compare(a.Dir, b.Dir)
	switch a.Profile.Override {
	case profile.PersonalWins:
		return cmp.Or(personal(a)-personal(b), b.root-a.root, -laterFolder)
	case profile.ProjectWins:
		return cmp.Or(personal(b)-personal(a), rank(b)-rank(a), b.root-a.root, -laterFolder)
	case profile.ProjectLastWins:
		return cmp.Or(personal(b)-personal(a), rank(b)-rank(a), b.root-a.root, laterFolder)
	default:
		return cmp.Or(a.root-b.root, laterFolder)
	}
}
