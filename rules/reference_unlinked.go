package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceUnlinked = Rule{
	ID:       "reference-unlinked",
	Summary:  "Nothing points at a document under references/.",
	Severity: Warning,
	Doc: "The model reads a reference only if the body, or a document that it leads to, mentions it. " +
		"Naming the folder with its slash, or a glob, is enough, except on gemihub and obsidian, which need the path. A skill inside this one that the body links to may lead on, and so may a document that it calls by name alone. " +
		"A document that the frontmatter, a bundled script, a neighbour, or an agent, command, rule or script beside the skills names is in use, and translations, evals, acceptance criteria, names that start with `_` and other notes for maintainers are passed over. " +
		"One that is copied into three or more neighbouring skills is info, and so is one in a sample skill among another's files. From edition 2, so is one that was never filled in. Four or more in one folder make one finding.",
	Engine: analysis.Rule{Check: checkUnlinkedReferences, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleReference, Good: withBody("For prices, read references/fares.md.") + exampleReference,
	}},
}

// manyUnlinked is how many documents in one folder are one fault: the folder is never mentioned.
const manyUnlinked = 4

func checkUnlinkedReferences(p *analysis.Pass) {
	names := slices.DeleteFunc(slices.Clone(references(p).Unlinked), func(name string) bool { return isNamedElsewhere(p, name) })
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
		if all := byFolder[path.Dir(name)]; len(all) >= manyUnlinked {
			if all[0] != path.Base(name) {
				continue
			}
			d.Message = fmt.Sprintf("nothing that SKILL.md leads to points to %d documents in %s, so the model will not know to read them: %s", len(all), quote(path.Dir(name)+"/"), quoteAll(all))
			d.Help = "Mention each in SKILL.md, or in an index that it links to, and say when to read it. Delete those that are not needed."
			for _, base := range all {
				other := path.Join(path.Dir(name), base)
				d.Parts = append(d.Parts, analysis.Part{File: other, Subject: other, NewlyCaught: true})
			}
		}
		if p.View.IsTemplate || reference.IsSharedCopy(p.Skill.Folder, name) {
			d.Severity = Info
		}
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			file = &source.File{Path: name}
		}
		if err == nil && d.Parts == nil && isUnwritten(file.Text) {
			d.AdviceFrom, d.Help = 2, "The file was never filled in. Delete it."
		}
		// The first release let stray words in code stand for a whole folder.
		d.File, d.Span, d.NewlyCaught = file, firstLine(file), true
		p.Report(d)
	}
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

// isNamedElsewhere reports whether the frontmatter, a neighbour or a part of the plugin names the file.
// It asks every target, since a file that one of them uses must not be deleted.
func isNamedElsewhere(p *analysis.Pass, name string) bool {
	s := p.Skill
	return strings.Contains(s.File.Text[:s.BodyStart()], name) || neighbour.PointsAt(s.Folder, name) ||
		slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
			return slices.ContainsFunc(target.Plugins.Readers(s.Folder), func(text string) bool { return strings.Contains(text, path.Base(name)) })
		})
}
