package reference

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkPlace notes a path that leads to a file, but only on its author's machine, in a checkout, or from some other folder than it says.
func (d *document) checkPlace(m Mention) {
	text, p, isOwn, isFile := d.file.Text, m.pointer, m.target.state == bundled, !m.target.isDir
	isVariable := text[m.Span.Start] == '$'
	isFromPlugin := p.origin == FromPlugin && isFile && (m.target.actual == p.path || m.target.actual == p.inside && isVariable)
	switch {
	case isOwn && (p.origin == FromMachine || p.origin == FromHome && (isFile || strings.HasSuffix(text[:m.Span.Start], "cd "))):
		if d.isSaid(m.Span) && !d.senseOf(m.Span).has(made|shown|optional) {
			m.Doubtful = !d.isSkillFile || d.isFallback(m) || d.isAboutInstalling(m)
			d.note(&d.result.Outside, m)
		}
	case isOwn && (p.rooted != "" || isFromPlugin):
		if d.isSaid(m.Span) && !d.teachesSkills() {
			m.Doubtful = !strings.Contains(m.Span.Of(text), "$") // the text may define a placeholder as the skill's folder
			m.pointer = pointer{origin: FromPlugin, path: cmp.Or(p.rooted, p.path)}
			d.note(&d.result.Misplaced, m)
		}
	case p.origin == FromPlugin && climbs(p.path): // it leads to a neighbour only from the skill's folder
		if isVariable && !climbs(strings.TrimPrefix(p.path, "../")) && !d.settingOf(m).has(unmeant) {
			d.note(&d.result.Misplaced, m)
		}
	case p.origin == fromUnknown && strings.HasPrefix(p.path, "~/.claude/skills/"): // a neighbour's
		if s := d.settingOf(m); isFile && !s.has(unmeant) && !d.isFallback(m) && !d.teachesSkills() {
			m.pointer.origin, m.Doubtful = FromHome, !d.isSkillFile || !s.isSent()
			d.note(&d.result.Outside, m)
		}
	case d.isFromCheckout(m) && d.isUsedOnceInstalled(m):
		d.note(&d.result.Outside, m)
	}
}

// isFallback reports whether the right path to the file has just been given.
func (d *document) isFallback(m Mention) bool {
	_, earlier, _ := strings.Cut(d.file.Text[max(0, m.Span.Start-2*lookBehind):m.Span.Start], "${CLAUDE_")
	return strings.Contains(earlier, "/"+path.Base(m.pointer.path))
}

// isAboutInstalling reports whether a path through a home folder may only say where things are kept: in a comment, a table or notes for maintainers,
// or to settings, of which the user's own copy outlives the plugin's updates there.
func (d *document) isAboutInstalling(m Mention) bool {
	return m.pointer.origin == FromHome && bundle.KindOf(m.target.actual).Is(bundle.Data) ||
		body.IsUnder(d.doc.Headings, m.Span.Start, []string{"maintain"}) ||
		source.HasAnyPrefix(strings.TrimSpace(d.lineBefore(m.Span)), "#", "|")
}

// isFromCheckout reports whether a skill that is to be installed names a file from a folder above it. An installer is meant for a checkout.
func (d *document) isFromCheckout(m Mention) bool {
	p := m.pointer
	switch {
	case !d.isSkillFile || d.isOfProject || m.target.isDir || stem(p.path) == "SKILL" || stem(p.path) == "install":
		return false
	case m.target.state == bundled:
		return p.isLong
	}
	return d.isThroughOwnTree(p) || p.origin == FromHere && m.target.from != "" && isScript(p.path) && topFolder(p.path) != ""
}

// isUsedOnceInstalled reports whether the model is to run or read the file in its work, and not in the upkeep of a checkout.
func (d *document) isUsedOnceInstalled(m Mention) bool {
	s, name := d.settingOf(m), m.pointer.path
	isUsed := s.isRun()
	if !isScript(name) {
		isUsed = s.has(read) && !s.has(unmeant) && !s.hasMoved && (m.pointer.isLong || fromConventionalFolder(name) != "")
	}
	heading := body.HeadingAt(d.doc.Headings, m.Span.Start)
	isUpkeep := oneOf(upkeepHeadings, heading) && !strings.Contains(d.folder.Name(), heading)
	return isUsed && !isUpkeep && !d.isFallback(m) && !d.teachesSkills()
}
