package lint

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// audience is what tells whether a skill's faults hurt anybody.
type audience struct {
	isRetired bool
	// shared is set for a skill in a folder that several runtimes read, of which the project may use only one.
	shared *bundle.Location
}

func audienceOf(first *analysis.Pass) (a audience) {
	s := first.Skill
	a.isRetired = s.State == skill.Parsed && (body.SaysRetired(first.View.Description) || body.SaysRetired(s.Body().Of(s.File.Text)))
	if len(first.Targets) > 2 {
		location := s.Folder.Location
		a.shared = &location
	}
	return a
}

// lowerHarmless makes advice, from edition 2, of the findings that hurt nobody. A severity that the user set stands.
func (o *outcome) lowerHarmless() {
	for i := range o.list {
		f := &o.list[i]
		if f.inNewestEdition <= rules.Info || f.becomesAdvice || f.rule.Engine.Unignorable || o.settings.severities[f.rule.ID] != 0 {
			continue
		}
		var why string
		switch {
		case o.isRetired && f.listing == "":
			why = " This matters little, since the skill says that it is retired."
		case o.hurtsOnlyUnused(f):
			why = " Nothing in the project shows that it is used with " + analysis.Runtime + "; name it with --target if it is."
		default:
			continue
		}
		if f.becomesAdvice = true; o.settings.edition >= 2 {
			f.Severity, f.Help = rules.Info, f.Help+why
		}
	}
}

// hurtsOnlyUnused reports whether f holds for just one of the targets, which the user did not name and the project shows no sign of.
func (o *outcome) hurtsOnlyUnused(f *finding) bool {
	if o.shared == nil || len(f.targets) > 1 {
		return false
	}
	target := f.targets[0]
	return target.Search.Signs != nil && !o.settings.choice.Names(target) && !target.IsUsedAround(bundle.Open(*o.shared))
}
