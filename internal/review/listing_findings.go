package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// matchListed compares the findings about listings, which move from skill to skill with names and order.
func (c *comparison) matchListed(before, after []pairFinding) (gone, fresh []pairFinding) {
	folderNow, edited := map[string]string{}, map[string]bool{}
	for _, p := range c.pairs {
		for _, it := range []*item{p.before, p.after} {
			if it != nil {
				folderNow[path.Base(it.Dir)] = path.Base(p.latest().Dir)
				edited[path.Base(it.Dir)] = edited[path.Base(it.Dir)] || p.changesListing()
			}
		}
	}
	// isWhole tells a finding about a whole listing, such as its size, from one about two of its skills.
	isWhole := func(f pairFinding) bool { return f.Scope != path.Dir(f.Path) }
	// rivals returns the folders of the skill that has a finding and of the one that it names.
	rivals := func(f pairFinding) []string {
		both := []string{path.Base(f.pair.latest().Dir), ""}
		for i, part := range strings.Split(f.Message, `"`) {
			if i%2 == 1 {
				both[1] = cmp.Or(both[1], folderNow[path.Base(part)])
			}
		}
		slices.Sort(both)
		return both
	}
	gone, fresh = c.match(before, after, []identity{
		func(f pairFinding) string { return f.Scope + f.Fingerprint },
		func(f pairFinding) string {
			if !isWhole(f) {
				return fmt.Sprint(rivals(f))
			} else if !exists(c.before.FS, f.Scope) || !exists(c.after.FS, f.Scope) { // the listing has moved
				return f.Fingerprint
			}
			return ""
		},
	})
	// How alike two descriptions are depends a little on all the others, which is not this change's doing.
	isIncidental := func(f pairFinding) bool {
		return !isWhole(f) && !slices.ContainsFunc(rivals(f), func(folder string) bool { return edited[folder] })
	}
	return slices.DeleteFunc(gone, isIncidental), slices.DeleteFunc(fresh, isIncidental)
}
