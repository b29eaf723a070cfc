package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// claim is how strongly a path, by its shape and by what the skill holds, says that it is a bundled file.
type claim uint8

const (
	noClaim claim = iota
	weak          // the user's project may as well have it, so the text must send the model there
	strong        // it counts unless the text says otherwise
)

func (d *document) claimOf(p pointer) claim {
	if p.origin == fromUnknown || p.origin == FromMachine || p.origin == FromHere && !strings.Contains(p.path, "/") {
		return noClaim
	}
	name := d.withoutOwnName(p)
	top, isAnchored := topFolder(name), p.origin != FromHere
	isSkillText := (strings.HasSuffix(name, "/SKILL.md") || oneOf(referenceFolders, topFolder(fromConventionalFolder(name)))) && isMarkdown(name)
	switch {
	case extension(name) == "":
		return weakIf(isAnchored && top == "scripts")
	case climbs(name):
		return weakIf(isSkillText || p.origin == FromPlugin && isScript(name))
	case isAnchored && (isConventional(top) || isScript(name) || isSkillText):
		return strong
	case isAnchored: // settings, caches and notes appear beside a skill once it has run
		return weakIf(isMarkdown(name) && !isHousekeeping(name))
	case !isConventional(top):
		isKnown := d.isSkillFile && isMarkdown(name) && top != "" && top[0] != '.' && !oneOf(projectFolders, top)
		return weakIf(isKnown && (d.hasFolder(top) || isSkillText && d.exists(path.Dir(d.folder.Dir), top+"/SKILL.md")))
	case !d.hasFolder(top) && (!d.isSkillFile || top != strings.ToLower(top)): // Unity's Assets/, a virtual environment's Scripts/
		return noClaim
	case isSkillText, d.isSkillFile && d.hasFolder(path.Dir(name)):
		return strong
	}
	return weak
}

func weakIf(holds bool) claim {
	if holds {
		return weak
	}
	return noClaim
}

// checkText judges a path in prose, a code span or a fence.
func (d *document) checkText(span source.Span, p pointer) {
	n := Mention{Span: span, pointer: p}
	if p.origin == FromHere {
		if name := p.candidates(d.dir)[0]; d.has(name) { // the usual case, which needs no judging
			n.target = target{state: bundled, asked: name, actual: name}
			d.checkUse(n)
			return
		}
	}
	if file := d.underOldName(p); file != "" && d.isSaid(span) && !d.roleOf(span).near.has(made|shown|optional|foreign) && !d.teachesSkills() {
		n.target, n.Renamed = target{state: bundled, asked: file, actual: file}, true
		d.note(&d.result.Misplaced, n)
		return
	}
	strength := d.claimOf(p)
	switch isBare := p.origin == FromHere && topFolder(p.path) == ""; {
	case isBare && d.isSkillFile && d.miscased(p.path) != "":
		actual := d.miscased(p.path)
		n.target, strength = target{state: wrongCase, asked: path.Join(path.Dir(actual), p.path), actual: actual}, strong
	case strength != noClaim || d.mayLeadToOwnFile(p):
		n.target = d.resolve(p)
	}
	if strength == noClaim && (n.target.state == unknown || n.target.state == absent) {
		d.checkBeside(n)
	}
	switch n.target.state {
	case unknown:
		if d.isOnOneMachine(n) {
			n.Doubtful = true
			d.note(&d.result.Outside, n)
		}
	case bundled:
		d.checkUse(n)
	case beyond:
		switch {
		case p.origin == FromHere && d.isSkillFile && n.target.from != "" && strength != noClaim && d.isMeant(&n, weak) && !d.excused[p.path] && !strings.Contains(d.file.Text[:span.Start], "/"+p.path): // else it is short for an earlier path
			d.note(&d.result.Outside, n)
		case p.origin == FromPlugin && climbs(p.path):
			d.checkClimb(n)
		case d.isThroughOwnTree(p):
			d.checkUninstalled(n)
		}
	case wrongCase:
		top := topFolder(p.path)
		isBlank := top != "" && top == strings.ToUpper(top) // SCRIPTS/run.py is for the reader to fill in
		if !isBlank && d.isMeant(&n, strong) {
			d.note(&d.result.Missing, n)
		}
	case absent:
		d.checkAbsent(n, strength)
	}
}

// isOnOneMachine reports whether SKILL.md sends the model into the home folder of a user whom it names.
func (d *document) isOnOneMachine(n Mention) bool {
	if n.pointer.origin != FromMachine || !d.isSkillFile {
		return false
	}
	_, below, _ := strings.Cut(strings.Replace(strings.ToLower(n.pointer.path), "/home/", "/users/", 1), "/users/")
	user, rest, _ := strings.Cut(below, "/")
	if rest == "" || oneOf(anyUser, user) || isPlaceholder(user) || !d.isSaid(n.Span) {
		return false
	}
	s := d.settingOf(n)
	return s.isShell && !s.isShown && !s.anywhere.has(shown) && (s.isSent || s.leads || strings.HasSuffix(d.file.Text[:n.Span.Start], "cd ") || s.fence != nil && isScript(rest) && d.opensLine(n.Span))
}

// mayLeadToOwnFile reports whether a path that claims nothing is still worth a look, since it may reach a bundled file in a way that will not last.
func (d *document) mayLeadToOwnFile(p pointer) bool {
	switch {
	case p.origin == fromUnknown:
		return false
	case p.inside != "", p.origin == FromHome, d.isThroughOwnTree(p):
		return true
	}
	return len(d.endingIn(p.path)) > 0 && (isScript(p.path) || p.origin != FromHere || strings.Contains(p.path, "/"))
}

// checkAbsent judges a path that leads nowhere. If a bundled file's path ends in it, it is shorthand, which only a command cannot follow.
func (d *document) checkAbsent(n Mention, strength claim) {
	if files := d.endingIn(n.pointer.path); len(files) > 0 && n.pointer.origin == FromHere {
		if len(files) == 1 && strings.HasPrefix(files[0], "scripts/") && d.isRunFromFolder(n.Span) {
			n.target.actual = files[0]
			d.note(&d.result.Misplaced, n)
		}
	} else if strength != noClaim && !d.isStandIn(n.pointer.path) && d.isMeant(&n, strength) && !d.isAccountedFor(n) {
		d.note(&d.result.Missing, n)
	}
}

// checkUse notes how the text reaches a file that is there.
func (d *document) checkUse(n Mention) {
	text := d.file.Text
	if (n.pointer.origin == FromMachine || n.pointer.origin == FromHome) && d.isSaid(n.Span) && !d.roleOf(n.Span).near.has(made|shown|optional) &&
		(!n.target.isDir || n.pointer.origin == FromMachine || strings.HasSuffix(text[:n.Span.Start], "cd ")) {
		line := strings.TrimSpace(source.LineAt(text, n.Span.Start).Of(text))
		isSettings := n.pointer.origin == FromHome && bundle.KindOf(n.target.actual).Is(bundle.Data) // a user's own copy outlives the plugin's updates there
		_, earlier, _ := strings.Cut(text[max(0, n.Span.Start-lookBehind):n.Span.Start], "${CLAUDE_")
		isFallback := strings.Contains(earlier, "/"+n.target.actual) // for the right path, just given
		d.note(&d.result.Outside, Mention{Span: n.Span, pointer: n.pointer, target: n.target, Doubtful: !d.isSkillFile || isSettings || isFallback || source.HasAnyPrefix(line, "#", "|")})
	}
	if n.pointer.origin == FromPlugin && n.target.actual == n.pointer.path && !n.target.isDir && d.isSaid(n.Span) && !d.teachesSkills() {
		if _, isAtRoot := d.findAbove(n.pointer.path); !isAtRoot {
			d.note(&d.result.Misplaced, n)
		}
	} else if n.pointer.isLong {
		d.checkUninstalled(n)
	}
	switch {
	case n.target.isDir:
	case strings.HasSuffix(text[:n.Span.Start], "@"):
		if d.isSkillFile && isDocument(n.target.actual) && d.isSaid(n.Span) && d.doc.FenceAt(n.Span.Start) == nil {
			d.note(&d.result.Imported, n)
		}
	case !oneOf(resourceFolders, topFolder(d.file.Path)) && strings.Contains(n.Span.Of(text), "/") && d.isCommand(n.Span) && d.isSaid(n.Span):
		d.note(&d.result.Run, n)
	}
}

// isAccountedFor reports whether a file that the skill lacks is a named neighbour's, which @path cannot mean, or one that is never committed.
func (d *document) isAccountedFor(n Mention) bool {
	return n.pointer.origin == FromHere && d.file.Text[max(0, n.Span.Start-1)] != '@' && d.neighbourWith(n.pointer.path) != "" || d.isNeverCommitted(n.target.asked)
}

// isNeverCommitted reports whether git ignores a file. A stock ignore file may hide scripts/lib/ by accident, so a script that no build makes does not count.
func (d *document) isNeverCommitted(name string) bool {
	return d.folder.Ignored != nil && !climbs(name) && !oneOf(handWritten, extension(name)) && d.folder.Ignored(path.Join(d.folder.Dir, name))
}

// isStandIn reports whether name stands for some file, as legN.md does beside leg1.md.
func (d *document) isStandIn(name string) bool {
	base := strings.TrimSuffix(name, path.Ext(name))
	before := strings.TrimRight(base, "NX")
	return isPlaceholder(name) || before != base && len(d.startingWith(before)) > 0
}

// miscased returns the one bundled file that a bare name matches but for its letter case.
func (d *document) miscased(name string) string {
	files := d.endingIn(name)
	// PLAN.md may well be made from templates/plan.md.
	if len(files) != 1 || path.Base(files[0]) == name || !isDocument(name) || isHousekeeping(name) || isTemplate(files[0]) || d.resolve(pointer{path: name}).state == beyond {
		return ""
	}
	return files[0]
}

// teachesSkills reports whether a body is about other skills or plugins: it keeps naming their files.
func teachesSkills(text string) bool {
	return strings.Count(text, "SKILL.md")-strings.Count(text, "/SKILL.md")+strings.Count(text, "hooks.json")+strings.Count(text, "plugin.json") > 3
}
