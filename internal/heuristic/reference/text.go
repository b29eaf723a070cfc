package reference

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkText sorts a path in prose, a code span or a fence by where it leads. A dead one is weighed once the document has been read.
func (d *document) checkText(span source.Span, p pointer) {
	isBare, namesakes := p.origin == FromHere && topFolder(p.path) == "", d.endingIn(p.path)
	if len(namesakes) == 0 && (isBare || !d.mayBeShipped(p)) {
		return
	}
	m := Mention{Span: span, pointer: p, target: d.resolve(p)}
	switch {
	case m.target.state == bundled:
		if d.checkUse(m); p.origin != FromHere {
			d.checkPlace(m)
		}
	case m.target.state == beyond && (p.origin != FromHere || !d.isSkillFile || !isConventional(topFolder(p.path)) || d.isThroughOwnTree(p)): // else it may be meant as the skill's
		d.checkPlace(m)
	case isBare && path.Base(namesakes[0]) != p.path && (m.target.state == absent || !d.isSkillFile || !isDocument(p.path) || isHousekeeping(p.path) || isTemplate(p.path)):
		// PLAN.md may well be made from templates/plan.md, or as phases/plan.md says.
	case m.target.state == absent && p.origin == FromHere && len(namesakes) > 0: // shorthand, which only a command cannot follow
		program := strings.Trim(d.lineBefore(span), " \t$")
		if len(namesakes) == 1 && strings.HasPrefix(namesakes[0], "scripts/") && d.isSkillFile && isScript(p.path) && (program == "" || IsInterpreter(program)) && d.settingOf(m).isRun() && !d.movesAbout() {
			isAlias := program == "" && span.Of(d.file.Text) == p.path // the text may have named it so
			m.target.actual, m.Doubtful = namesakes[0], isAlias || strings.Contains(d.file.Text[max(0, span.Start-nearbyBytes):span.Start], namesakes[0])
			d.note(&d.result.Misplaced, m)
		}
	case p.origin != FromMachine:
		d.dead = append(d.dead, m)
	}
}

// mayBeShipped spares the search for a path that could only be the user's or the system's.
func (d *document) mayBeShipped(p pointer) bool {
	if p.origin == fromUnknown {
		return afterSkillsFolder(p.path) != p.path && !strings.Contains(p.path, ":/")
	}
	isText := (isScript(p.path) || isMarkdown(p.path)) && (p.path[0] != '.' || d.isOfProject || climbs(p.path) || afterSkillsFolder(p.path) != p.path)
	return p.origin != FromHere || p.inside != "" || isText || isConventional(topFolder(p.path)) || d.isThroughOwnTree(p)
}

// checkUse notes a bundled file that is written as an import, or run by its path alone.
func (d *document) checkUse(m Mention) {
	switch text := d.file.Text; {
	case m.target.isDir:
	case strings.HasSuffix(text[:m.Span.Start], "@"):
		if d.isSkillFile && isDocument(m.target.actual) && d.isSaid(m.Span) && d.doc.FenceAt(m.Span.Start) == nil && !d.senseOf(m.Span).has(read) {
			d.note(&d.result.Imported, m)
		}
	case strings.Contains(m.Span.Of(text), "/") && d.isCommand(m.Span) && !oneOf(resourceFolders, topFolder(d.file.Path)) && d.isSaid(m.Span):
		d.note(&d.result.Run, m)
	}
}

// checkPlace notes a path that holds only on its author's machine, in a checkout, or from some other folder than it says.
func (d *document) checkPlace(m Mention) {
	text, p, isOwn, isFile := d.file.Text, m.pointer, m.target.state == bundled, !m.target.isDir
	_, earlier, _ := strings.Cut(text[max(0, m.Span.Start-2*lookBehind):m.Span.Start], "${CLAUDE_")
	isFallback := strings.Contains(earlier, "/"+path.Base(p.path)) // the right path has just been given
	isFromPlugin := p.origin == FromPlugin && isFile && (m.target.actual == p.path || m.target.actual == p.inside && text[m.Span.Start] == '$')
	list, isFault := &d.result.Outside, false
	switch {
	case isOwn && (p.origin == FromMachine || p.origin == FromHome && (isFile || strings.HasSuffix(text[:m.Span.Start], "cd "))):
		isSettings := p.origin == FromHome && bundle.KindOf(m.target.actual).Is(bundle.Data) // a user's own copy outlives the plugin's updates there
		isFault = d.isSaid(m.Span) && !d.senseOf(m.Span).has(made|shown|optional)
		m.Doubtful = !d.isSkillFile || isSettings || isFallback || body.IsUnder(d.doc.Headings, m.Span.Start, []string{"maintain"}) || source.HasAnyPrefix(strings.TrimSpace(d.lineBefore(m.Span)), "#", "|")
	case isOwn && (p.rooted != "" || isFromPlugin):
		m.Doubtful = p.rooted == "" && !strings.Contains(m.Span.Of(text), "$") // the text may define a placeholder as the skill's folder
		list, isFault, m.pointer = &d.result.Misplaced, d.isSaid(m.Span) && !d.teachesSkills(), pointer{origin: FromPlugin, path: cmp.Or(p.rooted, p.path)}
	case p.origin == FromPlugin && climbs(p.path): // it leads to a neighbour only from the skill's folder
		list, isFault = &d.result.Misplaced, text[m.Span.Start] == '$' && !climbs(strings.TrimPrefix(p.path, "../")) && !d.settingOf(m).has(unmeant)
	case p.origin == fromUnknown && strings.HasPrefix(p.path, "~/.claude/skills/"): // a neighbour's
		s := d.settingOf(m)
		isFault, m.pointer.origin, m.Doubtful = isFile && !s.has(unmeant) && !isFallback && !d.teachesSkills(), FromHome, !d.isSkillFile || !s.has(read|run)
	case !d.isSkillFile || d.isOfProject || !isFile || stem(p.path) == "SKILL" || stem(p.path) == "install": // an installer is meant for a checkout
	case p.isLong && isOwn, !isOwn && (d.isThroughOwnTree(p) || p.origin == FromHere && m.target.from != "" && isScript(p.path) && topFolder(p.path) != ""):
		s := d.settingOf(m)
		isRead := s.has(read) && !s.has(unmeant) && !s.hasMoved && (p.isLong || fromConventionalFolder(p.path) != "")
		heading := body.HeadingAt(d.doc.Headings, m.Span.Start)
		isUpkeep := oneOf(upkeepHeadings, heading) && !strings.Contains(d.folder.Name(), heading) // that is done in a checkout
		isFault = (isScript(p.path) && s.isRun() || !isScript(p.path) && isRead) && !isFallback && !isUpkeep && !d.teachesSkills()
	}
	if isFault {
		d.note(list, m)
	}
}

// isThroughOwnTree reports whether a path starts with two of the folders that hold the skill, as plugins/yard/ does.
func (d *document) isThroughOwnTree(p pointer) bool {
	top, rest, _ := strings.Cut(p.path, "/")
	return p.origin == FromHere && d.isSkillFile && topFolder(rest) != "" && strings.Contains("/"+d.folder.Dir, "/"+top+"/"+topFolder(rest)+"/")
}
