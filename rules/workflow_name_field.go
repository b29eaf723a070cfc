package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var workflowNameField = Rule{
	ID:       "workflow-name-field",
	Summary:  "An entry has a name.",
	Severity: Warning,
	FixDoc:   "Removes it. Unsafe when it is not the file's stem, since on GemiHub that renames the tool.",
	Doc:      "GemiHub's guide says that the ID comes from the file's name, but a `name` replaces it. A name equal to the file's stem does nothing. Any other is the tool's ID, and is info. Obsidian ignores the key.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkEntryNames, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + "    name: book\n" + exampleInputs), Good: exampleHost,
	}},
}

func checkEntryNames(p *analysis.Pass) {
	host := p.Target.Host
	for _, entry := range entries(p) {
		pair, named := entry.YAML.Pair("name")
		if !named {
			continue
		}
		id, plainID := host.ID(p.Skill, entry), host.ID(p.Skill, capability.Entry{Path: entry.Path})
		d := analysis.Diagnostic{
			Span: pair.Span(), Help: "Remove it.",
			Message: "this name does nothing: with or without it, the model knows the workflow as " + quote(id),
		}
		var fix *source.Fix
		if edit, ok := listEditor(p).RemoveKey(entry, "name"); ok {
			fix = p.Edit("Remove the name", edit)
			fix.Unsafe = entry.Name() != host.Stem(entry.Path)
		}
		if id != plainID {
			d.Severity, d.Message = Info, "the model knows the workflow by this name, and not by its file's"
			d.Help = "With it the ID is " + quote(id) + ", and without it " + quote(plainID) + ". Keep the name if the body or a user relies on the present ID."
		}
		d.Fix = analysis.Now(fix)
		p.Report(d)
	}
}
