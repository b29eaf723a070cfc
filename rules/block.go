package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var blockRules = []Rule{{
	ID:       "legacy-workflows",
	Summary:  "The frontmatter still declares workflows or scripts.",
	Severity: Warning,
	FixDoc:   "Does what `skillcheck migrate --write` does.",
	Doc:      "The runtime reads such a list only as a fallback, and drops it as soon as the body has a `skill-capabilities` block. The list seldom names the workflows' inputs, so the model has to guess them.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkLegacy, Example: analysis.Example{
		Beside: exampleWorkflow, Good: exampleHost,
		Bad: file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"workflows:\n"+exampleEntry+"---\n\n"+exampleHostBody+"\n"),
	}},
}, {
	ID:       "capabilities-syntax",
	Summary:  "The runtime drops the block, the list or one of its entries.",
	Severity: Error,
	Doc:      "The block must be valid YAML with a `workflows` list, and each entry needs a `path`. Anything else is dropped without a message.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkBlockSyntax, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries("  - workflows/book.yaml\n"), Good: exampleHost,
	}},
}, {
	ID:       "capabilities-unseen",
	Summary:  "The runtime misses the block, or takes an example for it.",
	Severity: Error,
	FixDoc:   "Respells the fence, or moves the real block above the example. Unsafe when the block names a file that is not there, or would switch a legacy entry off.",
	Doc: "The runtime does not parse Markdown. It takes the first line that is exactly three backticks and `skill-capabilities`, even inside another fence or a comment, " +
		"and misses tildes, indentation and longer fences.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkUnseen, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: strings.ReplaceAll(exampleHost, "```", "~~~"), Good: exampleHost,
	}},
}, {
	ID:       "capabilities-duplicate",
	Summary:  "A second block, or a legacy list beside a block, is ignored.",
	Severity: Warning,
	FixDoc:   "Removes a legacy list whose paths are all in the block. Unsafe when the list has a description that the block lacks.",
	Doc:      "Only the first block counts, and nothing is merged into it. An edit to the other one has no effect.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkDuplicates, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: exampleHost + "\n" + exampleBlock, Good: exampleHost,
	}},
}}

func migrationFix(p *analysis.Pass, title string) func() *source.Fix {
	return func() *source.Fix { return migration.Make(p.Skill, p.Target, migration.Options{}).Fix(p.Skill, title) }
}

func checkLegacy(p *analysis.Pass) {
	if c := p.Skill.Capabilities(); len(c.Legacy) > 0 && (c.YAML == nil || c.Block.Unseen != "") {
		key := c.Legacy[0].Key
		p.Report(analysis.Diagnostic{
			Span:    key.Span,
			Message: "listing " + key.Text + " in the frontmatter is the old way: " + runtime + " will ignore this list as soon as the body has a skill-capabilities block",
			Help:    "Run skillcheck migrate --write to move the list into a skill-capabilities block and work out the inputs.",
			Fix:     migrationFix(p, "Move the list into a skill-capabilities block"),
		})
	}
}

func checkBlockSyntax(p *analysis.Pass) {
	s, c := p.Skill, p.Skill.Capabilities()
	const dropped = runtime + " will ignore the skill-capabilities block, because "
	if c.Block == nil {
		checkLegacyShape(p)
		return
	}
	if !c.Block.Closed {
		return
	}
	doc, err := s.YAML(c.Block.Content, p.Target.Host.RepairsBullets)
	switch {
	case err != nil && (err.Limit != nil || c.Block.Unseen != ""):
	case err != nil:
		p.Report(analysis.Diagnostic{Span: err.Span, Message: dropped + "it is not valid YAML: " + err.Problem, Help: err.Advice})
	case !doc.Root.Is(yamldoc.Map):
		p.Report(analysis.Diagnostic{Span: c.Block.Opening.Span, Message: dropped + `it is not made of "key: value" lines`, Help: `Start it with "workflows:", and list the entries under that.`})
	default:
		for _, pair := range doc.Root.Pairs {
			if d, odd := oddIndent(pair); odd {
				p.Report(d)
				return
			}
		}
		checkLists(p, doc.Root)
	}
}

// checkLegacyShape passes over a key that has no path anywhere in it, which belongs to some other system.
func checkLegacyShape(p *analysis.Pass) {
	root := p.Skill.Header.Root()
	ours := len(p.Skill.Capabilities().Legacy) > 0
	root.Get(capability.Workflows).Walk(func(node *yamldoc.Node) bool {
		ours = ours || node.Text == "path" || strings.HasPrefix(node.Text, capability.Workflows+"/")
		return !ours
	})
	if ours {
		checkLists(p, root)
	}
}

func checkLists(p *analysis.Pass, root *yamldoc.Node) {
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		isList := key == capability.Workflows || key == capability.Scripts && p.Target.Host.RunsScripts
		switch {
		case root != p.Skill.Header.Root() && key != capability.Workflows && root.Get(capability.Workflows) == nil &&
			(key == "path" || strings.EqualFold(strings.TrimSuffix(key, "s"), "workflow")):
			p.Report(analysis.Diagnostic{
				Span:    pair.Key.Span,
				Message: runtime + " will find no workflows in the block, because it has " + quote(key) + ` and no "workflows"`,
				Help:    `Start it with "workflows:", and list the entries under that.`,
			})
		case !isList || pair.Value.Kind == yamldoc.Null:
		case pair.Value.Kind != yamldoc.List:
			p.Report(analysis.Diagnostic{
				Span:    pair.Key.Span,
				Message: runtime + " will ignore " + key + ", because it holds " + pair.Value.Kind.String() + " and not a list",
				Help:    `Start each entry with "- path: ".`,
			})
		default:
			for _, item := range pair.Value.Items {
				if !item.Get("path").Is(yamldoc.String) {
					p.Report(analysis.Diagnostic{
						Span:    item.Span,
						Message: runtime + ` will skip this entry, because it does not give a file after "path:"`,
						Help:    `Write it as "- path: ` + key + `/…", with its description on the next line.`,
					})
				}
			}
		}
	}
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

func checkDuplicates(p *analysis.Pass) {
	c := p.Skill.Capabilities()
	if c.Block == nil || c.Block.Unseen != "" {
		return
	}
	for _, block := range c.Blocks {
		if !block.Example && block != *c.Block && !isIndentedCode(p.Skill, block) {
			p.Report(analysis.Diagnostic{
				Span:    block.Opening.Span,
				Message: runtime + " will read only one skill-capabilities block, and ignore this one",
				Help:    "Move its entries into the other block, and delete it.",
			})
		}
	}
	if c.YAML == nil {
		return
	}
	for _, list := range c.Legacy {
		d := analysis.Diagnostic{
			Span:    list.Key.Span,
			Message: runtime + " will ignore this " + list.Key.Text + " list, because the body has a skill-capabilities block",
			Help:    "Run skillcheck migrate --write to remove it.",
			Fix:     migrationFix(p, "Remove the ignored list"),
		}
		if remove := d.Fix; listHoldsProse(p) {
			d.Help = "Copy any description that you want to keep into the block, then run skillcheck migrate --write to remove the list."
			d.Fix = func() *source.Fix { return analysis.Unsafe(remove()) }
		}
		var paths []string
		for _, entry := range migration.LeftOutOfBlock(p.Skill, p.Target.Host, list.Key.Text) {
			paths = append(paths, entry.Path)
		}
		if len(paths) > 0 {
			d.Message += ", so the model is never offered " + quoteAll(paths)
			d.Help = "Delete the list, or run skillcheck migrate --write --add-undeclared to move those entries into the block."
		}
		p.Report(d)
	}
}

// listHoldsProse reports whether a legacy entry has a description that no entry of the block has.
func listHoldsProse(p *analysis.Pass) bool {
	for _, key := range []string{capability.Workflows, capability.Scripts} {
		kept := map[string]bool{"": true}
		for _, entry := range p.Skill.Capabilities().Entries(key) {
			kept[source.OneLine(entry.Description())] = true
		}
		for _, entry := range capability.Entries(p.Skill.Header.Root(), key) {
			if !kept[source.OneLine(entry.Description())] {
				return true
			}
		}
	}
	return false
}

// isIndentedCode reports whether Markdown shows the block's fence as text, which makes it an example.
func isIndentedCode(s *skill.Skill, block capability.Block) bool {
	indent := source.Indent(block.Opening.Of(s.File.Text))
	return indent > 0 && s.Markdown().FenceAt(block.Opening.Start+indent) == nil
}
