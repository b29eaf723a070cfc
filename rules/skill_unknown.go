package rules

import (
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var skillUnknown = Rule{
	ID:       neighbour.RuleID,
	Summary:  "The model is sent to a skill that the repository does not have.",
	Severity: Warning,
	Edition:  2,
	Doc: "A name counts when it is written as a skill's, as in \"the `ferry` skill\", `/plugin:ferry` or a list of related skills. " +
		"It is reported only when a neighbour has nearly that name or the name is given as one of the repository's own plugins', since any other may be installed from elsewhere. " +
		"It is info when the neighbour's name only shares words with it. " +
		"Examples, and sentences that allow for its absence, are passed over. `skillcheck diff` also reports any mention of a name that the change removed.",
	Engine: analysis.Rule{Check: checkSkillNames, SameOnEveryTarget: true, Example: analysis.Example{
		Beside: otherSkill("hotel-booking", "hotel-booking", "Use when the user needs a room for the night."),
		Bad:    withBody("For a room, use the `hotel-boking` skill."), Good: withBody("For a room, use the `hotel-booking` skill."),
	}},
}

// foreignSkills is how many names from elsewhere show that a skill is a guide to another set, where a likeness to a neighbour is chance.
const foreignSkills = 3

func checkSkillNames(p *analysis.Pass) {
	s := p.Skill
	type mention struct {
		neighbour.Unknown
		file *source.File
	}
	var mentions []mention
	seen, inPlugin := map[string]bool{}, map[string]int{}
	search := func(file *source.File, start int, parse func() *markdown.Doc) {
		for _, unknown := range neighbour.Unknowns(s.Folder, file.Text, start, parse) {
			if name := unknown.Of(file.Text); !seen[name] {
				seen[name], mentions = true, append(mentions, mention{unknown, file})
				inPlugin[unknown.Plugin]++
			}
		}
	}
	search(s.File, s.BodyStart(), s.Markdown)
	for _, name := range s.References(reference.Options{}).Reached {
		if !reference.IsChecked(name) {
			continue
		}
		if file, err := s.Folder.Read(name); err == nil {
			search(file, 0, sync.OnceValue(func() *markdown.Doc {
				doc, _ := markdown.Parse(file.Text, 0) // past a limit it is empty
				return doc
			}))
		}
	}
	isForeign := func(m mention) bool { return m.Nearest == "" && m.Plugin == "" }
	all := len(mentions)
	mentions = slices.DeleteFunc(mentions, isForeign) // they may be installed from elsewhere
	isGuide := all-len(mentions) >= foreignSkills
	for _, m := range mentions {
		d := analysis.Diagnostic{
			File: m.file, Span: m.Span,
			Message: "there is no skill named " + quote(m.Of(m.file.Text)) + " in this repository, so the model cannot use it" + repeats(m.Count),
			Help:    "Correct the name, or remove the mention.",
		}
		switch {
		case isGuide && m.Plugin == "":
			continue
		case m.Nearest != "":
			d.Help = "Did you mean " + quote(m.Nearest) + "?"
			if m.IsGuess && m.Plugin == "" {
				d.Severity = Info
				d.Message = "there is no skill named " + quote(m.Of(m.file.Text)) + " in this repository, so the model can use it only if it comes from elsewhere" + repeats(m.Count)
			}
		case inPlugin[m.Plugin] > 2:
			continue // so many are those of another plugin with the same name
		}
		p.Report(d)
	}
}
