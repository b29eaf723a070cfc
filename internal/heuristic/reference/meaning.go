package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// setting is what surrounds a path in text.
type setting struct {
	role
	block
	inCode     bool
	isSent     bool // the words before it send the model there
	isShown    bool // it is under a heading for things to imitate
	isAnchored bool // it starts from the skill's or the plugin's folder by name
	hasFolder  bool // the skill has its first folder
	isDotted   bool // it is no document and starts with ./, as a command in the user's project does
}

func (d *document) settingOf(n Mention) setting {
	name := n.pointer.path
	s := setting{
		role: d.roleOf(n.Span), isShown: d.isShown(n.Span.Start), isAnchored: n.pointer.origin != FromHere, hasFolder: d.hasFolder(topFolder(name)),
		isDotted: strings.HasPrefix(n.Span.Of(d.file.Text), "./") && !isDocument(name),
	}
	s.block, s.inCode = d.blockAt(n.Span.Start)
	s.isSent = s.near.has(read | run)
	if s.leads && oneOf(referenceFolders, topFolder(name)) {
		s.near &^= made // "Output format:" says what the file is about
	}
	if s.leads && strings.Contains(name, "example") {
		s.near &^= shown // and so does "Examples:"
	}
	return s
}

// isMeant reports whether the text around a path bears out a claim of this strength, and sets how surely.
func (d *document) isMeant(n *Mention, strength claim) bool {
	if !d.isSaid(n.Span) {
		return false
	}
	name, s := n.pointer.path, d.settingOf(*n)
	if s.near.has(made | optional | foreign) {
		d.excused[name] = true
	}
	if s.near.has(made|optional|foreign|shown) || d.isMadeFromNamesake(*n, s) {
		return false
	}
	n.Doubtful = !d.isSure(*n, s)
	if isInPassing := s.inCode || !s.leads && !s.isSent; n.Doubtful && isInPassing && !d.isSkillFile {
		return false
	}
	if n.target.state == absent && d.teachesSkills() {
		n.Doubtful = n.Doubtful || !s.isAnchored && !d.isListed(n.Span.Start)
		// Only an order tells its own path from those of the skills that it shows how to write.
		return d.isSkillFile && s.isSent && (s.isAnchored && !s.inCode || !s.isAnchored && s.hasFolder)
	}
	if !s.isShell { // a file for the user, in which only a comment can speak to the model
		return !s.fence.HoldsMarkdown() && s.near.has(read) && isMarkdown(name)
	}
	if s.inCode {
		s.isSent, s.leads = s.isSent || d.isCommand(n.Span), false
		if isElsewhere := s.movesAt < n.Span.Start || s.runsProject && !s.hasFolder || s.isDotted && s.isShown; !s.isAnchored && (!s.isSent || isElsewhere) {
			return false
		}
	}
	if strength == strong {
		return s.isAnchored || !s.contradicts(name)
	}
	return d.bearsOutWeakClaim(*n, s)
}

// isMadeFromNamesake is true of PLAN.md where the skill has phases/plan.md, which says how to write it.
func (d *document) isMadeFromNamesake(n Mention, s setting) bool {
	return n.target.state == wrongCase && topFolder(n.pointer.path) == "" && topFolder(n.target.actual) != "" &&
		(!s.isSent || strings.Contains(d.file.Text, n.target.actual))
}

// contradicts reports whether the sentence gives the file to someone else, or a worked example only talks about a script.
func (s setting) contradicts(name string) bool {
	return !isDocument(name) && s.anywhere.has(foreign) || s.isShown && !s.isSent && !s.leads && topFolder(name) == "scripts"
}

// bearsOutWeakClaim asks that the path be listed as the skill's, or that the model be plainly sent there.
func (d *document) bearsOutWeakClaim(n Mention, s setting) bool {
	isAtHome := s.hasFolder && d.isSkillFile
	if s.leads && (d.isListed(n.Span.Start) || isAtHome && isMarkdown(n.pointer.path)) {
		return true
	}
	return s.isSent && !s.anywhere.has(shown|foreign|optional) && (isAtHome || !s.isShown && !s.isDotted)
}

// isSure reports whether a path can hardly be a neighbour's, or one in the user's project.
func (d *document) isSure(n Mention, s setting) bool {
	name, top := n.pointer.path, topFolder(d.withoutOwnName(n.pointer))
	isListed := s.leads && !s.inCode
	isPointedAt := isListed || s.pointsAt(name)
	switch {
	case n.pointer.origin == FromPlugin: // a placeholder may be for some other plugin
		return strings.Contains(n.Span.Of(d.file.Text), "$")
	case n.pointer.origin == FromSkill && d.isInAnotherCheckout(n.Span):
		return false
	case s.isAnchored && top == "" && d.isSkillFile: // the variable may be a setting of the user's project
		return isPointedAt || s.fence != nil || n.target.state == wrongCase
	case s.isAnchored:
		return true
	case n.target.state == wrongCase: // an output may be meant to differ
		return s.isSent || !s.isShown
	case oneOf(growingRecords, extension(name)), d.followsSkillFile(n.Span):
		return false
	case !d.isSkillFile:
		return oneOf(referenceFolders, top) && s.isSent && !s.inCode && n.target.state == absent && !d.speaksOfAnotherSkill(n.Span)
	case top == "..", n.target.state == beyond:
		return isPointedAt
	case oneOf(referenceFolders, top): // projects seldom have such a folder
		return isPointedAt || !d.speaksOfAnotherSkill(n.Span)
	case !s.isSent && d.isMadeHere(n.Span):
		return false
	case s.hasFolder:
		return isPointedAt
	case (s.inCode || s.isSent) && !d.worksOnProject():
		return true
	}
	// Any project may have scripts/ or assets/, and the skill has none.
	return isListed && d.isListed(n.Span.Start) || s.isSent && top != "scripts" && !isScript(name)
}

// pointsAt reports whether the model is sent to a file in a way that fits its kind: to run a script, or to read anything else.
func (s setting) pointsAt(name string) bool {
	if s.inCode {
		return s.near.has(read) || isScript(name) && !s.runsProject && !s.isDotted
	}
	return s.near.has(run) || s.isSent && !isScript(name)
}

// followsSkillFile reports whether the path's line has just named some SKILL.md, whose folder it may start from.
func (d *document) followsSkillFile(span source.Span) bool {
	before := d.file.Text[max(d.start, span.Start-lookBehind):span.Start]
	return strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "/SKILL.md")
}

// isInAnotherCheckout reports whether a path reaches a skill of this one's name through a project that is neither an agent's nor the one that it lies in.
func (d *document) isInAnotherCheckout(span source.Span) bool {
	above, _, ok := strings.Cut(decode(span.Of(d.file.Text)), "/skills"+d.ownStep)
	project := path.Base(above)
	return ok && isAlphanumeric(project[0]) && !isPlaceholder(above) && !oneOf(workspaces, project) && !strings.Contains("/"+d.folder.Dir, "/"+project+"/")
}

// speaksOfAnotherSkill reports whether the words around a path mention a skill or a plugin, or say whose it is.
func (d *document) speaksOfAnotherSkill(span source.Span) bool {
	text := d.file.Text
	before, after := text[max(d.start, span.Start-2*lookBehind):span.Start], text[span.End:min(len(text), span.End+lookBehind)]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	around := strings.ToLower(lastSentence(before) + line + firstSentence(after))
	for _, own := range []string{"this skill", "the skill's"} {
		around = strings.ReplaceAll(around, own, "")
	}
	return source.ContainsAny(around, "skill", "plugin", "スキル", "스킬", "技能", "'s `", "` → `")
}

// isShortForOutside reports whether the document also gives a missing file, or its missing folder, under a longer path that is not the skill's.
// After "notes/reference/", "reference/plan.md" is the user's. Only the first longer path is read.
func (d *document) isShortForOutside(m Mention) bool {
	text, name := d.file.Text[d.start:], m.pointer.path
	if d.guesses++; d.guesses > maxGuesses || m.Link || m.pointer.origin != FromHere || m.target.state != absent {
		return false
	}
	for _, end := range []string{"/" + name, "/" + path.Dir(name) + "/"} {
		if at := strings.Index(text, end); at > 0 && strings.TrimRight(text[at:runEnd(text, at)], ".") == end && (end == "/"+name || !d.hasFolder(topFolder(name))) {
			// A variable, an address or a path through any skill may be another way to this one.
			dir := text[runStart(text, max(0, at-maxPathLength), at):at]
			top, _, _ := strings.Cut(path.Clean(dir), "/")
			return !strings.HasPrefix(dir, "//") && !strings.Contains(strings.ToLower(dir), "skill") && !hasWildcard(dir) && strings.Trim(dir, "./") != "" && !d.hasFolder(top)
		}
	}
	return false
}
