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
	name := d.withoutOwnName(p)
	top, isAnchored := topFolder(name), p.origin != FromHere
	isSkillText := (strings.HasSuffix(name, "/SKILL.md") || oneOf(referenceFolders, topFolder(fromConventionalFolder(name)))) && isMarkdown(name)
	switch {
	case p.origin == fromUnknown || p.origin == FromMachine:
		return noClaim
	case extension(name) == "":
		return weakIf(isAnchored && top == "scripts")
	case climbs(name):
		return weakIf(isSkillText)
	case isAnchored && (isConventional(top) || isScript(name) || isSkillText):
		return strong
	case isAnchored: // settings, caches and notes appear beside a skill once it has run
		return weakIf(isMarkdown(name) && !isHousekeeping(name))
	case top == "":
		return noClaim
	case !isConventional(top):
		isKnown := d.isSkillFile && isMarkdown(name) && top[0] != '.' && !oneOf(projectFolders, top)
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
		if name := join(d.dir, p.path); d.has(name) { // the usual case, which needs no judging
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
	switch {
	case p.origin == FromHere && topFolder(p.path) == "" && d.miscased(p.path) != "":
		n.target, strength = target{state: wrongCase, asked: path.Join(path.Dir(d.miscased(p.path)), p.path), actual: d.miscased(p.path)}, strong
	case strength != noClaim || p.origin != fromUnknown && (p.inside != "" || p.origin == FromHome || len(d.endingIn(p.path)) > 0):
		n.target = d.resolve(p)
	}
	switch n.target.state {
	case unknown:
	case bundled:
		d.checkUse(n)
	case beyond:
		if p.origin == FromHere && d.isSkillFile && n.target.from != "" && strength != noClaim && d.isMeant(&n, weak) {
			d.note(&d.result.Outside, n)
		}
	case wrongCase:
		if top := topFolder(p.path); top != "" && top == strings.ToUpper(top) && top != strings.ToLower(top) {
			return // a blank to fill in, as in SCRIPTS/run.py
		}
		if (strength != noClaim || topFolder(p.path) != "") && d.isMeant(&n, strong) {
			d.note(&d.result.Missing, n)
		}
	case absent:
		if files := d.endingIn(p.path); len(files) == 1 && p.origin == FromHere && strings.HasPrefix(files[0], "scripts/") && d.isRunFromFolder(span) {
			n.target.actual = files[0]
			d.note(&d.result.Misplaced, n)
		} else if strength != noClaim && !d.isStandIn(p.path) && !d.isShorthand(p) && d.isMeant(&n, strength) && !d.isAccountedFor(n) {
			d.note(&d.result.Missing, n)
		}
	}
}

// checkUse notes how the text reaches a file that is there.
func (d *document) checkUse(n Mention) {
	text := d.file.Text
	if (n.pointer.origin == FromMachine || n.pointer.origin == FromHome) && d.isSaid(n.Span) && !d.roleOf(n.Span).near.has(made|shown|optional) &&
		(!n.target.isDir || n.pointer.origin == FromMachine || strings.HasSuffix(text[:n.Span.Start], "cd ")) {
		line := strings.TrimSpace(source.LineAt(text, n.Span.Start).Of(text))
		n.Doubtful = !d.isSkillFile || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "|")
		d.note(&d.result.Outside, n)
		n.Doubtful = false
	}
	if n.pointer.origin == FromPlugin && n.target.actual == n.pointer.path && !n.target.isDir && d.isSaid(n.Span) && !d.teachesSkills() && !d.roleOf(n.Span).near.has(made|shown) {
		if _, isAtRoot := d.findAbove(n.pointer.path); !isAtRoot {
			d.note(&d.result.Misplaced, n)
		}
	}
	switch {
	case n.target.isDir:
	case strings.HasSuffix(text[:n.Span.Start], "@"):
		if d.isSkillFile && isDocument(n.target.actual) && d.isSaid(n.Span) && d.doc.FenceAt(n.Span.Start) == nil {
			d.note(&d.result.Imported, n)
		}
	case !d.hinted[d.file.Path] && strings.Contains(n.Span.Of(text), "/") && d.isCommand(n.Span) && d.isSaid(n.Span):
		d.note(&d.result.Run, n)
	}
}

// isMeant reports whether the text around a path bears out a claim of this strength, and sets how surely.
func (d *document) isMeant(n *Mention, strength claim) bool {
	if !d.isSaid(n.Span) {
		return false
	}
	r := d.roleOf(n.Span)
	if r.leads && bundle.InFolder(n.pointer.path, bundle.References) {
		r.near &^= made // "Output format:" is what the file is about
	}
	if r.near.has(made | optional | foreign) {
		d.excused[n.pointer.path] = true
	}
	if strings.Contains(n.pointer.path, "example") && r.leads {
		r.near, r.anywhere = r.near&^shown, r.anywhere&^shown // "Examples:" is then what the file holds
	}
	if r.near.has(made | optional | foreign | shown) {
		return false
	}
	isAnchored, isThere := n.pointer.origin != FromHere, d.hasFolder(topFolder(n.pointer.path))
	isShown, isSent := d.isShown(n.Span.Start), r.near.has(read|run)
	isDotted := strings.HasPrefix(n.Span.Of(d.file.Text), "./") && !isDocument(n.pointer.path)
	block, isCode := d.blockAt(n.Span.Start)
	if isCode {
		n.Doubtful = isShown && !isScript(n.pointer.path) && !isAnchored || !d.isSure(*n, false, !block.runsProject || isMarkdown(n.pointer.path))
	} else {
		n.Doubtful = !d.isSure(*n, r.leads, r.near.has(run) || isSent && !isScript(n.pointer.path))
	}
	if n.Doubtful && !d.isSkillFile && n.target.state == absent && (isCode || !r.leads && !isSent) && len(d.endingIn(path.Base(n.pointer.path))) == 0 {
		return false
	}
	if (n.target.state == absent || topFolder(n.pointer.path) == "") && d.teachesSkills() {
		return isSent && d.isSkillFile && !r.anywhere.has(shown|foreign) && !isShown && (isAnchored && !isCode || !isAnchored && isThere && block.isShell)
	}
	if isCode {
		isSent = isSent || d.isCommand(n.Span)
		switch {
		case !block.isShell: // a file for the user, in which only a comment can speak to the model
			return !isMarkdownInfo(block.fence.Info) && r.near.has(read) && strength == strong && isMarkdown(n.pointer.path)
		case isAnchored:
		case !isSent, block.movesAt < n.Span.Start, block.runsProject && !isThere, isDotted && isShown:
			return false
		}
		r.leads = false
	}
	if strength == strong {
		if isShown && !isAnchored && !isCode && !isSent && !r.leads && topFolder(n.pointer.path) == "scripts" {
			return false // in a worked example, a script folder that is only talked about is some project's
		}
		return isAnchored || (d.isSkillFile || !isShown) && (isDocument(n.pointer.path) || !r.anywhere.has(foreign))
	}
	return r.leads && (d.isListed(n.Span.Start) || isThere && d.isSkillFile && !isShown && isMarkdown(n.pointer.path)) ||
		isSent && !r.anywhere.has(shown|foreign|optional) && (isThere && d.isSkillFile || !isShown && !isDotted)
}

// isSure reports whether a path's evidence is of a kind that is nearly always right.
// In other places authors as often speak of a neighbour's file or one in the user's project.
func (d *document) isSure(n Mention, leads, isSent bool) bool {
	top := topFolder(d.withoutOwnName(n.pointer))
	switch {
	case n.pointer.origin == FromPlugin: // a placeholder may be for some other plugin
		return strings.HasPrefix(strings.TrimLeft(n.Span.Of(d.file.Text), `"`), "$")
	case n.pointer.origin != FromHere, n.target.state == wrongCase && top != "":
		return true
	case !d.isSkillFile:
		return false
	case n.target.state == wrongCase:
		return true
	case oneOf([]string{"db", "jsonl", "log"}, extension(n.pointer.path)): // a record that grows as the skill runs
		return false
	case oneOf(referenceFolders, top), top == "..", d.hasFolder(top):
		return leads || isSent
	}
	// Any project may have scripts/ or assets/, and the skill has none.
	return leads && d.isListed(n.Span.Start) || isSent && top != "scripts" && !isScript(n.pointer.path)
}

// isAccountedFor reports whether a file that the skill lacks is a named neighbour's, or one that is never committed.
func (d *document) isAccountedFor(n Mention) bool {
	return n.pointer.origin == FromHere && d.neighbourWith(n.pointer.path) != "" ||
		d.folder.Ignored != nil && !climbs(n.target.asked) && !isLibrarySource(n.target.asked) && d.folder.Ignored(path.Join(d.folder.Dir, n.target.asked))
}

// isLibrarySource reports whether name is a script that no build makes, in scripts/lib.
// Stock ignore files list lib/ for build output, and so keep such a script out of the repository by accident.
func isLibrarySource(name string) bool {
	return path.Dir(name) == "scripts/lib" && oneOf([]string{"bash", "ps1", "py", "rb", "sh"}, extension(name))
}

// isShorthand reports whether p is exactly how the path of some bundled file ends.
func (d *document) isShorthand(p pointer) bool {
	return p.origin == FromHere && len(d.endingIn(p.path)) > 0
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
	// PLAN.md may well be made from templates/plan.md, and Node.js is no file.
	if len(files) != 1 || path.Base(files[0]) == name || !isDocument(name) && !isScript(name) || isHousekeeping(name) || isTemplate(files[0]) ||
		strings.EqualFold(extension(name), "js") || d.find(path.Join(path.Dir(files[0]), name)).state != wrongCase ||
		d.resolve(pointer{path: name}).state == beyond {
		return ""
	}
	return files[0]
}

// teachesSkills reports whether a body is about other skills or plugins: it keeps naming their files, or points the skill's variable at one.
func teachesSkills(text, own string) bool {
	_, folder, _ := strings.Cut(text, "SKILL_DIR=")
	folder, _, _ = strings.Cut(folder, "\n")
	return strings.Count(text, "SKILL.md")-strings.Count(text, "/SKILL.md")+strings.Count(text, "hooks.json")+strings.Count(text, "plugin.json") > 3 ||
		strings.Contains(text, "for SKILL_DIR in") || source.ContainsAny(folder, "$1", "${1", "/skills/") && !strings.Contains(folder, own)
}
