package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceMissing = Rule{
	ID:       "reference-missing",
	Summary:  "A link or path points at a file that is not there.",
	Severity: Error,
	FixDoc:   "Gives the path the letter case of the file.",
	Doc: "A Markdown link to no file is an error. A path in text or a command is a warning, and only when it is plainly meant as a bundled file, " +
		"as under `references/` or `$SKILL_DIR`. Examples, outputs and the user's own files are not references. Letter case counts on every file system.",
	Engine: analysis.Rule{Check: checkMissingReferences, Example: analysis.Example{
		Bad:  withBody("See [fares](references/Fares.md).") + exampleReference,
		Good: withBody("See [fares](references/fares.md).") + exampleReference,
	}},
}

func checkMissingReferences(p *analysis.Pass) {
	block := p.Skill.Capabilities().Block
	for _, missing := range references(p).Missing {
		if p.Skill.Folder.HasUnlisted() {
			return // the file may well be in there, and the run names the folder
		}
		if missing.File == p.Skill.File && block != nil && block.Content.Contains(missing.Span.Start) {
			continue // workflow-missing has it
		}
		d := analysis.Diagnostic{
			File: missing.File, Span: missing.Span, Subject: missing.Path,
			Message: "there is no " + quote(missing.Path) + " in the skill, so the model will fail to open it",
			Help:    "Add the file, or correct or remove the path.",
		}
		if !missing.Link {
			d.Severity = Warning
		}
		if missing.Actual != "" {
			d.Message = quote(missing.Path) + " is spelt " + quote(missing.Actual) + " on disk, so it will not open on Linux, where capital letters matter"
			d.Help = "Write the name exactly as it is on disk."
		} else if missing.Elsewhere != "" {
			d.Help = "Did you mean " + quote(missing.Elsewhere) + "?"
		}
		if missing.Replacement != "" {
			var edits []source.Edit
			for _, span := range missing.Alike {
				edits = append(edits, source.Edit{Span: span, Text: missing.Replacement})
			}
			d.Fix = analysis.Now(&source.Fix{Title: "Use the file's letter case", File: missing.File, Edits: edits})
		}
		d.Message += repeats(missing.Count)
		p.Report(d)
	}
}
