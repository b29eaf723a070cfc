package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var capabilitiesSyntax = Rule{
	ID:       "capabilities-syntax",
	Summary:  "The runtime drops the block, the list or one of its entries.",
	Severity: Error,
	Doc:      "The block must be valid YAML with a `workflows` list, and each entry needs a `path`. Anything else is dropped without a message.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkBlockSyntax, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries("  - workflows/book.yaml\n"), Good: exampleHost,
	}},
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
