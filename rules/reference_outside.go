package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceOutside = Rule{
	ID:       "reference-outside",
	Summary:  "A path works only where the skill is now.",
	Severity: Info,
	Doc: "The skill or one of its files is reached by a path from the author's own machine or, in a plugin, through the folder of personal skills; a path starts from the plugin's root without saying so; " +
		"or a link leads out of the plugin. A link to a neighbour is not reported.\n\n" +
		"From edition 2 it is a warning when a plugin's SKILL.md relies on such a path to its own files or a neighbour's, or to a reference or script at the plugin's root, since it is dead for everyone who installs the plugin. " +
		"So is a block that runs one of the plugin's scripts by its path in a checkout, such as `plugins/yard/skills/garden/sow.sh` or `.claude/skills/garden/sow.sh`. A file that is read by such a path is info, as is one at the plugin's root that is only named in brackets. A path that the text says to take from the plugin's root, and the script of a hook, are passed over.",
	Engine: analysis.Rule{Check: checkOutsideReferences, Example: analysis.Example{
		Beside: file("trip/scripts/fares.sh", ""),
		Bad:    withBody("Run `sh /Users/ada/skills/trip/scripts/fares.sh`."), Good: withBody("Run `sh scripts/fares.sh`."),
	}},
}

func checkOutsideReferences(p *analysis.Pass) {
	all := references(p).Outside
	if len(all) == 0 {
		return
	}
	root, inPlugin := pluginRoot(p)
	// One habit runs through a file, so each kind is reported at its first place.
	type habit struct {
		file   *source.File
		origin reference.Origin
		from   string
		isOwn  bool
	}
	var first []analysis.Diagnostic
	var others [][]source.Span
	index := map[habit]int{}
	for _, o := range all {
		d, ok := outsideReference(p, o, root, inPlugin)
		key := habit{o.File, o.Origin, o.From, o.Bundled != ""}
		if isFromCheckout(o, root) {
			key = habit{file: o.File, origin: reference.FromSkill}
		}
		if i, isRepeat := index[key]; ok && isRepeat {
			if key.origin == reference.FromSkill && d.Severity == Warning && first[i].Severity != Warning { // a command says more than a document before it
				first[i], d = d, first[i]
			}
			others[i] = append(others[i], d.Span)
			first[i].Absorb(d)
		} else if ok {
			index[key], first, others = len(first), append(first, d), append(others, nil)
		}
	}
	for i, d := range first {
		d.Help += alsoOn(d.File, others[i])
		p.Report(d)
	}
}

const notWithPersonal = " will lead nowhere once the plugin is installed, since a plugin's skills are not kept with the personal ones"

func outsideReference(p *analysis.Pass, o reference.Mention, root string, inPlugin bool) (analysis.Diagnostic, bool) {
	d := analysis.Diagnostic{File: o.File, Span: o.Span, NewlyCaught: true, Help: "Copy the file into the skill, or link to it by its web address."}
	name := quotePath(written(o))
	switch {
	case isFromCheckout(o, root):
		d.Message = name + " will lead nowhere once the plugin is installed, since a plugin's files are not kept in the user's project"
		d.Edition, d.Help = 2, ownPathHelp(p, o.Bundled, true)
		if o.Bundled == "" {
			d.Help = "Write " + quote(fromPluginRoot(p, root, strings.TrimPrefix(o.Beyond, root+"/"))) + "."
		}
		if bundle.KindOf(o.Path).Is(bundle.Script) { // a command is run as it stands, while a model may look further for a document
			d.Severity = Warning
		}
		return d, inPlugin && (!strings.HasPrefix(path.Clean(written(o)), "skills/") || !isSaidToStartAtRoot(o))
	case o.Bundled != "":
		if inPlugin && !o.Doubtful && !isForAnotherRuntime(p, o) && o.Bundled != p.Skill.File.Path { // elsewhere the skill may never leave that machine
			d.Severity, d.Edition = Warning, 2
		}
		d.Message = name + " leads to the skill's own files only on its author's machine, and will break when the skill is installed anywhere else"
		if o.Origin == reference.FromHome {
			d.Message = name + notWithPersonal
		}
		d.Help = ownPathHelp(p, o.Bundled, o.Origin == reference.FromHome)
		// A look at the installed SKILL.md checks a personal install.
		return d, o.Origin != reference.FromHome || inPlugin && o.Bundled != p.Skill.File.Path
	case o.Origin == reference.FromHome:
		inside, isInPlugin := withinPlugin(p, o.Beyond)
		if !o.Doubtful && !isForAnotherRuntime(p, o) {
			d.Severity = Warning
		}
		d.Message = name + notWithPersonal
		d.Edition, d.Help = 2, "Write "+quote(fromPluginRoot(p, root, inside))+"."
		return d, inPlugin && isInPlugin
	case o.Origin == reference.FromMachine:
		d.Message = "the link to " + name + " works only on its author's machine"
		return d, true
	case !inPlugin || o.Origin != reference.FromHere:
		return d, false
	case o.From == root:
		d.Message = name + " is not in the skill's folder but at the plugin's root, where the model will not look once the plugin is installed"
		d.Help = "Write " + quote(fromPluginRoot(p, root, o.Path)) + ", or move the file into the skill."
		// Any other path in text may be meant for those who work in the repository, or only name an agent.
		isRun := bundle.KindOf(o.Path).Is(bundle.Script) && root != cmp.Or(p.Skill.Folder.Repository, root)
		if !o.Doubtful && !o.Aside && (o.Link && !bundle.KindOf(o.Path).Is(bundle.Commonplace) || bundle.InFolder(o.Path, bundle.References) || isRun) {
			d.Severity, d.Edition = Warning, 2
		}
		line := strings.ToLower(source.LineAt(o.File.Text, o.Span.Start).Of(o.File.Text))
		isOfHook := bundle.KindOf(o.Path).Is(bundle.Script) && strings.Contains(line, " hook") // the runtime starts it, and not the model
		return d, strings.Count(line, "plugin") == strings.Count(line, "plugin_root") && !isOfHook && !isSaidToStartAtRoot(o)
	}
	d.Message = "the link to " + name + " leaves the plugin, so it will break once the plugin is installed"
	return d, o.Link && o.Beyond != root && !strings.HasPrefix(o.Beyond, root+"/")
}

// isSaidToStartAtRoot reports whether the words before a path in text tell the model to look for it where the plugin is installed.
func isSaidToStartAtRoot(o reference.Mention) bool {
	before := strings.ToLower(source.OneLine(o.File.Text[max(0, o.Span.Start-200):o.Span.Start]))
	return !o.Link && source.ContainsAny(before, "plugin root", "plugin's root", "package root", "installed root", "install root")
}

// isFromCheckout reports whether a path in text comes to the skill through a folder of skills, or into its plugin from a folder above.
func isFromCheckout(o reference.Mention, root string) bool {
	return !o.Link && (o.Origin == reference.FromSkill || o.From != "" && strings.HasPrefix(o.Beyond, root+"/") && !strings.HasPrefix(o.From+"/", root+"/"))
}

// fromPluginRoot returns how the skill should write the path of a file in its plugin.
func fromPluginRoot(p *analysis.Pass, root, name string) string {
	return path.Join(cmp.Or(folderVariable(p, "PLUGIN_ROOT", true), strings.Repeat("../", strings.Count(strings.TrimPrefix(p.Skill.Folder.Dir, root), "/"))), name)
}

// isForAnotherRuntime reports whether a home path goes through the folder of an agent that no manifest of the plugin is named for.
// That agent gets the skill some other way, so the path may be right for it.
func isForAnotherRuntime(p *analysis.Pass, o reference.Mention) bool {
	home, _, _ := strings.Cut(strings.ReplaceAll(written(o), `\`, "/"), "/skills")
	return o.Origin == reference.FromHome && !slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
		return strings.Contains("/"+target.Plugins.Ship(p.Skill.Folder).Manifest, "/"+path.Base(home))
	})
}
