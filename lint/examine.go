package lint

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// outcome is what is kept of a skill until its listing is complete. It holds no file's text.
type outcome struct {
	result       Result
	failures     []error
	contextOnly  bool
	linksOutside bool
	settings     *settings
	targets      []*profile.Profile
	drafts       []draft
	ignores      ignores
	entries      []listed
	places       [2]place // of the name and the description
}

// listed is a skill's entry in one target's listing.
type listed struct {
	target *profile.Profile
	facts  analysis.Facts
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

// diagnose runs the rules about one skill. One fault is one finding, however many targets it hurts.
func (l *Linter) diagnose(all []*analysis.Pass, settings *settings, ignored ignores) []raised {
	found := merged{at: map[spot][]int{}}
	for _, pass := range all {
		var rule *rules.Rule
		pass.Report = func(d analysis.Diagnostic) {
			if d.File == nil {
				d.File = pass.Skill.File
			}
			d.Severity = settings.severity(rule, pass.Target, d)
			if d.Severity != rules.Off && !ignored.hide(rule, d.File.Path, d.Start) && !l.excludes(pass.Skill.Folder.Dir, d.File.Path) {
				found.add(rule, pass.Target, d)
			}
		}
		for i := range l.rules {
			rule = &l.rules[i]
			if rule.Engine.Check != nil && (pass.Skill.State == skill.Parsed || rule.Engine.AnyState) && settings.runs(rule, pass.Target) {
				rule.Engine.Check(pass)
			}
		}
	}
	return found.list
}

// open reads the skill that input names.
func open(input Input, shared *bundle.Shared) (*skill.Skill, error) {
	location, err := bundle.Location{
		FS: input.FS, Dir: input.Dir, Aliases: input.Aliases, Manifest: input.Manifest, Repository: input.Repository,
		Outside: input.Outside, Ignored: input.Ignored, ContextOnly: input.ContextOnly, Shared: shared,
	}.Checked()
	if err != nil {
		return nil, err
	}
	return skill.Open(location)
}

// examine does all that can be done for one skill alone. A failure is part of the outcome, so that it keeps its place in the order.
func (l *Linter) examine(input Input, shared *bundle.Shared) (*outcome, error) {
	o := &outcome{result: Result{Dir: path.Clean(input.Dir)}, contextOnly: input.ContextOnly}
	if err := ordered.Guard(input.Dir, func() error { return l.fill(o, input, shared) }); err != nil {
		o = &outcome{result: Result{Dir: o.result.Dir}, contextOnly: true}
		if !input.ContextOnly {
			o.failures = []error{err}
		}
	}
	return o, nil
}

func (l *Linter) fill(o *outcome, input Input, shared *bundle.Shared) error {
	s, err := open(input, shared)
	if err != nil {
		return err
	}
	o.linksOutside, o.settings = s.LinksOutside(), l.settingsFor(s.Path())
	all := passes(s, o.settings)
	o.targets = all[0].Targets
	for _, pass := range all {
		o.result.Targets = append(o.result.Targets, pass.Target.Name)
		o.list(pass)
	}
	if input.ContextOnly {
		return nil
	}
	places := newPlacer(s)
	if s.Exists() {
		o.describe(all[0], places)
	}
	o.ignores = findIgnores(s, places)
	o.drafts = places.drafts(l.diagnose(all, o.settings, o.ignores))
	o.failures = s.Folder.Failures()
	return nil
}

func (o *outcome) describe(first *analysis.Pass, places *placer) {
	s := first.Skill
	o.result.Path, o.result.Name = s.Path(), scan.Mask(strings.Clone(first.View.Label))
	if o.linksOutside {
		o.result.Name = s.Folder.Name()
	}
	if s.State == skill.Parsed {
		o.result.ListingTokens, o.result.BodyTokens = first.Target.ListingTokens(first.View, tokens.O200kBase), s.BodyTokens()
		// Only the top of the file is needed, which is cheaper to index and mask.
		head := &source.File{Path: s.File.Path, Text: s.File.Text[:source.LineAt(s.File.Text, max(s.BodyStart(), s.Header.Opening.End)).Next]}
		o.places = [2]place{places.place(head, first.Place("name")), places.place(head, first.Place("description"))}
	}
}

// list keeps the facts that the listing's rules need, if the target lists the skill.
func (o *outcome) list(pass *analysis.Pass) {
	s, view, target := pass.Skill, pass.View, pass.Target
	depth, _ := profile.Depth(s.Folder.Dir)
	if reason, _ := target.Undiscovered(s, depth); s.State != skill.Parsed || reason != "" || view.Rejected != "" {
		return
	}
	facts := analysis.Facts{Folder: s.Folder.Name(), ID: strings.Clone(view.ID), Selected: !o.contextOnly}
	if !view.Hidden {
		facts.Size = target.Limits.Size(target.Prompt.Entry(view)) + 1
		if !o.linksOutside && !s.Manual() {
			facts.Description = scan.Mask(strings.Clone(pass.Description()))
		}
		if o.settings.limits.ListingTokens > 0 {
			facts.Tokens = target.ListingTokens(view, tokens.O200kBase)
		}
	}
	o.entries = append(o.entries, listed{target, facts})
}
