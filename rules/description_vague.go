package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var descriptionVague = Rule{
	ID:       "description-vague",
	Summary:  "A model could not tell which requests fit the description.",
	Severity: Warning,
	Doc: "Too little is left once the trigger phrase, the name, template slots and words that fit any skill are taken away. " +
		"Length is not the test: \"Resize a PNG.\" is concrete, and \"Use for every request, whatever the user asks\" is not. " +
		"Words that vague descriptions favour, a sales pitch, the name pasted in, a sentence that breaks off, and a \"Use when\" with nothing after it count against a text. A close call is only info, and so is a text that only says what the file is, such as a fixture. " +
		"English, Japanese and Chinese are judged in full. In other languages a placeholder or the repeated name is reported, and as info a short text that is mostly filler.",
	Engine: analysis.Rule{Check: checkVague, Example: analysis.Example{
		Bad: withDescription("Helpful travel tools."), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkVague(p *analysis.Pass) {
	verdict := judge(p)
	if !verdict.Vague() || p.View.IsTemplate || p.View.Manual && verdict.Kind != description.Placeholder {
		return
	}
	if scan.Mask(p.Description()) != p.Description() {
		return // it holds a credential, whose pieces the message would quote, and no mask would know
	}
	if verdict.Kind == description.Placeholder && body.SaysRetired(verdict.Words[0]) {
		return // a banner in brackets is no slot
	}
	words := quoteAll(verdict.Words)
	var problem string
	switch {
	case verdict.Kind == description.Placeholder && verdict.Evident:
		problem = "the description is a placeholder, " + words
	case verdict.Kind == description.Placeholder:
		problem = "the description holds a placeholder, " + words
	case verdict.Kind == description.RepeatsName:
		problem = "the description only repeats the name, " + words
	case verdict.Kind == description.Origin:
		problem = "the description says what the file is, " + words + ", and names no task"
	case verdict.Kind == description.Talk:
		problem = "the description is more padding than subject"
	case len(verdict.Left) == 0:
		problem = "the description adds nothing to the name"
	default:
		problem = "the description adds only " + quoteAll(verdict.Left) + " to the name"
	}
	if (verdict.Kind == description.Filler || verdict.Kind == description.Talk) && words != "" {
		problem += " (" + words + " would fit any skill)"
	}
	d := analysis.Diagnostic{
		Span: p.Place("description"), Subject: "description", NewlyCaught: !verdict.Evident || !p.Skill.Header.Root().Get("description").Is(yamldoc.String),
		Message: problem + ", so the model cannot tell which requests it is for", Help: profile.HelpDescribe,
	}
	if verdict.Doubtful {
		d.Severity, d.Message = Info, problem+", so the model may not tell which requests it is for"
	}
	p.Report(d)
}
