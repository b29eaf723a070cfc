package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const helpDescribe = `Say what the skill does and when to use it, such as "Compares train fares. Use when the user plans a rail trip."`

var descriptionRules = []Rule{{
	ID:       "description-missing",
	Summary:  "The skill has no description.",
	Severity: Error,
	Doc:      "The description is all that the model sees when it chooses a skill. Some runtimes reject a skill without one, and the rest list it with nothing to go by.",
	Engine: analysis.Rule{Check: checkDescriptionPresent, Example: analysis.Example{
		Bad: withHeader(exampleName), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "description-vague",
	Summary:  "A model could not tell which requests fit the description.",
	Severity: Warning,
	Doc: "The description is a placeholder, the name again, or a topic padded with words that fit any skill. Length is not the test: \"Resize a PNG.\" is concrete. " +
		"English, Japanese and Chinese are judged; in other languages only a placeholder or the repeated name is reported.",
	Engine: analysis.Rule{Check: checkVague, Example: analysis.Example{
		Bad: withDescription("Helpful travel tools."), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "description-no-trigger",
	Summary:  "The description says what the skill does, but never when to use it.",
	Severity: Warning,
	Doc: "A model picks a skill more surely when the description names the situation or the request. Any wording counts, and so does `when_to_use`. " +
		"The rule is silent for a skill with `disable-model-invocation`, and in languages other than English, Japanese and Chinese.",
	Engine: analysis.Rule{Check: checkTrigger, Example: analysis.Example{
		Bad:  withDescription("Finds ferry times and reserves cabins."),
		Good: withDescription("Finds ferry times and reserves cabins. Use when the user plans a trip."),
	}},
}, {
	ID:       "description-too-long",
	Summary:  "The description is over the runtime's limit.",
	Severity: Error,
	Doc:      "Limits count characters, not bytes. A runtime either rejects the skill or cuts the description, and what it cuts is often the part that says when to use the skill.",
	Engine: analysis.Rule{Check: checkDescriptionLength, Example: analysis.Example{
		Flags: "--target abhed",
		Bad:   withDescription("Use when the user wants a trip planned" + strings.Repeat(", to change the dates of a trip", 9) + "."),
		Good:  withHeader(exampleName + exampleDescription),
	}},
}}

func checkDescriptionPresent(p *analysis.Pass) {
	field, written := p.Skill.Field("description")
	if !p.Skill.Header.Readable() || strings.TrimSpace(field.Text+p.View.Description) != "" || !written && hasMisspelt(p, "description") {
		return
	}
	problem := "the skill has no description"
	if written {
		problem = "the description is empty"
	}
	effect := ", so the model will have little or nothing to choose it by"
	if p.View.Rejected != "" {
		effect = ", so " + runtime + " will skip the skill"
	}
	p.Report(analysis.Diagnostic{Span: p.Place("description"), Subject: "description", Message: problem + effect, Help: helpDescribe})
}

// judge takes when_to_use as part of the description.
func judge(p *analysis.Pass) description.Verdict {
	root := p.Skill.Header.Root()
	if value := root.Get("description"); p.Description() == "" || value != nil && !value.Is(yamldoc.String) && !p.Target.Has.All(profile.OnlyText) {
		return description.Verdict{}
	}
	verdict := p.Judge(p.Description())
	if when := strings.TrimSpace(root.Get("when_to_use").Display()); when != "" && verdict.Kind != description.Fine &&
		(verdict.Kind == description.NoTrigger || !p.Judge("Use when "+when).Vague() && !p.Judge(when).Vague()) {
		return description.Verdict{}
	}
	return verdict
}

func checkVague(p *analysis.Pass) {
	verdict := judge(p)
	if !verdict.Vague() || p.Skill.Manual() && verdict.Kind != description.Placeholder {
		return
	}
	words := verdict.Words
	if len(words) == 0 {
		words = []string{p.Description()}
	}
	problem := "the description is no more than a topic (" + quoteAll(words) + " does not narrow it down)"
	if len(words) > 1 {
		problem = "the description is no more than a topic (" + quoteAll(words) + " do not narrow it down)"
	}
	switch verdict.Kind {
	case description.Placeholder:
		problem = "the description is a placeholder, " + quoteAll(words)
	case description.RepeatsName:
		problem = "the description only repeats the name, " + quoteAll(words)
	}
	p.Report(analysis.Diagnostic{Span: p.Place("description"), Subject: "description", Message: problem + ", so the model cannot tell which requests it is for", Help: helpDescribe})
}

func checkTrigger(p *analysis.Pass) {
	if judge(p).Kind == description.NoTrigger && !p.Skill.Manual() {
		p.Report(analysis.Diagnostic{
			Span: p.Place("description"), Subject: "description",
			Message: "the description says what the skill does but not when to use it, so the model may pass it over",
			Help:    `Add the requests or situations that call for it, such as "Use when the user asks to …".`,
		})
	}
}

func checkDescriptionLength(p *analysis.Pass) {
	limits, what := p.Target.Limits, "the description has"
	length := utf8.RuneCountInString(p.View.Description)
	// The line end that closes a folded value counts only where it gets the skill rejected.
	if p.View.Rejected == "" {
		length = utf8.RuneCountInString(strings.TrimSpace(p.View.Description))
	}
	if when := p.Skill.Header.Root().Get("when_to_use").Display(); when != "" && limits.Cuts && p.Target.Has.All(profile.WhenToUse) {
		length, what = length+utf8.RuneCountInString(when), "the description and when_to_use have"
	}
	if limits.Description == 0 || length <= limits.Description {
		return
	}
	effect := "may refuse or cut one over"
	if limits.Cuts {
		effect = "will cut it at"
	} else if p.View.Rejected != "" {
		effect = "will reject one over"
	}
	p.Report(analysis.Diagnostic{
		Span: p.Place("description"), Subject: "description", Size: length,
		Message: fmt.Sprintf("%s %d characters, and %s %s %s", what, length, runtime, effect, thousands(limits.Description)),
		Help:    "Keep what the skill does and when to use it, and move the rest to the body.",
	})
}
