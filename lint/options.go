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
	// Edition gives the rules up to it their full severity. Later ones are info. Edition 2 also makes info of some slight faults. Zero means 1.
	Edition int
	// Rules gives rules, by id, another severity.
	Rules map[string]rules.Severity
	// Only, if not empty, switches on these rules and no others.
	Only []string
	// MaxBodyLines and MaxBodyTokens are the limits of body-too-long. Zero means 500 and 5,000.
	MaxBodyLines, MaxBodyTokens int
	// MaxListingTokens replaces the target's own budget in listing-budget.
	MaxListingTokens int
	// Listing says which skills are installed together: ListingPerSkill, ListingPerRepository, or "" to go by each target.
	Listing string
	// SkipTokens saves the time that it takes to count the tokens in a Result. No finding changes.
	SkipTokens bool
	// Fields are frontmatter keys to allow on any target.
	Fields []string
	// Exclude names files, by their path in the input's FS, that get no findings and so no fixes. Nil excludes none.
	Exclude func(path string) bool
	// Overrides are laid over the rest, in order. They cannot have an Exclude or Overrides of their own.
	Overrides []Override
}

// The values of Options.Listing.
const (
	// ListingPerSkill is for a catalogue whose skills are installed one by one.
	ListingPerSkill = "skill"
	// ListingPerRepository is for skills that are all installed together, wherever they lie.
	ListingPerRepository = "repository"
)

// Override changes the options for some skills. A field that it leaves zero stays as it was.
type Override struct {
	// Match is given the path of a skill's SKILL.md. Nil matches every skill.
	Match   func(path string) bool
	Options Options
}

// settings are the options that hold for one skill.
type settings struct {
	choice     runtimes.Choice
	targets    []string // the names that choice was made from
	edition    int
	listing    string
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
		l.overrides, l.skipsTokens = append(l.overrides, override{layer, choice}), l.skipsTokens || layer.Options.SkipTokens
	}
	// Layers that hold for every skill are merged once.
	l.base.limits, l.base.edition = analysis.DefaultLimits, 1
	for len(l.overrides) > 0 && l.overrides[0].Match == nil {
		l.base, l.overrides = l.base.with(l.overrides[0]), l.overrides[1:]
	}
	l.checksListings = slices.ContainsFunc(l.rules, func(rule rules.Rule) bool { return rule.Engine.CheckListing != nil && l.mayRun(rule.ID) })
	return l, nil
}

// mayRun reports whether a rule can be on for some skill.
func (l *Linter) mayRun(id string) bool {
	on := l.base.enables(id)
	for _, layer := range l.overrides {
		level, set := layer.Options.Rules[id]
		chosen := slices.Contains(layer.Options.Only, id)
		if level == rules.Off || len(layer.Options.Only) > 0 && !chosen {
			on = on && layer.Match != nil
		} else {
			on = on || set || chosen
		}
	}
	return on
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
	if !slices.Contains([]string{"", ListingPerSkill, ListingPerRepository}, options.Listing) {
		return fmt.Errorf("the listing cannot be %q; write %s or %s", options.Listing, ListingPerSkill, ListingPerRepository)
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
	for i := range l.overrides {
		if layer := &l.overrides[i]; layer.Match == nil || layer.Match(skillFile) {
			next := current.with(*layer)
			current = &next
		}
	}
	return current
}

func (s settings) with(layer override) settings {
	options := layer.Options
	if len(options.Targets) > 0 {
		s.choice, s.targets = layer.choice, options.Targets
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
	s.edition, s.listing = cmp.Or(options.Edition, s.edition), cmp.Or(options.Listing, s.listing)
	s.limits.BodyLines = cmp.Or(options.MaxBodyLines, s.limits.BodyLines)
	s.limits.ChoseLines = s.limits.ChoseLines || options.MaxBodyLines > 0
	s.limits.ChoseTokens = s.limits.ChoseTokens || options.MaxBodyTokens > 0
	s.limits.BodyTokens = cmp.Or(options.MaxBodyTokens, s.limits.BodyTokens)
	s.limits.ListingTokens = cmp.Or(options.MaxListingTokens, s.limits.ListingTokens)
	s.fields = slices.Concat(s.fields, options.Fields)
	return s
}

func (s *settings) enables(id string) bool {
	return s.severities[id] != rules.Off && (len(s.only) == 0 || slices.Contains(s.only, id))
}

func (s *settings) runs(rule *rules.Rule, target *profile.Profile) bool {
	return rule.Engine.AppliesTo(target) && s.enables(rule.ID)
}

// silences reports whether a finding that is silent from an edition is left out. It is not if the user named its rule.
func (s *settings) silences(rule *rules.Rule, from int) bool {
	return from > 0 && from <= s.edition && s.severities[rule.ID] == 0 && !slices.Contains(s.only, rule.ID)
}

// severity takes the most specific setting. The user's wins in any edition, but cannot raise what does no harm on the target.
func (s *settings) severity(rule *rules.Rule, target *profile.Profile, d analysis.Diagnostic) (now, inNewestEdition rules.Severity) {
	level := cmp.Or(target.Severities[rule.ID+"/"+d.Kind], d.Severity, target.Severities[rule.ID], rule.Severity)
	switch chosen := s.severities[rule.ID]; {
	case level == rules.Off:
		return level, level
	case d.Edition == analysis.NextEdition:
		return rules.Info, rules.Info
	case d.Edition > max(s.edition, rule.Edition):
		// What the user set for the rule was meant for the findings that it had then.
		return rules.Info, cmp.Or(chosen, level)
	case chosen != 0:
		return chosen, chosen
	case d.AdviceFrom > 0 && d.AdviceFrom <= s.edition:
		return rules.Info, rules.Info
	case rule.Edition > s.edition:
		return rules.Info, level
	}
	return level, level
}
