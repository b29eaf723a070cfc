package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func absentFolder(p *analysis.Pass, m reference.Mention) string {
	folder, _, isNested := strings.Cut(m.Path, "/")
	if _, isThere := p.Skill.Folder.Find(folder); isThere || !isNested || m.Elsewhere != "" || m.Origin == reference.FromPlugin || m.Foreign {
		return ""
	}
	return folder
}

// absentOutside returns the first folder that is not there on the way of a link that leaves the skill, or "".
func absentOutside(p *analysis.Pass, m reference.Mention) (folder string) {
	from := path.Dir(m.File.Path)
	if !m.Link || m.Elsewhere != "" || m.Origin != reference.FromHere || !strings.HasPrefix(path.Join(from, m.Path), "../") {
		return ""
	}
	for dir := path.Dir(m.Path); path.Base(dir) != ".."; dir = path.Dir(dir) {
		if _, isThere := p.Skill.Folder.Find(path.Join(from, dir)); isThere {
			break
		}
		folder = dir
	}
	return folder
}

// manyMissing is how many dead paths with one cause are one finding.
const manyMissing = 4

// cause is what dead paths may have in common.
type cause struct {
	within   string // the file, or for a folder that has moved, the folder of all the files that point there
	folder   string // as the paths give it
	movedTo  string // where their files are; "" if the folder was never shipped
	isAdvice bool
}

type deadPath struct {
	analysis.Diagnostic
	cause cause
}

// filesApart says which files are excluded, or have a comment for this rule. Either speaks for its own file, whose findings must then not stand for others.
func filesApart(p *analysis.Pass, all []reference.Mention) map[*source.File]bool {
	standsApart := map[*source.File]bool{}
	for _, m := range all {
		if _, isKnown := standsApart[m.File]; !isKnown {
			standsApart[m.File] = p.Excludes(m.File.Path) || strings.Contains(m.File.Text, suppress.Keyword) && strings.Contains(m.File.Text, "reference-missing")
		}
	}
	return standsApart
}

func causeOf(p *analysis.Pass, m reference.Mention, isAdvice, standsApart bool) cause {
	if path.Base(m.Elsewhere) != path.Base(m.Path) || m.Renamed {
		folder := absentFolder(p, m)
		if folder == "" && !standsApart {
			folder = absentOutside(p, m)
		}
		return cause{m.File.Path, folder, "", isAdvice}
	}
	within := path.Dir(m.File.Path)
	if standsApart {
		within = m.File.Path
	}
	return cause{within, path.Dir(strings.ReplaceAll(written(m), `\`, "/")), path.Dir(meant(p, m)), isAdvice}
}

// byCause lets the gravest of the dead paths that one change would mend stand for them all.
func byCause(found []deadPath) (kept []analysis.Diagnostic) {
	groups := map[cause][]deadPath{}
	for _, d := range found {
		groups[d.cause] = append(groups[d.cause], d)
	}
	namesOf := map[cause][]string{}
	for shared, group := range groups {
		namesOf[shared] = namesIn(shared.folder, group)
	}
	for _, d := range found {
		group, names := groups[d.cause], namesOf[d.cause]
		if d.cause.folder == "" || len(names) < manyMissing { // many links to one file are left to acrossFiles
			kept = append(kept, d.Diagnostic)
			continue
		}
		if group[0].Span != d.Span || group[0].File != d.File {
			continue
		}
		all := slices.MaxFunc(group, func(a, b deadPath) int { return cmp.Compare(gravity(a.Diagnostic), gravity(b.Diagnostic)) }).Diagnostic
		var files []string
		for _, other := range group {
			if other.Span != all.Span || other.File != all.File {
				all.Absorb(other.Diagnostic)
			}
			if other.File != all.File {
				files = append(files, other.File.Path)
			}
		}
		all.Message, all.Help = d.cause.describe(names)
		if len(files) > 0 {
			all.Help += alsoIn + quoteAll(slices.Compact(files)) + "."
		}
		kept = append(kept, all)
	}
	return kept
}

// describe words the one finding for the named files.
func (c cause) describe(names []string) (message, help string) {
	verb := "will"
	if c.isAdvice {
		verb = "may"
	}
	if c.movedTo != "" {
		return fmt.Sprintf("%d files are not %s, so the model %s fail to open them: %s", len(names), inFolder(c.folder, "beside this one"), verb, quoteAll(names)),
			"If the paths mean the files of those names " + inFolder(c.movedTo, "beside SKILL.md") + ", write that."
	}
	lack := fmt.Sprintf("no folder %s, so the model %s fail to open %d files in it: %s", quote(c.folder+"/"), verb, len(names), quoteAll(names))
	if strings.HasPrefix(c.folder, "../") {
		return "there is " + lack, "Correct or remove the links, or copy their files into the skill."
	}
	return "the skill has " + lack, "Add the folder with its files, or remove the paths. If they are another skill's or the project's, say whose."
}

// namesIn returns each file that the dead paths mean, once and from their folder.
func namesIn(folder string, group []deadPath) (names []string) {
	isNamed := map[string]bool{}
	for _, d := range group {
		name, isInside := strings.CutPrefix(d.Subject, folder+"/")
		if !isInside {
			name = path.Base(name)
		}
		if !isNamed[d.Subject] {
			names, isNamed[d.Subject] = append(names, name), true
		}
	}
	return names
}

// inFolder names a folder as a place, or gives here for the one that a path starts from.
func inFolder(folder, here string) string {
	if folder == "." {
		return here
	}
	return "in " + quotePath(folder+"/")
}

const alsoIn = " It is also in "

// acrossFiles lets the first of many files that have the same finding stand for them all.
func acrossFiles(found []analysis.Diagnostic) (kept []analysis.Diagnostic) {
	type fault struct {
		message string
		gravity int
	}
	faultOf := func(d analysis.Diagnostic) fault { return fault{d.Message, gravity(d)} }
	files := map[fault][]string{}
	for _, d := range found {
		files[faultOf(d)] = append(files[faultOf(d)], d.File.Path)
	}
	first := map[fault]int{}
	for _, d := range found {
		if all := files[faultOf(d)]; len(all) >= manyMissing && d.Fix == nil {
			if i, ok := first[faultOf(d)]; ok && all[0] != d.File.Path {
				kept[i].Absorb(d)
				continue
			}
			if first[faultOf(d)] = len(kept); !strings.Contains(d.Help, alsoIn) {
				d.Help += alsoIn + quoteAll(all[1:]) + "."
			}
		}
		kept = append(kept, d)
	}
	return kept
}

// gravity puts first what fails a run in every edition.
func gravity(d analysis.Diagnostic) int { return 2*int(cmp.Or(d.Severity, Error)) - min(d.Edition, 1) }
