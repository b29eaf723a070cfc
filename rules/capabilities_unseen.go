package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var capabilitiesUnseen = Rule{
	ID:       "capabilities-unseen",
	Summary:  "The runtime misses the block, or takes an example for it.",
	Severity: Error,
	FixDoc:   "Respells the fence, or moves the real block above the example. Unsafe when the block names a file that is not there, or would switch a legacy entry off.",
	Doc: "The runtime does not parse Markdown. It takes the first line that is exactly three backticks and `skill-capabilities`, even inside another fence or a comment, " +
		"and misses tildes, indentation and longer fences.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkUnseen, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: strings.ReplaceAll(exampleHost, "```", "~~~"), Good: exampleHost,
	}},
}

func checkUnseen(p *analysis.Pass) {
	s, c, text := p.Skill, p.Skill.Capabilities(), p.Skill.File.Text
	if c.Block != nil && c.Block.Unseen != "" {
		p.Report(analysis.Diagnostic{
			Span: c.Block.Opening.Span, Fix: func() *source.Fix { return respellBlock(p) },
			Message: runtime + " will not find this block or its workflows, because " + c.Block.Unseen,
			Help:    "Open it with exactly " + capability.Opening + " and close it with " + capability.Closing + ", both at the start of a line.",
		})
	}
	if len(c.Blocks) == 0 {
		return
	}
	found, ok := capability.Search(text, s.BodyStart())
	for _, block := range c.Blocks {
		if !ok || !block.Example || block.Opening.Start != found.Opening.Start {
			continue
		}
		d := analysis.Diagnostic{
			Span:    block.Opening.Span,
			Message: runtime + " will take this example or commented-out block for the real one, because it comes first",
			Help:    "Put the real block above it, or indent this one by a space.",
		}
		if c.Block != nil || len(c.Legacy) > 0 {
			d.Fix = migrationFix(p, "Put the real block above the example")
		}
		p.Report(d)
	}
}

// respellBlock switches on what the block declares. That is safe only if it switches no legacy entry off,
// and if the files are there, since otherwise the block may be an example.
func respellBlock(p *analysis.Pass) *source.Fix {
	edits, ok := p.Skill.Capabilities().Block.Respell(p.Skill.File.Text)
	edited, err := p.Skill.WithEdits(edits...)
	if !ok || err != nil {
		return nil
	}
	if c := edited.Capabilities(); c.YAML == nil || c.Block.Unseen != "" {
		return nil
	}
	fix := p.Edit("Spell the fence as the runtime expects", edits...)
	fix.Unsafe = len(migration.LeftOutOfBlock(edited, p.Target.Host, capability.Workflows))+len(migration.LeftOutOfBlock(edited, p.Target.Host, capability.Scripts)) > 0
	for _, entry := range slices.Concat(entries(p), p.Skill.Capabilities().Entries(capability.Scripts)) {
		_, exists := p.Target.Host.IntendedFile(p.Skill, entry.Path)
		fix.Unsafe = fix.Unsafe || !exists
	}
	return fix
}
