package reference

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// The evidence that a path in text is meant as a shipped file is counted in points.
const (
	likely = 3 // enough for advice
	sure   = 4 // enough for a warning
)

// weigh notes a path in text that leads nowhere from the skill, if enough shows that it should.
func (d *document) weigh(m Mention) {
	p, t := m.pointer, d.trailOf(m.pointer)
	isOldName, isAnother := d.throughSkill(p, t)
	points := d.byShape(m, t, isOldName, isAnother)
	isInInnerPlugin := p.origin == FromPlugin && d.has(path.Join(d.dir, "..", p.path)) // the document is a command of one
	if points == 0 || isInInnerPlugin || !d.isSaid(m.Span) || m.target.state == absent && (isPlaceholder(p.path) || isInstalledLater(p.path) || d.isNeverCommitted(m.target, path.Join(t.dir, t.rest))) {
		return
	}
	s := d.settingOf(m)
	d.excused[p.path] = d.excused[p.path] || s.has(made|optional|foreign) || s.hasMoved && s.has(run) && !p.isAnchored() && m.target.state == absent
	if s.has(unmeant) || d.isUsers(m) {
		return
	}
	points += d.bySetting(m, s, t)
	isOwn := p.isAnchored() || isConventional(topFolder(d.withoutOwnName(p))) || t.isAtHome() || m.target.state == wrongCase
	isFromAbove := p.origin == FromHere && (t.from != "" && !isScript(p.path) && !isDocument(p.path) || p.inside != "" && d.withoutOwnName(p) == p.path)
	m.Inferred, m.Foreign = points < sure || (!isOwn || isFromAbove) && !climbs(p.path), !isOwn
	if !p.isAnchored() && oneOf(resourceFolders, topFolder(p.path)) && !t.isAtHome() { // the first edition takes these sections to be about the project
		m.Inferred = m.Inferred || s.isExample || !s.has(read|run) && strings.Contains(body.HeadingAt(d.doc.Headings, m.Span.Start), "related")
	}
	m.Neighbour, m.Renamed = t.neighbour, t.neighbour == "" && !isOwn && isOldName
	list := &d.result.Missing
	if m.target.state == beyond {
		list, points = &d.result.Outside, points+score(s.has(run), 1)
		line := d.lineBefore(m.Span)
		m.Aside = !s.has(read|run) && strings.Count(line, "(") > strings.Count(line, ")")
	} else if m.target.state == absent && points > 0 {
		m.Elsewhere = d.lookalike(m, t)
		// A template is copied to the project, and the files of a repository of skills say nothing of the user's.
		isMoved := m.Elsewhere != "" && (!isTemplate(m.Elsewhere) || isTemplate(p.path)) && (t.from == "" || t.neighbour != "" || d.isOfProject || p.isAnchored())
		points += score(isMoved, 2)
	}
	// A project's files come and go, a neighbour may be installed in another version, and an unusual path may be anyone's.
	if m.Doubtful = points < sure || !isOwn && !climbs(p.path) && !m.Renamed; points >= likely && !d.isNeighbours(m) {
		m.Doubtful = m.Doubtful || m.target.state == absent && m.Elsewhere == "" && (d.mayBeCopiedIn(p.path) || d.mayBeCloned(p) || !p.isAnchored() && d.followsOwner(m.Span))
		m.Inferred = m.Inferred || !d.isSkillFile && p.origin == FromHere && strings.Contains(d.body, "/"+p.path) // it may be short for a path in SKILL.md
		d.note(list, m)
	}
}

func score(holds bool, points int) int {
	if holds {
		return points
	}
	return 0
}

// byShape scores how the path starts, and whether the folder that it names holds files of its sort.
func (d *document) byShape(m Mention, t trail, isOldName, isAnother bool) int {
	p, name := m.pointer, d.withoutOwnName(m.pointer)
	top, isText := topFolder(name), isMarkdown(name) && !isHousekeeping(name)
	isSkillText := isMarkdown(name) && (strings.HasSuffix(name, "/SKILL.md") || oneOf(referenceFolders, topFolder(fromConventionalFolder(name))))
	isShipped := isScript(name) || isSkillText || isConventional(top) // settings, caches and notes appear beside a skill once it has run
	holdsItsSort := t.dir != "." && topFolder(t.rest) == "" && slices.ContainsFunc(t.entries, func(e fs.DirEntry) bool { return isSameSort(e.Name(), name) })
	switch {
	case m.target.state == wrongCase:
		return score(top == "" || top != strings.ToUpper(top), 4) // SCRIPTS/run.py is for the reader to fill in
	case oneOf(growingRecords, extension(name)), extension(name) == "" && top != "scripts", !isShipped && !isText:
		return score(p.origin == FromPlugin || p.origin == FromSkill && d.file.Text[m.Span.Start] == '$' && p.rooted == "", 1)
	case p.origin == FromPlugin && !strings.Contains(m.Span.Of(d.file.Text), "$"): // a placeholder may be for some other plugin
		return 2
	case p.isAnchored():
		return 3 + score(isShipped && top != "", 1)
	case extension(name) == "":
		return 0
	case climbs(name) && p.origin == FromHere, t.neighbour != "":
		return 1 + score(isShipped, 1) + score(isSkillText || holdsItsSort, 1)
	case isOldName:
		return 3
	case isSkillText && p.origin == FromHere && !t.isAtHome() && isAnother:
		return 2
	case p.origin == fromUnknown || afterSkillsFolder(name) != name: // through a skill that is out of sight
		return 0
	case isConventional(top) && !t.isAtHome() && top != strings.ToLower(top): // Unity's Assets/, a virtual environment's Scripts/
		return 0
	case oneOf(referenceFolders, top):
		return 3 + score(isMarkdown(name), 1)
	case isConventional(top), name != p.path:
		return 2 + score(t.isAtHome() && (isText || isScript(name) || topFolder(t.rest) == ""), 1)
	case t.isAtHome():
		return score((isText || isScript(name)) && top[0] != '.', 1+score(isText, 1)+score(holdsItsSort, 1)-score(oneOf(projectFolders, top), 2))
	case t.from != "" && d.isSkillFile && (t.from == d.folder.Repository && d.isOfProject || d.isThroughOwnTree(p)):
		return 1 + score(holdsItsSort || isScript(name), 1)
	}
	return 0
}

// bySetting scores what the text does with the path.
func (d *document) bySetting(m Mention, s setting, t trail) int {
	p, top, isSent := m.pointer, topFolder(m.pointer.path), s.has(read|run)
	isAnyones := isDocument(p.path) && p.origin == FromHere && (top == "" || t.from != "" && t.dir != ".." && fromConventionalFolder(p.path) == "") // a list of such names is as often of what a run writes
	points := score(isSent || s.leads && (!isAnyones || s.isListed || m.target.state == wrongCase), 1)
	// Only an order tells its own path from those of the skills that it shows how to write.
	if m.target.state != wrongCase && d.teachesSkills() {
		isOwn := d.isSkillFile && isSent && (p.isAnchored() && !s.inCode || !p.isAnchored() && t.isAtHome())
		points -= score(!isOwn, sure) + score(!p.isAnchored() && !s.isListed, 2)
	}
	switch {
	case p.isAnchored():
		return points - score(d.isSetElsewhere(m.Span), sure) - score(p.isLong && d.isInAnotherCheckout(m.Span), 1+score(top != "", 1))
	case s.inCode && (!isSent || s.hasMoved):
		return -sure
	case !d.isSkillFile: // a reference is full of the paths of other projects
		points -= 1 + score(!isSent || s.inCode, 2) + score(oneOf(resourceFolders, top) && !t.isAtHome(), 1)
	case oneOf(resourceFolders, top) && !t.isAtHome(): // any project may have scripts/ or assets/, and the skill has none
		isListed := s.leads && s.isListed
		points += score(isListed || isSent && (top != "scripts" && !isScript(p.path) && (top != "resources" || isDocument(p.path)) || !d.worksOnProject()), 1) - score(!isSent && !isListed, 1)
	}
	if !oneOf(referenceFolders, top) {
		isCommand := !isDocument(p.path)
		points -= score(s.isExample && (!isSent || t.from != "" || isCommand && (s.isDotted || !t.isAtHome())), 2)
		points -= score(isCommand && (s.runsProject || s.isDotted && !t.isAtHome()) && (!d.isOfProject || t.from == ""), 2)
		points -= score(isCommand && s.isDotted && t.isAtHome() && d.worksOnProject(), 1)
	}
	isOthers := strings.Contains(d.lineBefore(m.Span), "/SKILL.md") || !s.leads && (!isSent || !d.isSkillFile) && d.speaksOfAnotherSkill(m.Span)
	isToTick := strings.Contains(d.lineBefore(m.Span), "[ ] ") && !isSent // a checklist is about the work, not the skill
	return points - score(isToTick, 2) - score(isOthers && !climbs(t.dir), 1+score(isSent && d.isSkillFile || s.leads, 1))
}

// isUsers reports whether a file that the skill lacks is the user's:
// after "notes/reference/", "reference/plan.md" is short for a path there. Only the first longer path is read.
func (d *document) isUsers(m Mention) bool {
	text, name := d.file.Text[d.start:], m.pointer.path
	if d.guesses++; m.pointer.origin != FromHere || m.target.state == wrongCase || d.guesses > maxGuesses {
		return false
	}
	if m.target.state == beyond {
		return d.excused[name] || strings.Contains(d.file.Text[:m.Span.Start], "/"+name) || strings.Contains(d.paragraphAfter(m.Span, nearbyBytes), "}/"+name) // the shipped copy is the fallback
	}
	for _, end := range []string{"/" + name, "/" + path.Dir(name) + "/"} {
		if at := strings.Index(text, end); at > 0 && strings.TrimRight(text[at:runEnd(text, at)], ".") == end && (end == "/"+name || !d.hasFolder(topFolder(name))) {
			// A variable, an address or a path through any skill may be another way to this one.
			dir := text[runStart(text, max(0, at-maxPathLength), at):at]
			if !source.ContainsAny(strings.ToLower(dir), "//", "skill") && !hasWildcard(dir) && strings.Trim(dir, "./") != "" && !d.hasFolder(topFolder(path.Clean(dir)+"/")) {
				return true
			}
		}
	}
	return false
}

// isNeighbours reports whether a file that the skill lacks is in another skill, anywhere in the repository, that the path or the text around it names. @path cannot mean one.
func (d *document) isNeighbours(m Mention) bool {
	text, name := d.file.Text, m.pointer.path
	if m.pointer.origin != FromHere || m.target.state != absent || strings.HasSuffix(text[:m.Span.Start], "@") {
		return false
	}
	other, file, _ := strings.Cut(afterSkillsFolder(name), "/")
	around := text[max(d.start, m.Span.Start-nearbyBytes):m.Span.Start] + firstSentence(text[m.Span.End:min(len(text), m.Span.End+nearbyBytes)])
	return d.inNamedSkill(around, name, true) != "" || d.neighbourIn(m.pointer) == "" && d.inNamedSkill(other, file, true) != ""
}

// throughSkill tells whether a dead path goes through the name that this skill had before, as it has the file, or else through another's.
func (d *document) throughSkill(p pointer, t trail) (isOldName, isAnother bool) {
	rest := afterSkillsFolder(p.path)
	other, file, _ := strings.Cut(rest, "/")
	isName := strings.Contains(other, "-") && (file == "SKILL.md" || isConventional(topFolder(file)))
	isOwn := d.has(file) && !isHousekeeping(file) && (isScript(file) || isMarkdown(file)) && d.folder.Dir != d.folder.Repository
	// A name in the frontmatter is the one that it is installed under, or that of a skill that it needs.
	isOldName = isOwn && (isName || rest != p.path) && !isPlaceholder(other) && !strings.Contains(strings.ReplaceAll(d.frontmatter, d.folder.Name(), ""), other)
	return isOldName, isName && other != d.folder.Name() && !isPlaceholder(other) && (rest == p.path || t.dir == "..")
}

// isSetElsewhere reports whether the text gives a path's variable a value that is not the skill's folder: a folder in it, another skill's, or each of many.
func (d *document) isSetElsewhere(span source.Span) bool {
	variable := strings.Trim(topFolder(span.Of(d.file.Text)), `"${}%`)
	d.guesses++
	return d.guesses < maxGuesses && slices.ContainsFunc([]string{d.file.Text, d.body}, func(text string) bool {
		return strings.Contains(text, "for "+variable+" in ") || slices.ContainsFunc(strings.SplitN(text, variable+"=", maxGuesses)[1:], func(rest string) bool {
			value := strings.Trim(rest[:strings.IndexAny(rest[:min(len(rest), maxPathLength)]+" ", " \r\n`;")], `"'/`)
			return source.HasAnyPrefix(value, "$1", "${1") || strings.Contains(value, "skills/") && path.Base(value) != d.folder.Name()
		})
	})
}

// isInAnotherCheckout reports whether a path comes to a skill of this one's name through a folder that is neither an agent's nor one above this skill.
func (d *document) isInAnotherCheckout(span source.Span) bool {
	above, _, ok := strings.Cut(decode(span.Of(d.file.Text)), "/skills"+d.ownStep)
	project := path.Base(above)
	return ok && isAlphanumeric(project[0]) && !oneOf(workspaces, project) && !strings.Contains("/"+d.folder.Dir, "/"+project+"/")
}

// followsOwner reports whether a path is given as someone else's, as in "orchard's `references/saws.md`".
func (d *document) followsOwner(span source.Span) bool {
	before := strings.TrimRight(d.file.Text[max(0, span.Start-lookBehind):span.Start], "` \t\r\n")
	owner, isOwned := strings.CutSuffix(strings.ReplaceAll(strings.ToLower(before), "’", "'"), "'s")
	return isOwned && !slices.ContainsFunc([]string{"skill", "plugin", strings.ToLower(d.folder.Name())}, func(own string) bool { return strings.HasSuffix(owner, own) })
}

// mayBeCloned reports whether a script may come with a repository that the skill clones, other than to install itself.
func (d *document) mayBeCloned(p pointer) bool {
	_, rest, clones := strings.Cut(d.body, "git clone ")
	command, _, _ := strings.Cut(rest, "\n")
	return clones && topFolder(p.path) == "scripts" && !p.isAnchored() && !source.ContainsAny(command, "skill", "/"+d.folder.Name())
}

// mayBeCopiedIn reports whether a file of that name lies in a folder beside the skills from which a build may fill each.
func (d *document) mayBeCopiedIn(name string) bool {
	return isConventional(topFolder(name)) && slices.ContainsFunc(commonFolders, func(common string) bool {
		return d.folder.MayLieAbove(common) && d.folder.Exists(d.parent, common+"/"+path.Base(name))
	})
}
