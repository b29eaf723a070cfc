package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

const exampleReference = "-- trip/references/fares.md --\n# Fares\n"

func references(p *analysis.Pass) reference.Result {
	return p.Skill.References(reference.Options{NeedPath: p.Target.NeedsReferencePaths()})
}

// written returns a mention's path as its author wrote it.
func written(m reference.Mention) string { return m.Span.Of(m.File.Text) }

// folderVariable returns the target's variable that has word in its name, or "".
func folderVariable(p *analysis.Pass, word string) string {
	for _, variable := range p.Target.Variables.All() {
		if strings.Contains(strings.ToUpper(variable), word) {
			return variable
		}
	}
	return ""
}

// pluginRoot returns the root of the plugin that ships the skill to the target.
func pluginRoot(p *analysis.Pass) (string, bool) {
	shipment := p.Target.Plugins.Ship(p.Skill.Folder)
	return shipment.Root, shipment.Status >= plugin.ManifestFault
}
