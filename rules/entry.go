package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var entryRules = []Rule{{
	ID:       "workflow-name-field",
	Summary:  "An entry has a name.",
	Severity: Warning,
	FixDoc:   "Removes it. Unsafe when it is not the file's stem, since on GemiHub that renames the tool.",
	Doc:      "GemiHub's guide says that the ID comes from the file's name, but a `name` replaces it. A name equal to the file's stem does nothing. Any other is the tool's ID, and is info. Obsidian ignores the key.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkEntryNames, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + "    name: book\n" + exampleInputs), Good: exampleHost,
	}},
}, {
	ID:       "workflow-id-collision",
	Summary:  "Two entries give one tool ID.",
	Severity: Error,
	Doc:      "The ID is made from the file's name without its folder or extension. Both entries are listed, and every call reaches the first.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkIDs, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + exampleInputs + exampleEntry + exampleInputs), Good: exampleHost,
	}},
}, {
	ID:       "workflow-description-missing",
	Summary:  "An entry has no description.",
	Severity: Warning,
	Doc:      "The model is then shown only the path, and has to guess when to run the workflow.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkEntryDescriptions, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries("  - path: workflows/book.yaml\n" + exampleInputs), Good: exampleHost,
	}},
}}

func entries(p *analysis.Pass) []capability.Entry {
	return p.Skill.Capabilities().Entries(capability.Workflows)
}

func pathSpan(entry capability.Entry) source.Span { return entry.YAML.Get("path").Span }

// listEditor edits the document that holds the entries in force.
func listEditor(p *analysis.Pass) capability.Editor {
	if doc := p.Skill.Capabilities().YAML; doc != nil {
		return capability.Editor{Text: p.Skill.File.Text, Doc: doc}
	}
	return capability.Editor{Text: p.Skill.File.Text, Doc: p.Skill.Header.YAML}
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

func checkIDs(p *analysis.Pass) {
	first := map[string]string{}
	for _, entry := range entries(p) {
		id := p.Target.Host.ID(p.Skill, entry)
		if earlier, taken := first[id]; taken {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this entry and the earlier " + quote(earlier) + " both have the ID " + quote(id) + ", so the model can run only the earlier one",
				Help:    "Rename one of the files, or remove the repeated entry.",
			})
		} else {
			first[id] = entry.Path
		}
	}
}

func checkEntryDescriptions(p *analysis.Pass) {
	for _, entry := range entries(p) {
		if source.IsBlank(entry.Description()) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this workflow has no description, so the model will have only its path to tell when to run it",
				Help:    `Add "description:" under the path, saying what it does.`,
			})
		}
	}
}
