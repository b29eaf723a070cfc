package rules

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceMissing = Rule{
	ID:       "reference-missing",
	Summary:  "A link or path points at a file that is not there.",
	Severity: Error,
	FixDoc:   "Gives the path the letter case of the file.",
	Doc: "A Markdown link to no file is an error. A path in text or a command is a warning, and only when something shows that it is meant as a bundled file: " +
		"it follows `$SKILL_DIR` or its kin, it is a document under `references/`, the skill has its folder, or the model is sent to it in a folder such as `scripts/`. " +
		"It is looked for from the document, the skill, each folder up to the repository's root, and the neighbours that the text names. " +
		"Examples, outputs, git-ignored files and the user's own are not references. Letter case counts on every file system. " +
		"From edition 2 it is also a warning when a bundled file is looked for at the plugin's root or under the skill's old name, or is run without its folder, and when a path climbs from the plugin's root to a neighbour. " +
		"It is info when the model is sent to a script or document that a neighbour lacks, by a path through `skills/`, or when a project's own skill runs a script that the repository lacks.\n\n" +
		"A path in text is info where it may well be someone else's: its sentence speaks of another skill, it is a script that a skill for work on a project does not plainly own, its heading, the line that opens its list or its place above a block shows that it is to be written, it leads through another project's skill of the same name, or a reference only mentions it. " +
		"In a skill named `template` every path is info. A `$SKILL_DIR` that the text sets to another folder is not followed. A path is reported once for a skill. In a reference, a missing image is info, and so are the dead links of a page that was copied from elsewhere, which make one finding.",
	Engine: analysis.Rule{Check: checkMissingReferences, Example: analysis.Example{
		Bad:  withBody("See [fares](references/Fares.md).") + exampleReference,
		Good: withBody("See [fares](references/fares.md).") + exampleReference,
	}},
}

// copiedLinks is how many dead links, of a shape that is not a skill's, show that a reference was copied from elsewhere.
const copiedLinks = 4

func checkMissingReferences(p *analysis.Pass) {
	if p.View.IsTemplate {
		return
	}
	mispaired := sync.OnceValue(func() []body.Mispairing { return body.Mispairings(p.Skill.File.Text, p.Skill.Markdown().Fences) })
	report := func(d analysis.Diagnostic) {
		// After fences that pair up wrongly, the first release could take the rest of the body for a sample, and follow no link in it.
		d.NewlyCaught = d.NewlyCaught || d.File == p.Skill.File && len(mispaired()) > 0 && mispaired()[0].Outer.Start < d.Start
		p.Report(d)
	}
	reportMisplaced(p, report)
	all := references(p).Missing
	if len(all) == 0 || p.Skill.Folder.HasUnlisted() { // the file may well be in there, and the run names the folder
		return
	}
	block := p.Skill.Capabilities().Block
	isStray := func(m reference.Mention) bool {
		return m.File != p.Skill.File && m.Bundled == "" && m.Elsewhere == "" && (m.Foreign || m.Image)
	}
	strays, mentionedIn := map[*source.File][]string{}, map[string][]string{}
	for _, m := range all {
		if isStray(m) {
			strays[m.File] = append(strays[m.File], m.Path)
		} else if m.Bundled == "" {
			mentionedIn[m.Path] = append(mentionedIn[m.Path], m.File.Path)
		}
	}
	for _, m := range all {
		d := missingReference(p, m)
		switch files := mentionedIn[m.Path]; {
		case m.File == p.Skill.File && block != nil && block.Content.Contains(m.Span.Start): // workflow-missing has it
			continue
		case m.Origin == reference.FromPlugin && !isLackingAtPluginRoot(p, m.Path):
			continue
		case isStray(m) && len(strays[m.File]) >= copiedLinks:
			if strays[m.File][0] != m.Path {
				continue
			}
			d.Severity, d.Help = Info, "Link to the pages by their web addresses, or remove the links."
			d.Message = counted(len(strays[m.File]), "link") + " in this file lead nowhere, as if it was copied from elsewhere: " + quoteAll(strays[m.File])
		case isStray(m) && m.Image:
			d.Severity = Info
		case !m.Link && m.Bundled == "" && files[0] != m.File.Path:
			continue
		case m.Bundled == "" && len(files) > 1 && files[0] == m.File.Path:
			d.Help += " It is also in " + quoteAll(files[1:]) + "."
		}
		if bundle.IsBlank(p.Skill.Folder.Name()) {
			d.Severity = Info
		}
		report(d)
	}
}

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
func reportMisplaced(p *analysis.Pass, report func(analysis.Diagnostic)) {
	all := references(p).Misplaced
	for i, m := range all {
		isAlike := func(other reference.Mention) bool {
			return other.Origin == m.Origin && other.Renamed == m.Renamed && other.File == m.File
		}
		if slices.IndexFunc(all, isAlike) < i {
			continue
		}
		d := analysis.Diagnostic{
			File: m.File, Span: m.Span, Subject: m.Path, Severity: Warning, Edition: 2,
			Message: quotePath(written(m)) + " is at " + quote(m.Bundled) + ", so this command will not find it",
			Help:    "Write " + quote(m.Bundled) + ".",
		}
		if m.Renamed {
			d.Message = quotePath(written(m)) + " leads to a skill that is not here, as if this one had been renamed, so the model will not find " + quote(m.Bundled)
			d.Help = ownPathHelp(p, m.Bundled, false)
		} else if m.Origin == reference.FromPlugin {
			if !isLackingAtPluginRoot(p, m.Path) {
				continue
			}
			d.Message = "there is no " + quote(m.Path) + " at the plugin's root, only in the skill's folder, so the model will fail to open it"
			d.Help = ownPathHelp(p, m.Path, true)
			if m.Bundled == "" {
				root, _ := pluginRoot(p)
				inside, ok := strings.CutPrefix("./"+m.Beyond, strings.TrimSuffix("./"+root, "/.")+"/")
				if !ok {
					continue
				}
				variable, _, _ := strings.Cut(written(m), "/")
				d.Help = "Write " + quote(variable+"/"+inside) + "."
				d.Message = quotePath(written(m)) + " climbs out of the plugin, since it starts at the plugin's root and not at the skill's folder, so the model will fail to open it"
			}
		}
		var others []source.Span
		for _, other := range all[i+1:] {
			if isAlike(other) {
				others = append(others, other.Span)
			}
		}
		d.Help += alsoOn(m.File, others)
		report(d)
	}
}

func missingReference(p *analysis.Pass, m reference.Mention) analysis.Diagnostic {
	d := analysis.Diagnostic{
		File: m.File, Span: m.Span, Subject: m.Path, NewlyCaught: !wasAlwaysCaught(m) || p.Skill.NewlyRead(m.File),
		Message: "there is no " + quotePath(written(m)) + " " + placesSearched(p, m) + ", so the model will fail to open it",
		Help:    "Add the file, or correct or remove the path.",
	}
	switch {
	case m.Owner != "":
		d.Severity = Info
	case m.Doubtful:
		d.Severity = Info
		d.Help += " If the file is another skill's or the project's, say whose."
	case !m.Link:
		d.Severity = Warning
	}
	switch {
	case m.Bundled != "":
		d.Message = quote(m.Path) + " is spelt " + quote(m.Bundled) + " on disk, so it will not open on Linux, where capital letters matter"
		d.Help = "Write the name exactly as it is on disk."
	case strings.HasPrefix(m.Elsewhere, "../"):
		d.Help += " If it means " + quote(m.Elsewhere) + ", write that."
	case m.Elsewhere != "":
		d.Help = "Did you mean " + quote(m.Elsewhere) + "?"
	}
	if m.Replacement != "" {
		var edits []source.Edit
		for _, span := range m.Spans {
			if span.Of(m.File.Text) == written(m) {
				edits = append(edits, source.Edit{Span: span, Text: m.Replacement})
			}
		}
		d.Fix = analysis.Now(&source.Fix{Title: "Use the file's letter case", File: m.File, Edits: edits})
	}
	d.Message += repeats(len(m.Spans))
	return d
}

// wasAlwaysCaught reports whether the first release surely raised m too. Words before a path could hide it then, unless it was a link of a skill's own shape.
func wasAlwaysCaught(m reference.Mention) bool {
	if !m.Link || !m.Foreign {
		return m.Link
	}
	before := m.File.Text[max(0, m.Span.Start-200):m.Span.Start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return strings.HasPrefix(before, "[") || strings.HasPrefix(before, "See [")
}

func placesSearched(p *analysis.Pass, m reference.Mention) string {
	places, climbs := "in the skill's folder", strings.HasPrefix(m.Path, "../")
	if climbs {
		places = "from the skill's folder"
	}
	switch {
	case m.Owner != "" && m.Owner == p.Skill.Folder.Repository:
		return "in the repository"
	case m.Owner != "":
		return "in the neighbouring skill " + quote(path.Base(m.Owner))
	case m.Origin == reference.FromPlugin:
		return "in the plugin"
	case m.Origin != reference.FromHere:
		return places
	case strings.Contains(m.File.Path, "/"):
		places = "from this file, or " + places
	}
	switch {
	case climbs:
		return places
	case p.Skill.Folder.Repository == "":
		return places + " or any above it"
	}
	return places + " or any above it in the repository"
}
