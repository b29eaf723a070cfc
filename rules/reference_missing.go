package rules

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var referenceMissing = Rule{
	ID:       "reference-missing",
	Summary:  "A link or path points at a file that is not there.",
	Severity: Error,
	FixDoc:   "Gives the path the letter case of the file.",
	Doc: "A Markdown link to no file is an error. Each document that the body leads to is read. A path is looked for from the document, the sub-skill that holds it, the skill, each folder up to the repository's root, and the skills of the repository that the text near it names. " +
		"`$SKILL_DIR` and its kin are followed, unless the text sets them to another folder. Letter case counts on every file system.\n\n" +
		"A dead path in text or a command is judged by the evidence that it means a shipped file: it starts at the skill's or the plugin's folder, it is under `references/`, " +
		"its folder is there and holds files of its sort, a file of that name or nearly that name lies close by, or the model is sent to it. " +
		"Much evidence makes a warning, and some makes info. A path of the project, of a neighbour or another owner, or through a skill that is gone is never more than info, nor is a file that a build may copy in from `_shared/`, a script of a repository that the skill clones, a path in a sentence that a reference quotes, or any path in a skill named `template`. " +
		"Examples, quoted replies, optional files, outputs, notes on tests, changelogs, git-ignored files or neighbours, and the user's own are not references.\n\n" +
		"From edition 2 it is also a warning when only the files around a path make it sure, when the skill lacks its folder and it stands among examples, outputs or related things, when other paths of SKILL.md into the same folder lead to files, when a word such as \"output\" only stands near it, when a bundled file is looked for at the plugin's root or under the skill's old name, or is run without its folder, when a path climbs from the plugin's root to a neighbour or has the wrong folders on the way to the skill, and when `${CLAUDE_SKILL_DIR}` leads to data or a folder that lies close by instead.\n\n" +
		"One cause makes one finding: a path in text that a skill repeats, a link that four of its files share, four paths into a folder that has moved, and four in a file into a folder that is not there. " +
		"In a reference, a missing image, README or the like is info, and so are the dead links of pages that were copied from elsewhere, which shows when one page has four or four pages have any.",
	Engine: analysis.Rule{Check: checkMissingReferences, Revised: 3, Example: analysis.Example{
		Bad:  withBody("See [fares](references/Fares.md).") + exampleReference,
		Good: withBody("See [fares](references/fares.md).") + exampleReference,
	}},
}

func checkMissingReferences(p *analysis.Pass) {
	if p.View.IsTemplate {
		return
	}
	mispaired := sync.OnceValue(func() []body.Mispairing { return body.Mispairings(p.Skill.File.Text, p.Skill.Markdown().Fences) })
	// After fences that pair up wrongly, the first release could take the rest of the body for a sample, and follow no link in it.
	wasUnread := func(m reference.Mention) bool {
		return m.File == p.Skill.File && len(mispaired()) > 0 && mispaired()[0].Outer.Start < m.Span.Start
	}
	reportMisplaced(p)
	all := references(p).Missing
	if len(all) == 0 || p.Skill.Folder.HasUnlisted() { // the file may well be in there, and the run names the folder
		return
	}
	block := p.Skill.Capabilities().Block
	standsApart := filesApart(p, all)
	strays, copies := straysByFile(p, all, standsApart)
	mentionedIn, startsExcluded := map[string][]string{}, map[string]bool{}
	leadOut := map[*source.File]int{} // the first edition takes these for strays too
	for _, m := range all {
		if m.Link && m.Foreign && m.File != p.Skill.File && strings.HasPrefix(m.Elsewhere, "../") {
			leadOut[m.File]++
		}
		if p.Excludes(m.File.Path) {
			startsExcluded[m.Path] = startsExcluded[m.Path] || len(mentionedIn[m.Path]) == 0
		} else if !isStray(p, m) && m.Bundled == "" {
			mentionedIn[m.Path] = append(mentionedIn[m.Path], m.File.Path)
		}
	}
	var found []deadPath
	firstOfPath := map[string]int{}
	for _, m := range all {
		if p.Excludes(m.File.Path) { // so that its finding does not stand for others
			continue
		}
		d := missingReference(p, m)
		d.NewlyCaught = d.NewlyCaught || wasUnread(m)
		// Earlier releases folded it into the excluded page's finding, which is never shown.
		if wasHidden := startsExcluded[m.Path] && (!m.Link || len(mentionedIn[m.Path])+1 >= manyMissing); wasHidden || m.Since > 0 {
			d.Edition, d.Revision = 2, max(1, m.Since)
		}
		copied, isCopy := strays[m.File], len(strays[m.File]) >= copiedLinks
		if len(copies) > 1 && !standsApart[m.File] {
			copied, isCopy = copies, true
		}
		switch files := mentionedIn[m.Path]; {
		case m.File == p.Skill.File && block != nil && block.Content.Contains(m.Span.Start): // workflow-missing has it
			continue
		case m.Origin == reference.FromPlugin && !isLackingAtPluginRoot(p, m.Path):
			continue
		case isStray(p, m) && isCopy:
			if copied[0].File != m.File || copied[0].Path != m.Path {
				continue
			}
			describeCopied(&d, copied)
		case isStray(p, m) && m.Image:
			d.Severity = Info
		case !m.Link && m.Bundled == "" && files[0] != m.File.Path:
			if i, ok := firstOfPath[m.Path]; ok {
				found[i].Absorb(d)
			}
			continue
		case m.Bundled == "" && len(files) > 1 && files[0] == m.File.Path:
			d.Help, firstOfPath[m.Path] = d.Help+alsoIn+quoteAll(files[1:])+".", len(found)
		}
		if m.Foreign && leadOut[m.File] > 0 && leadOut[m.File]+len(strays[m.File]) >= copiedLinks {
			d.Edition = 2
		}
		if bundle.IsBlank(p.Skill.Folder.Name()) {
			d.Severity = Info
		}
		found = append(found, deadPath{d, causeOf(p, m, d.Severity == Info, standsApart[m.File])})
	}
	for _, d := range acrossFiles(byCause(found)) {
		p.Report(d)
	}
}

// meant returns how to write the file that a dead path may have meant: from the plugin's root if the path starts there.
func meant(p *analysis.Pass, m reference.Mention) string {
	if m.Origin == reference.FromPlugin && strings.HasPrefix(m.Elsewhere, "../") {
		if respelt, ok := afterSameVariable(p, m, path.Join(p.Skill.Folder.Dir, m.Elsewhere)); ok {
			return respelt
		}
	}
	return m.Elsewhere
}

// relink returns what a link should hold to lead to the file that it may have meant: a path from its own file's folder.
func relink(p *analysis.Pass, m reference.Mention) string {
	if fromFile, err := filepath.Rel(path.Dir(m.File.Path), m.Elsewhere); err == nil && m.Link && m.Origin == reference.FromHere {
		return strings.ReplaceAll(filepath.ToSlash(fromFile), " ", "%20")
	}
	return meant(p, m)
}

func missingReference(p *analysis.Pass, m reference.Mention) analysis.Diagnostic {
	effect := ", so the model will fail to open it"
	if m.Doubtful {
		effect = ", so the model may fail to open it" // it may be a file of wherever the skill is used
	}
	d := analysis.Diagnostic{
		File: m.File, Span: m.Span, Subject: m.Path, NewlyCaught: !wasAlwaysCaught(m) || p.Skill.NewlyRead(m.File),
		Message: "there is no " + quotePath(written(m)) + " " + placesSearched(p, m) + effect,
		Help:    "Add the file, or correct or remove the path.",
	}
	switch {
	case m.Doubtful && m.Neighbour != "":
		d.Severity = Info
	case m.Doubtful:
		d.Severity = Info
		d.Help += " If the file is another skill's or the project's, say whose."
	case !m.Link && isNewlyWeighed(p, m):
		d.Severity, d.Edition = Warning, 2
	case !m.Link:
		d.Severity = Warning
	}
	switch target := danglingTarget(p, m); {
	case target != "":
		d.Message = quotePath(written(m)) + " is a symbolic link to " + quotePath(target) + ", which is not there" + effect
		d.Help = "Mend the link, or put the file itself in its place."
	case m.Bundled != "":
		d.Message = quote(m.Path) + " is spelt " + quote(m.Bundled) + " on disk, so it will not open on Linux, where capital letters matter"
		d.Help = "Write the name exactly as it is on disk."
	case m.Renamed && m.Elsewhere != "":
		d.Message = quotePath(written(m)) + " leads to a skill that is not here, as if this one had been renamed, so the model will not find " + quote(m.Elsewhere)
		d.Help = ownPathHelp(p, m.Elsewhere, false)
	case strings.HasPrefix(m.Elsewhere, "../"):
		d.Help += " If it means " + quote(relink(p, m)) + ", write that."
	case m.Elsewhere != "" && m.Elsewhere != m.File.Path:
		d.Help = "Did you mean " + quote(relink(p, m)) + "?"
	}
	if isLicence(m.Path) {
		d.Excuse = "This does no harm in use, since the model has no need of a licence."
	}
	if m.Link && isDependency(p, m) {
		d.Excuse = "This does no harm if that skill is installed beside this one, as the frontmatter asks."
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
	if m.Bundled != "" {
		d.Message += repeats(len(m.Spans))
		return d
	}
	// The message stays the same for every skill that shares the dead path, so that a report can fold them.
	line := source.LineAt(m.File.Text, m.Span.Start)
	d.Help += alsoOn(m.File, slices.DeleteFunc(slices.Clone(m.Spans), func(s source.Span) bool { return line.Contains(s.Start) }))
	return d
}

// danglingTarget returns where a dead path points if it is a symbolic link in the skill, or "".
func danglingTarget(p *analysis.Pass, m reference.Mention) string {
	if m.Origin == reference.FromPlugin || m.Bundled != "" {
		return ""
	}
	for _, name := range slices.Compact([]string{path.Join(path.Dir(m.File.Path), m.Path), m.Path}) {
		if fs.ValidPath(name) {
			if target, err := fs.ReadLink(p.Skill.Folder.FS, path.Join(p.Skill.Folder.Dir, name)); err == nil {
				return filepath.ToSlash(target)
			}
		}
	}
	return ""
}

// isLicence is true of the licence of the skill or its repository, and not of one in a folder, which may be there to copy.
func isLicence(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.TrimLeft(name, "./")), ".md"), ".txt")
	return name == "license" || name == "licence"
}

// isDependency reports whether m leads into a neighbour that is not here, and that the frontmatter names as one that the skill needs.
func isDependency(p *analysis.Pass, m reference.Mention) bool {
	inside, isBeside := strings.CutPrefix(m.Path, "../")
	if !isBeside || m.Elsewhere != "" || m.File != p.Skill.File {
		return false
	}
	other, _, _ := strings.Cut(inside, "/")
	if _, isThere := p.Skill.Folder.Find("../" + other); isThere {
		return false
	}
	isNeeded := false
	p.Skill.Header.Root().Walk(func(node *yamldoc.Node) bool {
		for _, pair := range node.Pairs {
			isNeeded = isNeeded || source.HasAnyPrefix(pair.Key.Str(), "depend", "require") &&
				slices.ContainsFunc(pair.Value.Items, func(item *yamldoc.Node) bool { return item.Str() == other })
		}
		return !isNeeded
	})
	return isNeeded
}

// isNewlyWeighed reports whether the first edition lets a path in text pass: a named neighbour has its file, or the skill lacks its folder and its line hedges or only says to check it.
func isNewlyWeighed(p *analysis.Pass, m reference.Mention) bool {
	if m.Origin != reference.FromHere || strings.HasPrefix(m.Path, "../") || strings.HasSuffix(m.File.Text[:m.Span.Start], "@") {
		return false
	}
	before := strings.ToLower(m.File.Text[max(m.Span.Start-200, source.LineAt(m.File.Text, m.Span.Start).Start):m.Span.Start])
	return strings.HasPrefix(m.Elsewhere, "../") || absentFolder(p, m) != "" && !strings.HasPrefix(m.Path, "reference") && source.ContainsAny(before, "if ", "example", "check `")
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
	case m.Origin == reference.FromPlugin:
		return "in the plugin"
	case m.Neighbour != "":
		return "in the neighbouring skill " + quote(m.Neighbour)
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
