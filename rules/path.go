package rules

import (
	"path"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var pathRules = []Rule{{
	ID:       "workflow-undeclared",
	Summary:  "No entry names a workflow file, so the model is never offered it.",
	Severity: Error,
	FixDoc:   "Unsafe: declares the file, which switches the workflow on.",
	Doc: "The runtime does not scan `workflows/`. Older versions of GemiHub did, so a legacy skill may hold files that once worked. " +
		"A file that a declared workflow calls is not reported, nor are CI templates and notes.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkUndeclared, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleWorkflow, Good: exampleHost + exampleWorkflow,
	}},
}, {
	ID:       "workflow-missing",
	Summary:  "An entry's path leads to no file.",
	Severity: Error,
	FixDoc:   "Removes `./`, turns backslashes into slashes, and mends letter case, if that finds the file. Unsafe when it adds a folder or an extension.",
	Doc:      "The runtime splits the path at each `/` and matches the parts from the skill's folder, so `./`, `../` and backslashes do not work. The workflow is still offered to the model, and fails when it is called.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkEntryPaths, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: strings.Replace(exampleHost, "path: ", "path: ./", 1), Good: exampleHost,
	}},
}, {
	ID:       "workflow-extension",
	Summary:  "A GemiHub workflow's file is not .yaml or .yml.",
	Severity: Warning,
	Doc:      "GemiHub reads any declared file as YAML, but its guide asks for these two extensions, and any other stays in the tool's ID.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkExtensions, Example: analysis.Example{
		Beside: file("trip/workflows/book.txt", "nodes:\n"+exampleNode),
		Bad:    strings.Replace(exampleHost, ".yaml", ".txt", 1), Good: exampleHost + exampleWorkflow,
	}},
}}

func checkUndeclared(p *analysis.Pass) {
	if p.Skill.Capabilities().YAML == nil && hasMisspelt(p, capability.Workflows) {
		return
	}
	for _, name := range p.Target.Host.Undeclared(p.Skill) {
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			continue
		}
		p.Report(analysis.Diagnostic{
			File: file, Span: firstLine(file), Subject: name,
			Message: "SKILL.md does not declare this workflow, so " + runtime + " will never offer it to the model",
			Help:    "Declare it with skillcheck migrate --write --add-undeclared, or delete the file.",
			Fix: func() *source.Fix {
				return analysis.Unsafe(migration.Make(p.Skill, p.Target, migration.Options{Add: []string{name}}).Fix(p.Skill, "Declare "+name))
			},
		})
	}
}

func checkEntryPaths(p *analysis.Pass) {
	const mostComparisons = 10_000
	host := p.Target.Host
	all := entries(p)
	workflows := len(all)
	if host.RunsScripts {
		all = append(all, p.Skill.Capabilities().Entries(capability.Scripts)...)
	}
	undeclared := sync.OnceValue(func() []string { return host.Undeclared(p.Skill) })
	for i, entry := range all {
		d := analysis.Diagnostic{
			Span:    pathSpan(entry),
			Message: runtime + " will find no file at " + quote(entry.Path) + ", so every call of it will fail",
			Help:    "Add the file, or correct or remove the entry. The path starts at the skill's folder.",
		}
		_, resolves := host.Resolve(p.Skill, entry.Path)
		meant, exists := host.IntendedFile(p.Skill, entry.Path)
		switch {
		case resolves && (i < workflows || strings.HasPrefix(entry.Path, capability.Scripts+"/")):
			continue
		case resolves:
			d.Message, d.Help = runtime+" will run scripts only from the scripts folder", "Move the file into scripts/."
		case exists:
			d.Help = "Write the path exactly as " + quote(meant) + "."
			d.Fix = analysis.Now(respellPath(p, entry, meant))
		case i < workflows && len(undeclared())*workflows <= mostComparisons:
			if near, ok := suggest.Likely(entry.Path, undeclared()); ok {
				d.Help = "Did you mean " + quote(near) + "?"
			}
		}
		p.Report(d)
	}
}

// respellPath is safe when only the spelling changes. A guessed folder or extension needs asking for.
func respellPath(p *analysis.Pass, entry capability.Entry, meant string) *source.Fix {
	value := entry.YAML.Get("path")
	if value.Style == yamldoc.Alias || value.Style == yamldoc.Block {
		return nil
	}
	clean := capability.CleanPath(entry.Path)
	written := yamldoc.Quote(meant)
	if value.Style == yamldoc.Plain && yamldoc.FlowList([]string{meant}) == "["+meant+"]" {
		written = meant
	} else if mark := p.Skill.File.Text[value.Start : value.Start+1]; mark == "'" && !strings.Contains(meant, mark) {
		written = mark + meant + mark
	}
	fix := p.Edit("Write the path as "+meant, source.Edit{Span: value.Span, Text: written})
	fix.Unsafe = !strings.EqualFold(clean, meant)
	return fix
}

func checkExtensions(p *analysis.Pass) {
	host := p.Target.Host
	for _, entry := range entries(p) {
		if _, ok := host.Resolve(p.Skill, entry.Path); ok && host.WantsYAML && host.Stem(entry.Path) == path.Base(entry.Path) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: runtime + " expects a workflow's file to end in lower-case .yaml or .yml, and will offer this one to the model as " + quote(host.ID(p.Skill, entry)),
				Help:    "Rename the file, and this path, to end in .yaml.",
			})
		}
	}
}
