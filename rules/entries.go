package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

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

func migrationFix(p *analysis.Pass, title string) func() *source.Fix {
	return func() *source.Fix { return migration.Make(p.Skill, p.Target, migration.Options{}).Fix(p.Skill, title) }
}
