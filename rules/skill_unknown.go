package rules

import (
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
)

var skillUnknown = Rule{
	ID:       neighbour.RuleID,
	Summary:  "The model is sent to a skill that the repository does not have.",
	Severity: Warning,
	Edition:  2,
	Doc: "A name counts when it is written as a skill's, as in \"the `ferry` skill\", `/plugin:ferry` or a list of related skills. " +
		"It is a warning when a neighbour has nearly that name or the name is given as one of the repository's own plugins', and otherwise info, since the skill may be installed from elsewhere. " +
		"Examples, and sentences that allow for its absence, are passed over. `skillcheck diff` also reports any mention of a name that the change removed.",
	Engine: analysis.Rule{Check: checkSkillNames, SameOnEveryTarget: true, Example: analysis.Example{
		Beside: otherSkill("hotel-booking", "hotel-booking", "Use when the user needs a room for the night."),
		Bad:    withBody("For a room, use the `hotel-boking` skill."), Good: withBody("For a room, use the `hotel-booking` skill."),
	}},
}

func checkSkillNames(p *analysis.Pass) {
	s := p.Skill
	reached := s.References(reference.Options{}).Reached
	seen := map[string]bool{}
	for _, file := range s.Texts() {
		start, parse := s.BodyStart(), s.Markdown
		if file != s.File {
			if _, isReached := slices.BinarySearch(reached, file.Path); !isReached || !reference.IsChecked(file.Path) {
				continue
			}
			start, parse = 0, sync.OnceValue(func() *markdown.Doc {
				doc, _ := markdown.Parse(file.Text, 0) // past a limit it is empty
				return doc
			})
		}
		for _, unknown := range neighbour.Unknowns(s.Folder, file.Text, start, parse) {
			name := unknown.Of(file.Text)
			d := analysis.Diagnostic{
				File: file, Span: unknown.Span,
				Message: "there is no skill named " + quote(name) + " in this repository, so the model cannot use it" + repeats(unknown.Count),
				Help:    "Correct the name, or remove the mention.",
			}
			switch {
			case seen[name]:
				continue
			case unknown.Nearest != "":
				d.Help = "Did you mean " + quote(unknown.Nearest) + "?"
			case unknown.Plugin == "":
				d.Severity, d.Help = Info, "If it was renamed or removed, mend the mention. If it comes from elsewhere, say that it must be installed."
			}
			seen[name] = true
			p.Report(d)
		}
	}
}
