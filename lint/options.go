package lint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Options adjust a Linter. The zero value runs every rule, and chooses each skill's targets by its content and place.
type Options struct {
	Targets []string
	// Edition gives the rules up to it their full severity. Later ones are info. Zero means 1.
	Edition int
	// Rules gives rules, by id, another severity.
	Rules map[string]rules.Severity
	// Only, if not empty, switches on these rules and no others.
	Only []string
	// MaxBodyLines and MaxBodyTokens are the limits of body-too-long. Zero means 500 and 5,000.
	MaxBodyLines, MaxBodyTokens int
	// MaxListingTokens replaces the target's own budget in listing-budget.
	MaxListingTokens int
	// Fields are frontmatter keys to allow on any target.
	Fields []string
	// Exclude names files, by their path in the input's FS, that get no findings and so no fixes. Nil excludes none.
	Exclude func(path string) bool
	// Overrides are laid over the rest, in order. They cannot have an Exclude or Overrides of their own.
	Overrides []Override
}

// Override changes the options for some skills. A field that it leaves zero stays as it was.
type Override struct {
	// Match is given the path of a skill's SKILL.md. Nil matches every skill.
	Match   func(path string) bool
	Options Options
}

// settings are the options that hold for one skill.
type settings struct {
	choice     runtimes.Choice
	edition    int
	severities map[string]rules.Severity
	only       []string
	limits     analysis.Limits
	fields     []string
}

type override struct {
	Override
	choice runtimes.Choice
}

// New returns a Linter, or an error for an unknown rule or target.
func New(options Options) (*Linter, error) {
	l := &Linter{rules: rules.All(), exclude: options.Exclude}
	if slices.ContainsFunc(options.Overrides, func(o Override) bool { return o.Options.Exclude != nil || len(o.Options.Overrides) > 0 }) {
		return nil, errors.New("an override cannot have an Exclude or Overrides of its own")
	}
	for _, layer := range append([]Override{{Options: options}}, options.Overrides...) {
		choice, err := runtimes.Choose(layer.Options.Targets)
		if err = errors.Join(err, validate(layer.Options)); err != nil {
			return nil, err
		}
		l.overrides = append(l.overrides, override{layer, choice})
	}
	// Layers that hold for every skill are merged once.
	l.base.limits, l.base.edition = analysis.DefaultLimits, 1
	for len(l.overrides) > 0 && l.overrides[0].Match == nil {
		l.base, l.overrides = l.base.with(l.overrides[0]), l.overrides[1:]
	}
	return l, nil
}

func validate(options Options) error {
	known := rules.IDs()
	for _, id := range slices.Concat(slices.Sorted(maps.Keys(options.Rules)), options.Only) {
		if !slices.Contains(known, id) {
			return fmt.Errorf("unknown rule %q%s", id, suggest.Hint(id, known))
		}
		if level, set := options.Rules[id]; set && (level < rules.Off || level > rules.Error) {
			return fmt.Errorf("the rule %s is given no valid severity", id)
		}
	}
	if options.Edition < 0 || options.Edition > rules.NewestEdition {
		return fmt.Errorf("there is no edition %d; the newest is %d", options.Edition, rules.NewestEdition)
	}
	if min(options.MaxBodyLines, options.MaxBodyTokens, options.MaxListingTokens) < 0 {
		return errors.New("a limit cannot be negative")
	}
	return nil
}

func (l *Linter) excludes(dir, file string) bool {
	return l.exclude != nil && l.exclude(path.Join(dir, file))
}

func (l *Linter) settingsFor(skillFile string) *settings {
	current := &l.base
	for _, layer := range l.overrides {
		if layer.Match == nil || layer.Match(skillFile) {
			next := current.with(layer)
			current = &next
		}
	}
	return current
}

func (s settings) with(layer override) settings {
	options := layer.Options
	if len(options.Targets) > 0 {
		s.choice = layer.choice
	}
	if len(options.Rules)+len(options.Only) > 0 {
		severities := map[string]rules.Severity{}
		for id, level := range s.severities {
			if level != rules.Off || !slices.Contains(options.Only, id) {
				severities[id] = level
			}
		}
		maps.Copy(severities, options.Rules)
		s.severities = severities
	}
	if len(options.Only) > 0 {
		s.only = options.Only
	}
	s.edition = cmp.Or(options.Edition, s.edition)
	s.limits.BodyLines = cmp.Or(options.MaxBodyLines, s.limits.BodyLines)
	s.limits.BodyTokens = cmp.Or(options.MaxBodyTokens, s.limits.BodyTokens)
	s.limits.ListingTokens = cmp.Or(options.MaxListingTokens, s.limits.ListingTokens)
	s.fields = slices.Concat(s.fields, options.Fields)
	return s
}

func (s *settings) runs(rule *rules.Rule, target *profile.Profile) bool {
	return s.severities[rule.ID] != rules.Off && (len(s.only) == 0 || slices.Contains(s.only, rule.ID)) && rule.Engine.AppliesTo(target)
}

// severity takes the most specific setting. The user's wins, but cannot raise what does no harm on the target.
func (s *settings) severity(rule *rules.Rule, target *profile.Profile, d analysis.Diagnostic) rules.Severity {
	level := cmp.Or(target.Severities[rule.ID+"/"+d.Kind], d.Severity, target.Severities[rule.ID], rule.Severity)
	if level == rules.Off {
		return level
	}
	if max(rule.Edition, d.Edition) > s.edition {
		level = rules.Info
	}
	return cmp.Or(s.severities[rule.ID], level)
}
