package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

const exampleReference = "-- trip/references/fares.md --\n# Fares\n"

func references(p *analysis.Pass) reference.Result {
	return p.Skill.References(reference.Options{NeedPath: p.Target.ReferencesByPath})
}

// written returns a mention's path as its author wrote it.
func written(m reference.Mention) string { return m.Span.Of(m.File.Text) }

// folderVariable returns the variable with word in its name that every target has, or "". So one fault has one help, and makes one finding.
// With inPlugin, only the targets that get the skill through a plugin count.
func folderVariable(p *analysis.Pass, word string, inPlugin bool) string {
	for _, variable := range p.Target.Variables.All() {
		lacksIt := func(target *profile.Profile) bool {
			return !slices.Contains(target.Variables.All(), variable) && (!inPlugin || target.Plugins.Ship(p.Skill.Folder).Status >= plugin.ManifestFault)
		}
		if strings.Contains(strings.ToUpper(variable), word) && !slices.ContainsFunc(p.Targets, lacksIt) {
			return variable
		}
	}
	return ""
}

// ownPathHelp says how to write the path of a bundled file.
func ownPathHelp(p *analysis.Pass, name string, inPlugin bool) string {
	if variable := folderVariable(p, "SKILL", inPlugin); variable != "" {
		return "Write " + quote(path.Join(variable, name)) + "."
	}
	if name == "." {
		return "Say \"this skill's folder\", which the runtime tells the model."
	}
	return "Write " + quote(name) + ", from the skill's folder."
}

// pluginRoot returns the root of the plugin that ships the skill to the target.
func pluginRoot(p *analysis.Pass) (string, bool) {
	shipment := p.Target.Plugins.Ship(p.Skill.Folder)
	return shipment.Root, shipment.Status >= plugin.ManifestFault
}

// withinPlugin turns a path of the file system into one from the plugin's root, if it lies there.
func withinPlugin(p *analysis.Pass, name string) (string, bool) {
	root, _ := pluginRoot(p)
	return strings.CutPrefix("./"+name, strings.TrimSuffix("./"+root, "/.")+"/")
}

// afterSameVariable writes a path of the file system from the variable for the plugin's root that m starts with, if it lies in the plugin.
func afterSameVariable(p *analysis.Pass, m reference.Mention, name string) (string, bool) {
	inside, ok := withinPlugin(p, name)
	variable, _, _ := strings.Cut(written(m), "/")
	return variable + "/" + inside, ok
}
