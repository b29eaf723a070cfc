package rules

import (
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var workflowMissing = Rule{
	ID:       "workflow-missing",
	Summary:  "An entry's path leads to no file.",
	Severity: Error,
	FixDoc:   "Removes `./`, turns backslashes into slashes, and mends letter case, if that finds the file. Unsafe when it adds a folder or an extension.",
	Doc:      "The runtime splits the path at each `/` and matches the parts from the skill's folder, so `./`, `../` and backslashes do not work. The workflow is still offered to the model, and fails when it is called.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkEntryPaths, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: strings.Replace(exampleHost, "path: ", "path: ./", 1), Good: exampleHost,
	}},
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
