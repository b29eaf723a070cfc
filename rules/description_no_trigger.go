package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var descriptionNoTrigger = Rule{
	ID:       "description-no-trigger",
	Summary:  "The description says what the skill does, but never when to use it.",
	Severity: Warning,
	Doc: "A model picks a skill more surely when the description names the situation or the request. Any wording counts, and so does `when_to_use`. " +
		"It is only info for a detailed description, and silent for one that names so many things that a model can match requests to it anyway. " +
		"The rule is silent for a skill with `disable-model-invocation`, and in languages other than English, Japanese and Chinese.",
	Engine: analysis.Rule{Check: checkTrigger, Example: analysis.Example{
		Bad:  withDescription("Finds ferry times and reserves cabins."),
		Good: withDescription("Finds ferry times and reserves cabins. Use when the user plans a trip."),
	}},
}

func checkTrigger(p *analysis.Pass) {
	verdict := judge(p)
	if verdict.Kind != description.NoTrigger || p.View.Manual {
		return
	}
	d := analysis.Diagnostic{
		Span: p.Place("description"), Subject: "description", NewlyCaught: !verdict.Evident || !p.Skill.Header.Root().Get("description").Is(yamldoc.String),
		Message: "the description says what the skill does but not when to use it, so the model may pass it over",
		Help:    `Add the requests or situations that call for it, such as "Use when the user asks to …".`,
	}
	if verdict.Detailed {
		d.Severity = Info
	}
	p.Report(d)
}
