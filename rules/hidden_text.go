package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var hiddenText = Rule{
	ID:       "hidden-text",
	Summary:  "Characters that a reviewer cannot see and a model can.",
	Severity: Error,
	FixDoc:   "Unsafe: deletes the characters.",
	Doc: "Tag characters, direction overrides and runs of zero-width characters can carry instructions past a review. " +
		"Emoji, scripts that need joiners, and the characters that a bundled script lists in a pattern's `[ ]` are not reported. " +
		"References, workflows and all other files that the body leads to are read too. " +
		"Only the configuration or a flag can switch this rule off; an ignore comment cannot.",
	Engine: analysis.Rule{Unignorable: true, SameOnEveryTarget: true, Check: checkHiddenText, Example: analysis.Example{
		Bad: withBody("Book the room.\U000E0070\U000E0061\U000E0079"), Good: withBody("Book the room."),
	}},
}

// longestList is the size in bytes of eight zero-width characters, which are too few to spell an order.
const longestList = 8 * len("\u200b")

func checkHiddenText(p *analysis.Pass) {
	for _, file := range p.Skill.Texts() {
		runs, isScript := scan.HiddenText(file.Text), bundle.KindOf(file.Path).Is(bundle.Script)
		// Code that strips such characters has to list them.
		runs = slices.DeleteFunc(runs, func(run scan.Hidden) bool {
			return isScript && run.IsZeroWidth() && run.End-run.Start <= longestList || (isScript || run.IsZeroWidth()) && run.InCharacterClass(file.Text)
		})
		if len(runs) == 0 {
			continue
		}
		edits := make([]source.Edit, len(runs))
		for i, run := range runs {
			edits[i].Span = run.Span
		}
		message := "there are " + runs[0].Kind + " here, which a reviewer cannot see and the model will read"
		if runs[0].Decoded != "" {
			message += "; they spell " + quote(runs[0].Decoded)
		}
		help := "Delete them. If you did not put them there, distrust the rest of the skill too."
		if isScript {
			help += ` If the code needs them, write each as an escape, such as \u202e.`
		}
		p.Report(analysis.Diagnostic{
			File: file, Span: runs[0].Span, Size: len(runs),
			Message: message + repeats(len(runs)),
			Help:    help,
			Fix:     analysis.Now(&source.Fix{Title: "Delete the hidden characters", File: file, Unsafe: true, Edits: edits}),
		})
	}
}
