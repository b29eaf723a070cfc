package review

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// side is the repository before the change, or after it.
type side struct {
	workspace.Workspace
	checker  *workspace.Checker
	items    []*item
	byDir    map[string][]*item
	failures []error
}

func (c *comparison) findSides(base fs.FS) (err error) {
	c.before, c.after = &side{Workspace: c.Workspace}, &side{Workspace: c.Workspace}
	c.before.FS = base
	var searches sync.WaitGroup
	defer searches.Wait()
	for _, s := range c.sides() {
		if s.checker, err = s.Checker(c.Flags); err != nil {
			return err
		}
		searches.Go(func() { s.find(c.repository.Root) })
	}
	return nil
}

func (c *comparison) sides() []*side { return []*side{c.before, c.after} }

func (s *side) find(root string) {
	var locations []bundle.Location
	locations, s.failures = s.checker.Find([]string{root})
	s.byDir = make(map[string][]*item, len(locations))
	for _, location := range locations {
		if !location.ContextOnly {
			found := &item{Location: location}
			s.items, s.byDir[location.Dir] = append(s.items, found), append(s.byDir[location.Dir], found)
		}
	}
}

// forget drops the items for which isDropped is true.
func (s *side) forget(isDropped func(*item) bool) {
	s.items = slices.DeleteFunc(s.items, func(it *item) bool {
		if !isDropped(it) {
			return false
		}
		s.byDir[it.Dir] = slices.DeleteFunc(s.byDir[it.Dir], func(other *item) bool { return other == it })
		return true
	})
}

// at returns the skill in dir, or with a manifest's name that manifest, or nil.
func (s *side) at(dir, manifest string) *item {
	if i := slices.IndexFunc(s.byDir[dir], func(it *item) bool { return it.Manifest == manifest }); i >= 0 {
		return s.byDir[dir][i]
	}
	return nil
}

// above returns the items that hold name, the nearest first.
func (s *side) above(name string) []*item {
	var holders []*item
	for ; name != path.Dir(name); name = path.Dir(name) {
		holders = append(holders, s.byDir[name]...)
	}
	return holders
}

// owner returns the manifest that is the file name, or else the nearest skill that holds it, or nil.
func (s *side) owner(name string) *item {
	var nearest *item
	for _, it := range s.above(name) {
		if it.Manifest != "" && it.path() == name {
			return it
		} else if it.Manifest == "" {
			nearest = cmp.Or(nearest, it)
		}
	}
	return nearest
}

// locations returns those of the items that are compared at least so closely.
func (s *side) locations(least depth) []bundle.Location {
	var locations []bundle.Location
	for _, it := range s.items {
		if it.pair != nil && it.pair.depth >= least {
			locations = append(locations, it.Location)
		}
	}
	return locations
}

// lint fills in the findings of both sides. Neighbours are left out if no listing has changed.
func (c *comparison) lint() error {
	least := dependant
	if slices.ContainsFunc(c.pairs, func(p *pair) bool { return p.changesListing() || p.depth == touched && p.hasIgnoreComment() }) {
		least = listedBeside
	}
	flags, ownRules := c.Flags, map[string]rules.Severity{}
	flags.SkipTokens = true
	for _, rule := range rules.All() {
		if rule.Engine.CheckListing == nil {
			ownRules[rule.ID] = rules.Off
		}
	}
	for _, s := range c.sides() {
		// A mere neighbour is checked by the rules about listings alone.
		narrowed, settings := s.Workspace, *s.Config
		settings.Options.Overrides = append(slices.Clip(settings.Options.Overrides), lint.Override{
			Options: lint.Options{Rules: ownRules},
			Match: func(skillFile string) bool {
				it := s.at(path.Dir(skillFile), "")
				return it != nil && it.pair != nil && it.pair.depth == listedBeside && path.Ext(skillFile) == ".md"
			},
		})
		narrowed.Config = &settings
		checker, err := narrowed.Checker(flags)
		if err != nil {
			return err
		}
		s.collect(c, checker, s.locations(least))
	}
	return nil
}

// collect matches results to locations by their order, since a skill and a manifest may share a folder.
func (s *side) collect(c *comparison, checker *workspace.Checker, locations []bundle.Location) {
	waiting := locations
	for result, err := range checker.Run(c.ctx, slices.Values(locations)) {
		if err != nil {
			s.failures = append(s.failures, err)
		} else if i := slices.IndexFunc(waiting, func(l bundle.Location) bool { return l.Dir == result.Dir }); i >= 0 {
			s.at(result.Dir, waiting[i].Manifest).findings, waiting = result.Findings, waiting[i+1:]
		}
	}
}
