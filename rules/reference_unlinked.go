package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceUnlinked = Rule{
	ID:       "reference-unlinked",
	Summary:  "Nothing points at a document under references/.",
	Severity: Warning,
	Doc: "The model reads a reference only if the body, or a document that it leads to, mentions it. " +
		"Naming the folder with its slash, or a glob, is enough, except on gemihub and obsidian, which need the path.",
	Engine: analysis.Rule{Check: checkUnlinkedReferences, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleReference, Good: withBody("For prices, read references/fares.md.") + exampleReference,
	}},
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
