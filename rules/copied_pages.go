package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// copiedLinks is how many strays show that a reference was copied from elsewhere. So do as many references with one.
const copiedLinks = 4

// isStray reports whether m is a dead link in a reference that is not shaped like a skill's own.
func isStray(p *analysis.Pass, m reference.Mention) bool {
	return m.Link && m.File != p.Skill.File && m.Bundled == "" && m.Elsewhere == "" && (m.Foreign || m.Image)
}

// straysByFile also returns the strays together, if they show that many references were copied.
func straysByFile(p *analysis.Pass, all []reference.Mention, standsApart map[*source.File]bool) (byFile map[*source.File][]reference.Mention, together []reference.Mention) {
	byFile = map[*source.File][]reference.Mention{}
	pages, paths := map[*source.File]bool{}, map[string]bool{}
	for _, m := range all {
		if !isStray(p, m) {
			continue
		}
		if byFile[m.File] = append(byFile[m.File], m); !standsApart[m.File] {
			together = append(together, m)
		}
		if !m.Image {
			pages[m.File], paths[m.Path] = true, true
		}
	}
	if len(pages) < copiedLinks || len(paths) < copiedLinks { // one page that many link to is a lost one of the skill's own
		return byFile, nil
	}
	return byFile, together
}

// describeCopied makes d stand for the dead links of one copied page, or of many.
func describeCopied(d *analysis.Diagnostic, links []reference.Mention) {
	var names, files []string
	for _, m := range links {
		names, files = append(names, m.Path), append(files, m.File.Path)
		d.Parts = append(d.Parts, analysis.Part{File: m.File.Path, Subject: m.Path, Offset: m.Span.Start, NewlyCaught: true})
	}
	d.Severity, d.Help = Info, "Link to the pages by their web addresses, or remove the links."
	d.Message = counted(len(names), "link") + " in this file lead nowhere, as if it was copied from elsewhere: " + quoteAll(names)
	if files = slices.Compact(files); len(files) > 1 {
		d.Message = counted(len(names), "link") + " in " + counted(len(files), "reference") + " lead nowhere, as if those were copied from elsewhere: " + quoteAll(names)
		d.Help += " The others are in " + quoteAll(files[1:]) + "."
	}
}
