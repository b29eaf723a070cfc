package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/rules"
)

const outsideHelp = "The skill is reached through a link that leaves the repository and the named paths, so its text is not shown. Name its real folder to see the details."

// finish turns a skill's findings into the sorted, public ones.
func (o *outcome) finish() Result {
	o.reportUnusedComments()
	o.lowerHarmless()
	slices.SortStableFunc(o.list, func(a, b finding) int {
		return cmp.Or(strings.Compare(a.file, b.file), a.offset-b.offset, strings.Compare(a.rule.ID, b.rule.ID))
	})
	result := o.result
	identities := make([]string, len(o.list))
	for i := range o.list {
		identities[i] = o.list[i].identity()
	}
	isSeen, places := map[string]bool{}, o.placesAmongEquals(identities)
	for i, f := range o.list {
		// Where targets say different things of one fault, the first release had one target and one finding.
		f.NewlyCaught = f.NewlyCaught || i > 0 && o.list[i-1].rule == f.rule && o.list[i-1].offset == f.offset && isSeen[identities[i]]
		isSeen[identities[i]] = true
		public := f.public(result.Dir)
		public.Fingerprint = analysis.Fingerprint(identities[i], places[i])
		if o.linksOutside {
			summary := strings.TrimSuffix(f.rule.Summary, ".")
			public.Message, public.Help, public.Excerpt, public.Fix = strings.ToLower(summary[:1])+summary[1:], outsideHelp, Excerpt{}, nil
		}
		result.Findings = append(result.Findings, public)
	}
	return result
}

// placesAmongEquals numbers the findings of each identity in order. Those that are new since revision 1 come last,
// so that they do not take the fingerprints that baselines hold for others.
func (o *outcome) placesAmongEquals(identities []string) []int {
	places, counts := make([]int, len(o.list)), map[string]int{}
	for revision := 1; revision <= analysis.Revision; revision++ {
		for i, identity := range identities {
			if max(o.list[i].Revision, 1) == revision {
				places[i] = counts[identity]
				counts[identity]++
			}
		}
	}
	return places
}

// identity is what a fingerprint is made from. Baselines store fingerprints, so its form cannot change.
func (f *finding) identity() string {
	if f.listing != "" {
		return f.rule.ID + f.Subject
	}
	return analysis.Identity(f.rule.ID, f.file, f.Subject)
}

func (f *finding) public(dir string) Finding {
	names, titles := make([]string, len(f.targets)), ""
	for i, target := range f.targets {
		switch names[i] = target.Name; i {
		case 0:
			titles = target.Title
		case len(names) - 1:
			titles += " and " + target.Title
		default:
			titles += ", " + target.Title
		}
	}
	word := func(text string) string {
		return strings.ToValidUTF8(shown(strings.ReplaceAll(text, analysis.Runtime, titles)), "\ufffd")
	}
	later := f.inNewestEdition
	if f.becomesAdvice {
		later = rules.Info
	}
	return Finding{
		Rule: f.rule.ID, Severity: f.Severity, Message: word(f.Message), Help: word(f.Help), Targets: names,
		Path: path.Join(dir, f.file), Range: f.at, Excerpt: f.excerpt, Scope: cmp.Or(f.listing, dir), Size: f.Size, Fix: f.fix,
		Engine: analysis.Detail{Sizes: f.Sizes, Parts: f.Parts, NewlyCaught: f.NewlyCaught, Revision: max(f.Revision, f.movedIn), InNewestEdition: later},
	}
}
