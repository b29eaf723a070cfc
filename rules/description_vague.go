package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
)

var descriptionVague = Rule{
	ID:       "description-vague",
	Summary:  "A model could not tell which requests fit the description.",
	Severity: Warning,
	Doc: "The description is a placeholder, the name again, or a topic padded with words that fit any skill. Length is not the test: \"Resize a PNG.\" is concrete. " +
		"English, Japanese and Chinese are judged; in other languages only a placeholder or the repeated name is reported.",
	Engine: analysis.Rule{Check: checkVague, Example: analysis.Example{
		Bad: withDescription("Helpful travel tools."), Good: withHeader(exampleName + exampleDescription),
	}},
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
