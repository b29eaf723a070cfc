package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isLackingAtPluginRoot is false when the file is there, or the root is out of sight.
func isLackingAtPluginRoot(p *analysis.Pass, name string) bool {
	root, inPlugin := pluginRoot(p)
	if !inPlugin {
		return false
	}
	entry, ok := p.Skill.Folder.FindFrom(root, name)
	return !ok || !entry.Exact
}

// reportMisplaced reports the first bundled file of each kind that is looked for at the wrong depth, since it is one habit.
func reportMisplaced(p *analysis.Pass) {
	all := slices.DeleteFunc(slices.Clone(references(p).Misplaced), func(m reference.Mention) bool {
		return m.Origin == reference.FromPlugin && !isLackingAtPluginRoot(p, m.Path)
	})
	type habit struct {
		file   *source.File
		origin reference.Origin
	}
	places := map[habit][]int{}
	for i, m := range all {
		key := habit{m.File, m.Origin}
		places[key] = append(places[key], i)
	}
	for i, m := range all {
		alike := places[habit{m.File, m.Origin}]
		if alike[0] != i {
			continue
		}
		d := analysis.Diagnostic{
			File: m.File, Span: m.Span, Subject: m.Path, Severity: Warning, Edition: 2, NewlyCaught: true,
			Message: quotePath(written(m)) + " is at " + quote(m.Bundled) + ", so this command will not find it",
			Help:    "Write " + quote(m.Bundled) + ".",
		}
		outcome := "will"
		if m.Doubtful {
			d.Severity, outcome = Info, "may"
		}
		if m.Origin == reference.FromPlugin {
			d.Message = "there is no " + quote(m.Path) + " at the plugin's root, only in the skill's folder, so the model " + outcome + " fail to open it"
			if m.Bundled != m.Path {
				d.Message = quotePath(written(m)) + " has the wrong folders between the plugin's root and the skill, so the model will fail to open it"
			}
			d.Help = ownPathHelp(p, m.Bundled, true)
			if m.Bundled == "" {
				respelt, ok := afterSameVariable(p, m, m.Beyond)
				if !ok {
					continue
				}
				d.Help = "Write " + quote(respelt) + "."
				d.Message = quotePath(written(m)) + " climbs out of the plugin, since it starts at the plugin's root and not at the skill's folder, so the model will fail to open it"
			}
		}
		var others []source.Span
		for _, other := range alike[1:] {
			others = append(others, all[other].Span)
			d.Absorb(analysis.Diagnostic{File: m.File, Span: all[other].Span, Subject: all[other].Path, NewlyCaught: true})
		}
		d.Help += alsoOn(m.File, others)
		p.Report(d)
	}
}
