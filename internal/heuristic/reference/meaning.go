package reference

import (
	"path"
	"strings"
)

// isMeant reports whether the text around a path bears out a claim of this strength, and sets how surely.
func (d *document) isMeant(n *Mention, strength claim) bool {
	if !d.isSaid(n.Span) {
		return false
	}
	name, r := n.pointer.path, d.roleOf(n.Span)
	if r.leads && oneOf(referenceFolders, topFolder(name)) {
		r.near &^= made // "Output format:" says what the file is about
	}
	if r.leads && strings.Contains(name, "example") {
		r.near &^= shown // and so does "Examples:"
	}
	if r.near.has(made | optional | foreign) {
		d.excused[name] = true
	}
	if r.near.has(made | optional | foreign | shown) {
		return false
	}
	isAnchored, isThere := n.pointer.origin != FromHere, d.hasFolder(topFolder(name))
	isShown, isSent := d.isShown(n.Span.Start), r.near.has(read|run)
	isDotted := strings.HasPrefix(n.Span.Of(d.file.Text), "./") && !isDocument(name)
	block, isCode := d.blockAt(n.Span.Start)
	if isCode {
		n.Doubtful = !d.isSure(*n, false, r.near.has(read) && !isShown || isMarkdown(name) && strength == strong || isScript(name) && !block.runsProject && !isDotted)
	} else {
		n.Doubtful = !d.isSure(*n, r.leads, r.near.has(run) || isSent && (!isScript(name) || r.leads))
	}
	switch {
	case n.target.state == wrongCase && topFolder(name) == "" && topFolder(n.target.actual) != "" &&
		(!isSent || strings.Contains(d.file.Text, n.target.actual)): // PLAN.md is what phases/plan.md makes
		return false
	case n.Doubtful && !d.isSkillFile && (isCode || !r.leads && !isSent) && len(d.endingIn(path.Base(name))) == 0:
		return false
	case (n.target.state == absent || topFolder(name) == "") && d.teachesSkills():
		n.Doubtful = n.Doubtful || !isAnchored && !d.isListed(n.Span.Start)
		return r.near.has(read|run) && d.isSkillFile && !r.anywhere.has(shown|foreign) && !isShown && (isAnchored && !isCode || !isAnchored && isThere && block.isShell)
	case !block.isShell: // a file for the user, in which only a comment can speak to the model
		return !isMarkdownInfo(block.fence.Info) && r.near.has(read) && strength == strong && isMarkdown(name)
	case isCode:
		isSent, r.leads = isSent || d.isCommand(n.Span), false
		if !isAnchored && (!isSent || block.movesAt < n.Span.Start || block.runsProject && !isThere || isDotted && isShown) {
			return false
		}
	}
	if strength == strong { // in a worked example, a script that is only talked about is some project's
		return isAnchored || (isDocument(name) || !r.anywhere.has(foreign)) && (!isShown || isSent || r.leads || topFolder(name) != "scripts")
	}
	return r.leads && (d.isListed(n.Span.Start) || isThere && d.isSkillFile && isMarkdown(name)) ||
		isSent && !r.anywhere.has(shown|foreign|optional) && (isThere && d.isSkillFile || !isShown && !isDotted)
}

// isSure reports whether a path's evidence is of a kind that is nearly always right.
// In other places authors as often speak of a neighbour's file or one in the user's project.
func (d *document) isSure(n Mention, leads, isSent bool) bool {
	top := topFolder(d.withoutOwnName(n.pointer))
	switch {
	case n.pointer.origin == FromPlugin: // a placeholder may be for some other plugin
		return strings.Contains(n.Span.Of(d.file.Text), "$")
	case n.pointer.origin != FromHere && top == "" && d.isSkillFile: // the variable may be a setting of the user's project
		return leads || isSent || n.target.state == wrongCase || d.doc.FenceAt(n.Span.Start) != nil
	case n.pointer.origin != FromHere, n.target.state == wrongCase:
		return true
	case !d.isSkillFile, oneOf(growingRecords, extension(n.pointer.path)):
		return false
	case oneOf(referenceFolders, top), top == "..", d.hasFolder(top), n.target.state == beyond:
		return leads || isSent
	}
	// Any project may have scripts/ or assets/, and the skill has none.
	return leads && d.isListed(n.Span.Start) || isSent && top != "scripts" && !isScript(n.pointer.path)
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
			return !strings.HasPrefix(dir, "//") && !strings.ContainsAny(dir, "$%") && !strings.Contains(strings.ToLower(dir), "skill") && !hasWildcard(dir) &&
				!strings.Contains("/"+dir+"/", d.ownStep) && strings.Trim(dir, "./") != "" && !d.hasFolder(top) && !d.exists(path.Dir(d.folder.Dir), top+"/SKILL.md")
		}
	}
	return false
}
