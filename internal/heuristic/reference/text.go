package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkText sorts a path in prose, a code span or a fence by where it leads. A dead one is weighed once the document has been read.
func (d *document) checkText(span source.Span, p pointer) {
	isBare, namesakes := p.origin == FromHere && topFolder(p.path) == "", d.endingIn(p.path)
	if len(namesakes) == 0 && (isBare || !d.mayBeShipped(p) && !d.mayHaveCompany(p)) {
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
	case m.target.state == absent && p.origin == FromHere && len(namesakes) > 0:
		d.checkShorthand(m, namesakes)
	case p.origin != FromMachine:
		d.dead = append(d.dead, m)
	}
}

// checkOddName takes a reference whose name goes on past a space or a bracket, where only its code span shows the end.
func (d *document) checkOddName(span source.Span, start pointer) {
	text := d.file.Text
	if extension(start.path) != "" || !oneOf(referenceFolders, topFolder(start.path)) || !strings.HasSuffix(text[:span.Start], "`") {
		return
	}
	rest, _, isClosed := strings.Cut(d.lineAfter(span), "`")
	if !isClosed || !isMarkdown(rest) || strings.ContainsAny(rest, "/,=") || strings.Count(rest, ".md") > 1 {
		return
	}
	span.End += len(rest)
	m := Mention{Span: span, pointer: d.understand(decode(span.Of(text))), Since: 2}
	if m.target = d.resolve(m.pointer); m.target.state == absent {
		d.dead = append(d.dead, m)
	}
}

// checkShorthand notes a bundled script that is run without its folder. A model can follow such a name, and a shell cannot.
func (d *document) checkShorthand(m Mention, namesakes []string) {
	text, script, program := d.file.Text, namesakes[0], strings.Trim(d.lineBefore(m.Span), " \t$")
	if !d.isSkillFile || len(namesakes) > 1 || !strings.HasPrefix(script, "scripts/") || !isScript(script) {
		return
	}
	if (program == "" || IsInterpreter(program)) && d.settingOf(m).isRun() && !d.movesAbout() {
		isAlias := program == "" && m.Span.Of(text) == m.pointer.path // the text may have named it so
		m.target.actual, m.Doubtful = script, isAlias || strings.Contains(text[max(0, m.Span.Start-nearbyBytes):m.Span.Start], script)
		d.note(&d.result.Misplaced, m)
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
	case strings.Contains(m.Span.Of(text), "/") && !oneOf(resourceFolders, topFolder(d.file.Path)):
		isPlain := d.isCommand(m.Span)
		if m.Since = score(!isPlain, 2); (isPlain || d.isLaunched(m.Span)) && d.isSaid(m.Span) && !d.isGivenInterpreter(m.Span) {
			d.note(&d.result.Run, m)
		}
	}
}

// isThroughOwnTree reports whether a path starts with two of the folders that hold the skill, as plugins/yard/ does.
func (d *document) isThroughOwnTree(p pointer) bool {
	top, rest, _ := strings.Cut(p.path, "/")
	return p.origin == FromHere && d.isSkillFile && topFolder(rest) != "" && strings.Contains("/"+d.folder.Dir, "/"+top+"/"+topFolder(rest)+"/")
}
