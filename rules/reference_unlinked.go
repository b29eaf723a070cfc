package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceUnlinked = Rule{
	ID:       "reference-unlinked",
	Summary:  "Nothing points at a document under references/.",
	Severity: Warning,
	Doc: "The model reads a reference only if the body, or a document that it leads to, mentions it. " +
		"Naming the folder with its slash, or a glob, is enough, except on gemihub and obsidian, which need the path. " +
		"A document is in use if it is named by the frontmatter, a bundled script, a skill inside this one, a document in a folder such as `actions/`, a neighbour, a part of the plugin, or an agent, command, rule or script beside the skills. " +
		"Passed over are translations, indexes, names that start with `_`, archives, evals and other notes for maintainers, and links that were checked out as text.\n\n" +
		"From edition 2 it is only info when the skill leads to at least half of its references, since the rest are mostly left over or kept for people, when the file was never filled in, and when the body says \"the references folder\". " +
		"One that is copied into three neighbours is info. That, and a log of dated sections, are silent from edition 2. In a sample skill among another's files it is always info. Four or more in one folder make one finding.",
	Engine: analysis.Rule{Check: checkUnlinkedReferences, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleReference, Good: withBody("For prices, read references/fares.md.") + exampleReference,
	}},
}

// manyUnlinked is how many documents in one folder are one fault: the folder is never mentioned.
const manyUnlinked = 4

func checkUnlinkedReferences(p *analysis.Pass) {
	names := slices.DeleteFunc(slices.Clone(references(p).Unlinked), func(name string) bool { return isOnlyAPointer(p, name) || isNamedElsewhere(p, name) })
	if len(names) == 0 {
		return
	}
	reached := countReferences(references(p).Reached)
	isLeftOver := len(names) <= reached
	isFolderNamed := !p.Target.ReferencesByPath && source.ContainsAny(p.Skill.File.Text, "`references` folder", "`references` directory", "the references folder", "the references directory")
	byFolder := map[string][]string{}
	for _, name := range names {
		byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], path.Base(name))
	}
	for _, name := range names {
		d := analysis.Diagnostic{
			Subject: name,
			Message: "nothing that SKILL.md leads to points to this file by its path, so the model will not know to read it",
			Help:    "Mention " + quote(name) + " in SKILL.md and say when to read it, or delete the file.",
		}
		group := []string{path.Base(name)}
		if all := byFolder[path.Dir(name)]; len(all) >= manyUnlinked {
			if all[0] != path.Base(name) {
				continue
			}
			group = all
			d.Message = fmt.Sprintf("nothing that SKILL.md leads to points to %d documents in %s, so the model will not know to read them: %s", len(all), quote(path.Dir(name)+"/"), quoteAll(all))
			d.Help = "Mention each in SKILL.md, or in an index that it links to, and say when to read it. Delete those that are not needed."
			for _, base := range all {
				other := path.Join(path.Dir(name), base)
				d.Parts = append(d.Parts, analysis.Part{File: other, Subject: other, NewlyCaught: true})
			}
		}
		if p.View.IsTemplate {
			d.Severity = Info
		}
		isOwn := func(base string) bool { return !neighbour.IsSharedCopy(p.Skill.Folder, path.Dir(name)+"/"+base) }
		if !slices.ContainsFunc(group, isOwn) {
			d.Severity, d.SilentFrom = Info, 2
		}
		if isFolderNamed {
			d.Excuse = "The model may find it all the same, since the body names the folder."
		}
		if reached > 0 && areNamedByPrefix(p, group) {
			d.Excuse, d.SilentFrom = "The model may find it all the same, since the body gives how such names start.", 2
		}
		if isLeftOver {
			d.AdviceFrom = 2
		}
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			file = &source.File{Path: name}
		}
		if err == nil && d.Parts == nil && isUnwritten(file.Text) {
			d.AdviceFrom, d.Help = 2, "The file was never filled in. Delete it."
		}
		if err == nil && d.Parts == nil && isRecord(file.Text) {
			d.SilentFrom = 2
		}
		// The first release let stray words in code stand for a whole folder.
		d.File, d.Span, d.NewlyCaught = file, firstLine(file), true
		p.Report(d)
	}
}

func countReferences(names []string) (count int) {
	for _, name := range names {
		if bundle.InFolder(name, bundle.References) && bundle.KindOf(name).Is(bundle.Document) {
			count++
		}
	}
	return count
}

// areNamedByPrefix reports whether the body gives the first word of each of these names as that of a group, as in `soil-`.
func areNamedByPrefix(p *analysis.Pass, bases []string) bool {
	for _, base := range bases {
		if word, _, hasMore := strings.Cut(base, "-"); !hasMore || !strings.Contains(p.Skill.File.Text, "`"+word+"-`") {
			return false
		}
	}
	return !p.Target.ReferencesByPath
}

// isOnlyAPointer reports whether a document has nothing of its own to lose: it lists others that the skill leads to, or is a link that was checked out as text.
func isOnlyAPointer(p *analysis.Pass, name string) bool {
	file, err := p.Skill.Folder.Read(name)
	return err == nil && isLinkText(strings.TrimSpace(file.Text)) || strings.EqualFold(name, bundle.References+"/index.md") && countReferences(references(p).Reached) > 0
}

// isUnwritten reports whether a document is empty below its title, has only a reminder there, or opens by calling itself a placeholder.
func isUnwritten(text string) bool {
	if text = text[source.AfterBOM(text):]; strings.HasPrefix(text, "# ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	text = strings.TrimSpace(text)
	isReminder := source.HasAnyPrefix(text, "[TODO", "TODO:") && !strings.Contains(text, "\n")
	return text == "" || isReminder || source.HasAnyPrefix(text, "This is a placeholder", "Placeholder for")
}

// isRecord reports whether a document is a log for people: its first section is headed by a day.
func isRecord(text string) bool {
	_, section, _ := strings.Cut(text, "\n## ")
	section = strings.TrimPrefix(section, "[")
	_, err := time.Parse(time.DateOnly, section[:min(len(section), len(time.DateOnly))])
	return err == nil
}

// isNamedElsewhere reports whether the frontmatter, a neighbour, or a part of the plugin or project names the file.
// It asks every target, since a file that one of them uses must not be deleted.
func isNamedElsewhere(p *analysis.Pass, name string) bool {
	s := p.Skill
	return strings.Contains(s.File.Text[:s.BodyStart()], name) || neighbour.PointsAt(s.Folder, name) || neighbour.IsNamedBeside(s.Folder, name) ||
		slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
			return slices.ContainsFunc(target.Plugins.Readers(s.Folder), func(text string) bool { return strings.Contains(text, path.Base(name)) })
		})
}
