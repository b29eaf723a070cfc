package rules

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var workflowExtension = Rule{
	ID:       "workflow-extension",
	Summary:  "A workflow's file does not end as its runtime expects.",
	Severity: Warning,
	Doc: "GemiHub reads any declared file as YAML, but its guide asks for these two extensions, and any other stays in the tool's ID. " +
		"From edition 2 it is an error to give Obsidian a YAML file, or GemiHub Desktop anything else: neither loads it.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkExtensions, Example: analysis.Example{
		Beside: file("trip/workflows/book.txt", "nodes:\n"+exampleNode),
		Bad:    strings.Replace(exampleHost, ".yaml", ".txt", 1), Good: exampleHost + exampleWorkflow,
	}},
}

func checkExtensions(p *analysis.Pass) {
	host := p.Target.Host
	for _, entry := range entries(p) {
		if _, ok := host.Resolve(p.Skill, entry.Path); !ok {
			continue
		}
		if remark, refused := host.Refusal(entry.Path); refused {
			p.Report(analysis.Diagnostic{Span: pathSpan(entry), Severity: Error, Edition: 2, Message: remark.Problem, Help: remark.Advice})
		} else if host.IDKeepsOtherExtensions && host.Stem(entry.Path) == path.Base(entry.Path) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: runtime + " expects a workflow's file to end in lower-case .yaml or .yml, and will offer this one to the model as " + quote(host.ID(p.Skill, entry)),
				Help:    "Rename the file, and this path, to end in .yaml.",
			})
		}
	}
}
