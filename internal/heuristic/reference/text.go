package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkText sorts a path in prose, a code span or a fence by where it leads. A dead one is weighed once the document has been read.
func (d *document) checkText(span source.Span, p pointer) {
	m := Mention{Span: span, pointer: p}
	isOwnOnMachine := p.origin == FromMachine && d.has(p.inside) // checkUse has more to say
	if d.isSkillFile && !isOwnOnMachine && d.isInstallGuess(span.Of(d.file.Text)) && d.isSaid(span) && !d.isFallback(m) && !d.senseOf(span).has(made|shown) {
		if d.note(&d.result.Outside, Mention{Span: span, pointer: pointer{origin: FromInstall, path: p.path}, target: target{asked: p.path}}); p.origin != FromSkill {
			return
		}
	}
	isBare, namesakes := p.origin == FromHere && topFolder(p.path) == "", d.endingIn(p.path)
	if m.target = (target{state: absent, asked: p.path}); len(namesakes) > 0 || !isBare && d.mayBeShipped(p) {
		m.target = d.resolve(p)
	} else if !isBare || !d.isSkillFile || !strings.Contains(p.path, "-") {
		return
	}
	switch {
	case m.target.state == bundled:
		d.live = append(d.live, span)
		d.checkUse(m)
	case p.origin == FromMachine:
		d.checkMachine(m)
	case m.target.state == beyond:
		d.checkBeyond(m)
	case isBare && len(namesakes) > 0 && path.Base(namesakes[0]) != p.path:
		// PLAN.md may well be made from templates/plan.md, or as phases/plan.md says.
		actual := namesakes[0]
		if len(namesakes) == 1 && d.isSkillFile && isDocument(actual) && !isHousekeeping(actual) && !isTemplate(actual) &&
			(topFolder(actual) == "" || d.settingOf(m).has(read) && !strings.Contains(d.file.Text, actual)) {
			m.target = target{state: wrongCase, asked: path.Join(path.Dir(actual), p.path), actual: actual}
			d.dead = append(d.dead, m)
		}
	case m.target.state == absent && p.origin == FromHere && len(namesakes) > 0: // shorthand, which only a command cannot follow
		if d.live = append(d.live, span); len(namesakes) == 1 && strings.HasPrefix(namesakes[0], "scripts/") && d.isRunFromFolder(m) {
			isAlias := strings.TrimSpace(d.lineBefore(span)) == "" && span.Of(d.file.Text) == p.path // the text may have named it so
			m.target.actual, m.Doubtful = namesakes[0], isAlias || strings.Contains(d.file.Text[max(0, span.Start-nearbyBytes):span.Start], namesakes[0])
			d.note(&d.result.Misplaced, m)
		}
	default:
		d.dead = append(d.dead, m)
	}
}

// isInstallGuess reports whether a path looks for the skill's own plugin where Claude Code does not keep it, or keeps only one version.
// A marketplace's checkout, under plugins/marketplaces/, is there for all who install from it.
func (d *document) isInstallGuess(written string) bool {
	_, place, ok := strings.Cut(written, "/.claude/")
	if !ok {
		return false
	}
	above, below, isOwn := strings.Cut(place+"/", "/"+path.Base(path.Join(d.folder.Dir, "../.."))+"/")
	isPinned := strings.HasPrefix(above, "plugins/cache/") && strings.IndexAny(below, "0123456789") == 0 && extension(place) != ""
	return isOwn && (isPinned || topFolder(above+"/") == "marketplaces" || above == "plugins" && source.HasAnyPrefix(below, "skills/", "scripts/"))
}

// mayBeShipped spares the search for a path that could only be the user's or the system's.
func (d *document) mayBeShipped(p pointer) bool {
	top, isThroughSkills := topFolder(p.path), afterSkillsFolder(p.path) != p.path
	switch {
	case p.origin == fromUnknown:
		return isThroughSkills && !strings.Contains(p.path, ":/")
	case isScript(p.path) || isMarkdown(p.path):
		return p.origin != FromHere || isThroughSkills || d.isOfProject || climbs(p.path) || !strings.HasPrefix(top, ".")
	}
	return p.origin != FromHere || p.inside != "" || isConventional(top) || d.isThroughOwnTree(p)
}

// checkUse notes how the text reaches a bundled file.
func (d *document) checkUse(m Mention) {
	text, p := d.file.Text, m.pointer
	switch {
	case p.origin == FromMachine, p.origin == FromHome && (!m.target.isDir || strings.HasSuffix(text[:m.Span.Start], "cd ")):
		if d.isSaid(m.Span) && !d.senseOf(m.Span).has(made|shown|optional) {
			isSettings := p.origin == FromHome && bundle.KindOf(m.target.actual).Is(bundle.Data) // a user's own copy outlives the plugin's updates there
			outside := m
			outside.Doubtful = !d.isSkillFile || isSettings || d.isFallback(m) || body.IsUnder(d.doc.Headings, m.Span.Start, []string{"maintain"}) || source.HasAnyPrefix(strings.TrimSpace(d.lineBefore(m.Span)), "#", "|")
			d.note(&d.result.Outside, outside)
		}
	case p.origin == FromPlugin && m.target.actual == p.path && !m.target.isDir && d.isSaid(m.Span) && !d.teachesSkills():
		if _, isAtRoot := d.findAbove(p.path); !isAtRoot {
			d.note(&d.result.Misplaced, m)
		}
	case p.rooted != "" && d.isSaid(m.Span) && !d.teachesSkills():
		d.note(&d.result.Misplaced, Mention{Span: m.Span, pointer: pointer{origin: FromPlugin, path: p.rooted}, target: m.target})
	case p.isLong:
		d.checkUninstalled(m)
	}
	switch {
	case m.target.isDir:
	case strings.HasSuffix(text[:m.Span.Start], "@"):
		if d.isSkillFile && isDocument(m.target.actual) && d.isSaid(m.Span) && d.doc.FenceAt(m.Span.Start) == nil {
			d.note(&d.result.Imported, m)
		}
	case !oneOf(resourceFolders, topFolder(d.file.Path)) && strings.Contains(m.Span.Of(text), "/") && d.isCommand(m.Span) && d.isSaid(m.Span):
		d.note(&d.result.Run, m)
	}
}

// checkBeyond notes a file that is there, but outside the skill, where the path will not lead once the skill is installed.
func (d *document) checkBeyond(m Mention) {
	p := m.pointer
	switch {
	case p.origin == FromPlugin && climbs(p.path): // it leads to a file only from the skill's folder
		if strings.HasPrefix(m.Span.Of(d.file.Text), "$") && d.exists(path.Dir(d.folder.Dir), strings.TrimPrefix(p.path, "../")) && d.isPlain(m) {
			d.note(&d.result.Misplaced, m)
		}
	case p.origin == fromUnknown && strings.HasPrefix(p.path, "~/.claude/skills/"): // a neighbour's
		if !m.target.isDir && !d.isFallback(m) && d.isPlain(m) && !d.teachesSkills() {
			m.pointer.origin, m.Doubtful = FromHome, !d.isSkillFile || !d.senseOf(m.Span).has(read|run)
			d.note(&d.result.Outside, m)
		}
	case d.isThroughOwnTree(p):
		d.checkUninstalled(m)
	case p.origin == FromHere && d.isSkillFile && m.target.from != "" && isConventional(topFolder(p.path)):
		d.dead = append(d.dead, m)
	case p.origin == FromHere && m.target.from != "" && isScript(p.path) && topFolder(p.path) != "":
		d.checkUninstalled(m)
	}
}

// checkMachine notes a path by which SKILL.md sends the model into the home folder of a user whom it names.
func (d *document) checkMachine(m Mention) {
	_, below, _ := strings.Cut(strings.Replace(strings.ToLower(m.pointer.path), "/home/", "/users/", 1), "/users/")
	user, rest, _ := strings.Cut(below, "/")
	if !d.isSkillFile || rest == "" || oneOf(anyUser, user) || isPlaceholder(user) || !d.isSaid(m.Span) {
		return
	}
	s, line := d.settingOf(m), d.lineBefore(m.Span)
	isUsed := s.has(read|run) || s.leads || strings.HasSuffix(line, "cd ") || s.inCode && isScript(rest) && strings.TrimSpace(line) == ""
	isMapped := strings.Contains(firstSentence(d.file.Text[m.Span.End:min(len(d.file.Text), m.Span.End+lookAhead)]), "` → `") // an input and its result
	if m.Doubtful = true; isUsed && !isMapped && !s.isExample && !s.has(shown) {
		d.note(&d.result.Outside, m)
	}
}

// checkUninstalled notes a script that a block runs, or a file that the model is to read, by a path that holds only in some checkout. An installer is meant for one.
func (d *document) checkUninstalled(m Mention) {
	name := m.pointer.path
	if !d.isSkillFile || d.isOfProject || m.target.isDir || d.isFallback(m) || stem(name) == "SKILL" || stem(name) == "install" || !d.isPlain(m) || d.teachesSkills() {
		return
	}
	s := d.settingOf(m)
	isRun := isScript(name) && s.inCode && s.has(run)
	isRead := !isScript(name) && s.has(read) && (m.pointer.isLong || fromConventionalFolder(name) != "")
	if (isRun || isRead) && !s.hasMoved {
		d.note(&d.result.Outside, m)
	}
}

// isThroughOwnTree reports whether a path starts with two of the folders that hold the skill, as plugins/yard/ does.
func (d *document) isThroughOwnTree(p pointer) bool {
	top, rest, _ := strings.Cut(p.path, "/")
	return p.origin == FromHere && d.isSkillFile && topFolder(rest) != "" && strings.Contains("/"+d.folder.Dir, "/"+top+"/"+topFolder(rest)+"/")
}

// isFallback reports whether the right path to the file has just been given.
func (d *document) isFallback(m Mention) bool {
	_, earlier, _ := strings.Cut(d.file.Text[max(0, m.Span.Start-2*lookBehind):m.Span.Start], "${CLAUDE_")
	return strings.Contains(earlier, "/"+path.Base(m.pointer.path))
}
