package review

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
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

// item is a skill, a manifest, or a folder or file that was meant to be a skill.
type item struct {
	bundle.Location
	pair     *pair // nil if it takes no part in the comparison
	changed  []string
	entries  []Entry
	findings []lint.Finding
	skill    *skill.Skill
}

// pair is one item on both sides. One of them may be nil.
type pair struct {
	before, after *item
	depth         depth
	// fresh are the findings that the base lacks.
	fresh []lint.Finding
}

// depth is how closely a pair is checked.
type depth uint8

const (
	listedBeside depth = iota // by the rules about listings alone
	dependant                 // by every rule, since the change may have broken it
	touched
)

// listedOnce is the disk with each folder's listing kept, since both sides are searched and few folders differ.
type listedOnce struct {
	disk.FS
	listings bundle.Shared
}

// ReadDir implements fs.ReadDirFS. The caller must not change the result.
func (d *listedOnce) ReadDir(name string) ([]fs.DirEntry, error) {
	type listing struct {
		entries []fs.DirEntry
		err     error
	}
	known := bundle.Once(&d.listings, name, func() (l listing) {
		l.entries, l.err = d.FS.ReadDir(name)
		return l
	})
	return known.entries, known.err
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

// read returns the item's skill, or nil if it has none.
func (it *item) read() *skill.Skill {
	if it == nil || it.Manifest != "" {
		return nil
	}
	if it.skill == nil {
		it.skill, _ = skill.Open(it.Location) // the linter reports what cannot be read
	}
	if it.skill == nil || !it.skill.Exists() {
		return nil
	}
	return it.skill
}

// quotable is read, for a skill whose text may be shown.
func (it *item) quotable() *skill.Skill {
	if s := it.read(); s != nil && !s.LinksOutside() {
		return s
	}
	return nil
}

// path returns that of the item's main file, or else of the item itself.
func (it *item) path() string {
	if s := it.read(); s != nil {
		return s.Path()
	}
	return path.Join(it.Dir, it.Manifest)
}

// field returns the value of a key in the item's frontmatter, or nil.
func (it *item) field(key string) *yamldoc.Node {
	s := it.quotable()
	if s == nil || s.State != skill.Parsed {
		return nil
	}
	if s.Header.Err != nil {
		s, _ = s.Repaired()
	}
	return s.Header.Root().Get(key)
}

// readText returns a file's text, or "" if it cannot be read.
func readText(fsys fs.FS, name string) string {
	stored, _ := source.ReadFile(fsys, name, bundle.MaxFileSize>>20)
	return source.Decode(stored)
}

// latest returns the pair's item after the change, or the one that was removed.
func (p *pair) latest() *item { return cmp.Or(p.after, p.before) }

func (p *pair) isMoved() bool {
	return p.before != nil && p.after != nil && p.before.Dir != p.after.Dir
}

func (c *comparison) isAskedPair(p *pair) bool {
	return slices.ContainsFunc([]*item{p.before, p.after}, func(it *item) bool {
		return it != nil && (c.isAsked(it.Dir) || slices.ContainsFunc(it.Aliases, c.isAsked))
	})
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

// collect relies on the results' coming in the order of locations, since a skill and a manifest may share a folder.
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
