package workspace

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Rebaseline returns the baseline for name that accepts the findings in results.
// It keeps what an existing file there accepts for the skills and rules that this run does not check.
func (c *Checker) Rebaseline(ctx context.Context, name string, locations []bundle.Location, results iter.Seq[Result]) (*baseline.Baseline, error) {
	accepted, err := baseline.Load(c.FS, name)
	if errors.Is(err, fs.ErrNotExist) {
		accepted = baseline.New(name)
	} else if err != nil {
		return nil, err // it may be some other file, which must not be overwritten
	}
	checked, listings := map[string]bool{}, map[string]bool{}
	for _, location := range locations {
		switch {
		case location.ContextOnly:
		case location.Manifest == "":
			checked[location.Dir], listings[path.Dir(location.Dir)], listings[c.listingOf(location)] = true, true, true
		case discover.SkillFileIn(c.FS, location.Dir) == "": // entries go by folder, so a skill beside the manifest would lose its own
			checked[location.Dir] = true
		}
	}
	isGone := Gone(ctx, c.FS)
	accepted.Forget(func(folder, rule string) bool {
		known, _ := rules.Lookup(rule)
		if c.Runs(rule) && (checked[folder] || listings[folder] && known.Engine.CheckListing != nil && discover.SkillFileIn(c.FS, folder) == "") {
			return true
		}
		return isGone(folder)
	})
	accepted.Renew(func() bool {
		project := c.projectOf(name, locations)
		if project == "" || slices.ContainsFunc(rules.All(), func(rule rules.Rule) bool { return !c.Runs(rule.ID) }) {
			return false
		}
		all, _ := c.Find([]string{project})
		return !slices.ContainsFunc(all, func(l bundle.Location) bool { return !l.ContextOnly && !checked[l.Dir] })
	})
	for result := range results {
		accepted.Accept(result.Findings)
	}
	return accepted, nil
}

// projectOf returns the folder whose skills the baseline at name may stand for, or "" if nothing shows which that is.
func (c *Checker) projectOf(name string, locations []bundle.Location) string {
	holdsAll := func(folder string) bool {
		return folder != "" && !slices.ContainsFunc(locations, func(l bundle.Location) bool { return !l.ContextOnly && !disk.Within(folder, l.Dir) })
	}
	var candidates []string
	if disk.Within(c.Dir, name) {
		candidates = append(candidates, c.Dir)
	}
	if len(locations) > 0 {
		candidates = append(candidates, locations[0].Repository)
	}
	for _, folder := range append(candidates, c.Config.Dir(), path.Dir(name)) {
		if holdsAll(folder) {
			return folder
		}
	}
	return ""
}
