package catalog

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// override marks the entries that lose to another with the same ID. home is the user's home folder.
func (l Listing) override(home string) {
	rivals := map[string][]*Entry{}
	for _, e := range l.Entries {
		if e.Loaded() && l.Target.Override != profile.KeepsBoth {
			rivals[e.View.ID] = append(rivals[e.View.ID], e)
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
