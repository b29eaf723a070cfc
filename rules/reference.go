package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const exampleReference = "-- trip/references/fares.md --\n# Fares\n"

var referenceRules = []Rule{{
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
}, {
	ID:       "reference-unlinked",
	Summary:  "Nothing points at a document under references/.",
	Severity: Warning,
	Doc: "The model reads a reference only if the body, or a document that it leads to, mentions it. " +
		"Naming the folder with its slash, or a glob, is enough, except on gemihub and obsidian, which need the path.",
	Engine: analysis.Rule{Check: checkUnlinkedReferences, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleReference, Good: withBody("For prices, read references/fares.md.") + exampleReference,
	}},
}, {
	ID:       "reference-outside",
	Summary:  "A path works only where the skill is now.",
	Severity: Info,
	Doc:      "A bundled file is reached by a path from the author's own machine, or a link leaves the skill's folder. Both break when the skill is installed elsewhere.",
	Engine: analysis.Rule{Check: checkOutsideReferences, Example: analysis.Example{
		Beside: file("trip/scripts/fares.sh", ""),
		Bad:    withBody("Run `/Users/ada/skills/trip/scripts/fares.sh`."), Good: withBody("Run `scripts/fares.sh`."),
	}},
}}

func references(p *analysis.Pass) reference.Result {
	return p.Skill.References(reference.Options{NeedPath: p.Target.Has.All(profile.NeedsPaths)})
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

func checkUnlinkedReferences(p *analysis.Pass) {
	for _, name := range references(p).Unlinked {
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			file = &source.File{Path: name}
		}
		p.Report(analysis.Diagnostic{
			File: file, Span: firstLine(file), Subject: name,
			Message: "nothing in SKILL.md points to this file by its path, so the model will not know to read it",
			Help:    "Mention " + quote(name) + " in SKILL.md and say when to read it, or delete the file.",
		})
	}
}

func checkOutsideReferences(p *analysis.Pass) {
	for _, outside := range references(p).Outside {
		d := analysis.Diagnostic{
			File: outside.File, Span: outside.Span,
			Message: "this link leaves the skill's folder, so it will break when the skill is installed on its own",
			Help:    "Copy the file into the skill, or link to it by its web address.",
		}
		if outside.Bundled != "" {
			d.Message = "this path to one of the skill's own files will break when the skill is installed anywhere else"
			d.Help = "Write " + quote(outside.Bundled) + ", from the skill's folder."
		}
		d.Message += repeats(outside.Count)
		p.Report(d)
	}
}
