package reference

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// noteLive remembers a path of SKILL.md that leads to a bundled file. It vouches for others that are written with the same folder.
func (d *document) noteLive(span source.Span, p pointer) {
	if d.isSkillFile && d.has(cmp.Or(p.inside, p.path)) {
		folder := d.writtenFolder(span)
		d.live[folder] = append(d.live[folder], span.Start)
	}
}

func (d *document) writtenFolder(span source.Span) string {
	written := span.Of(d.file.Text)
	return written[:strings.LastIndexAny(written, `/\`)+1]
}

// mayHaveCompany is true of a path after an unknown variable, which other paths may show to be the skill's folder.
func (d *document) mayHaveCompany(p pointer) bool {
	return d.isSkillFile && p.origin == fromUnknown && p.inside == p.path && isConventional(topFolder(p.path))
}

func (s *suspect) hasCompany() bool { return len(s.live[s.writtenFolder(s.Span)]) > 0 }

// isAmongLive reports whether the line above or below names a bundled file of the same folder, as the rows of a list of files do.
func (s *suspect) isAmongLive() bool {
	text, places := s.file.Text, s.live[s.writtenFolder(s.Span)]
	next, _ := slices.BinarySearch(places, s.Span.Start)
	return slices.ContainsFunc(places[max(0, next-1):min(len(places), next+1)], func(at int) bool {
		start, end := min(at, s.Span.Start), max(at, s.Span.Start)
		return end-start < nearbyBytes && strings.Count(text[start:end], "\n") == 1
	})
}

// vouch keeps a path of SKILL.md that has the points to be sure, or the company, whatever loose words stand near it or near another mention of it.
func (s *suspect) vouch(points int) {
	around, name := s.setting, s.withoutOwnName(s.pointer)
	top := topFolder(name)
	isFromElsewhere := around.hasMoved || around.runsProject && !s.pointer.isAnchored() || s.pointer.origin == FromPlugin
	if !s.isSkillFile || s.target.state != absent || !isConventional(top) || isFromElsewhere {
		return
	}
	isCode := isScript(name) || top == "scripts" && extension(name) == "" && around.has(run)
	isReference := oneOf(referenceFolders, top) && isDocument(name)
	if !isCode && !isReference && (!strings.Contains(name, "template") || extension(name) == "") { // anything else may well be written there
		return
	}
	if s.pointer.origin == fromUnknown && s.resolve(pointer{path: name}).state != absent { // it has not been looked for yet
		return
	}
	isRow := around.leads || around.inCode
	isTool := isCode && around.has(made) // as in "make it with"
	isOrder := around.has(run) || !isRow && (around.has(read) || isTool)
	if points >= sure || !around.isExample && (isOrder && s.hasCompany() || isRow && s.isAmongLive()) {
		s.vouched = append(s.vouched, s)
	}
}

// withVouched adds to a document's missing files those that were vouched for, or makes them sure where they are there as doubtful.
func (d *document) withVouched(missing []Mention) []Mention {
	index := map[string]int{}
	for i, m := range missing {
		index[m.Path] = i
	}
	for _, s := range d.vouched {
		i, isNoted := index[d.withoutOwnName(s.pointer)]
		if isNoted && !missing[i].Doubtful || d.excused[s.path].has(firm) || s.pointer.isAnchored() && s.isSetElsewhere() {
			continue
		}
		since := max(1, s.Since)
		if s.isNeighbours(nearbyBytes) {
			// In a list of the skill's own files, only the row itself can give one to a neighbour.
			if since = 2; !s.isAmongLive() || s.isNeighbours(len(s.lineBefore(s.Span))) {
				continue
			}
		}
		m := Mention{Span: s.Span, Spans: []source.Span{s.Span}, pointer: s.pointer, target: s.target, Since: since, Elsewhere: d.lookalike(s.Mention, s.trail)}
		switch d.complete(&m); {
		case m.Elsewhere == "" && s.mayComeFromElsewhere():
		case isNoted:
			missing[i].Doubtful, missing[i].Since = false, since
		default:
			index[m.Path], missing = len(missing), append(missing, m)
		}
	}
	return missing
}
