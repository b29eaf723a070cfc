package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/history"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// outcome is what is kept of a skill until the listings are complete. It holds no file's text.
type outcome struct {
	collector
	audience
	result       Result
	failures     []error
	contextOnly  bool
	linksOutside bool
	lacksHistory bool
	targets      []*profile.Profile
	entries      []listed
	// name and description are where the findings of listing rules go.
	name, description place
}

// locate returns where input is, for the packages below.
func locate(input Input, shared *bundle.Shared) (bundle.Location, error) {
	return bundle.Location{
		FS: input.FS, Dir: input.Dir, Aliases: input.Aliases, Manifest: input.Manifest, Repository: input.Repository,
		Outside: input.Outside, Ignored: input.Ignored, Removed: input.Removed, ContextOnly: input.ContextOnly, Shared: shared,
	}.Checked()
}

// open reads the skill that input names.
func open(input Input, shared *bundle.Shared) (*skill.Skill, error) {
	location, err := locate(input, shared)
	if err != nil {
		return nil, err
	}
	if input.ContextOnly {
		return skill.OpenTop(location)
	}
	return skill.Open(location)
}

// examine does all that can be done for one input alone. A failure is part of the outcome, so that it keeps its place in the order.
func (l *Linter) examine(input Input, shared *bundle.Shared) *outcome {
	dir := bundle.Clean(input.Dir)
	o := &outcome{collector: collector{linter: l, dir: dir}, result: Result{Dir: dir}, contextOnly: input.ContextOnly}
	o.shelfOf = input.Shelf
	read := o.examineSkill
	switch {
	case input.ContextOnly && (input.Manifest != "" || !l.checksListings):
		return o
	case input.Manifest != "":
		read = o.examineManifest
	}
	if err := ordered.Guard(input.Dir, func() error { return read(input, shared) }); err != nil {
		o = &outcome{result: Result{Dir: dir}, contextOnly: true}
		if !input.ContextOnly {
			o.failures = []error{err}
		}
	}
	return o
}

func (o *outcome) examineSkill(input Input, shared *bundle.Shared) error {
	s, err := open(input, shared)
	if err != nil {
		return err
	}
	o.linksOutside, o.settings = s.LinksOutside(), o.linter.settingsFor(s.Path())
	s.Folder.WantsHistory = o.settings.edition >= 2
	all, places := passes(s, o.settings), newPlacer(s)
	o.targets = all[0].Targets
	for _, pass := range all {
		o.result.Targets = append(o.result.Targets, pass.Target.Name)
		if o.linter.checksListings {
			o.enterListing(pass)
		}
	}
	// A neighbour's comment may be the one that accepts the size of the whole listing.
	if !input.ContextOnly || strings.Contains(s.File.Text, suppress.Keyword) {
		o.ignores = placeIgnores(suppress.Find(s), places)
		o.describe(all[0], places)
	}
	if !input.ContextOnly {
		o.noteAudience(all)
		o.runRules(all)
		offerProven(s, o.list)
		places.settle(o.list)
		o.at, o.failures, o.lacksHistory = nil, s.Folder.Failures(), history.IsLacking(s.Folder)
	}
	return nil
}

// passes reads s as each of its targets does.
func passes(s *skill.Skill, settings *settings) []*analysis.Pass {
	targets := settings.choice.For(s)
	all := make([]*analysis.Pass, len(targets))
	for i, target := range targets {
		all[i] = &analysis.Pass{Skill: s, Target: target, View: target.Load(s), Targets: targets, Limits: settings.limits, Fields: settings.fields}
	}
	return all
}

// diagnose returns what the rules about one skill find, and those of them that a run would show.
func (l *Linter) diagnose(s *skill.Skill, settings *settings, shelfOf func(dir string) string) (found, shown []finding) {
	o := outcome{collector: collector{linter: l, settings: settings, dir: s.Folder.Dir, ignores: placeIgnores(suppress.Find(s), newPlacer(s))}}
	all := passes(s, settings)
	o.shelfOf = shelfOf
	o.noteAudience(all)
	o.runRules(all)
	found = slices.Clone(o.list)
	o.lowerHarmless()
	return found, o.list
}

// runRules runs the rules about one skill. One fault is one finding, however many targets it hurts.
func (c *collector) runRules(all []*analysis.Pass) {
	s := all[0].Skill
	var rule *rules.Rule
	var reportFor []*analysis.Pass
	excludes := func(file string) bool { return c.linter.excludes(c.dir, file) }
	report := func(d analysis.Diagnostic) {
		d.File, d.SilentFrom = cmp.Or(d.File, s.File), cmp.Or(d.SilentFrom, rule.Engine.SilentFrom)
		// The first release did not read every file, and of a SKILL.md in another encoding it judged only the bytes.
		d.NewlyCaught = d.NewlyCaught || s.NewlyRead(d.File) && (d.File != s.File || rule.ID != "file-encoding")
		for _, pass := range reportFor {
			if c.settings.runs(rule, pass.Target) {
				c.report(rule, pass.Target, place{file: d.File.Path, offset: d.Start}, d)
			}
		}
	}
	for i := range c.linter.rules {
		rule = &c.linter.rules[i]
		if rule.Engine.Check == nil || s.State != skill.Parsed && !rule.Engine.AnyState {
			continue
		}
		if len(c.ignores) == 0 && c.settings.silences(rule, rule.Engine.SilentFrom) { // a comment needs its finding to count as used
			continue
		}
		for j, pass := range all {
			if !c.settings.runs(rule, pass.Target) {
				continue
			}
			pass.Report, pass.Excludes, reportFor = report, excludes, all[j:j+1]
			if rule.Engine.SameOnEveryTarget {
				reportFor = all[j:]
				rule.Engine.Check(pass)
				break
			}
			rule.Engine.Check(pass)
		}
	}
}

// describe notes the skill's name and cost, and where its name and description are.
func (o *outcome) describe(first *analysis.Pass, places *placer) {
	s := first.Skill
	if !s.Exists() {
		return
	}
	o.result.Path, o.result.Name = s.Path(), shown(strings.Clone(first.View.OwnName()))
	if o.linksOutside {
		o.result.Name = s.Folder.Name()
	}
	if s.State != skill.Parsed {
		return
	}
	if !o.linter.skipsTokens {
		o.result.ListingTokens, o.result.BodyTokens = first.Target.ListingTokens(first.View, tokens.O200kBase), s.BodyTokens()
	}
	if len(o.entries) > 0 {
		// Only the top of the file is needed, which is cheaper to index and mask.
		head := &source.File{Path: s.File.Path, Text: s.File.Text[:source.LineAt(s.File.Text, max(s.BodyStart(), s.Header.Opening.End)).Next]}
		o.name, o.description = places.place(head, first.Place("name")), places.place(head, first.Place("description"))
	}
}
