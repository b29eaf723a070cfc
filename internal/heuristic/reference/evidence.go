package reference

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
)

// The evidence that a path in text is meant as a shipped file is counted in points.
const (
	likely = 3 // enough for advice
	sure   = 4 // enough for a warning
)

// suspect is a path in text that leads nowhere from the skill, with what is known around it.
type suspect struct {
	*document
	Mention

	path, top string // as understood, and its first folder
	trail     trail
	setting   setting
}

func (d *document) newSuspect(m Mention) *suspect {
	return &suspect{document: d, Mention: m, path: m.pointer.path, top: topFolder(m.pointer.path), trail: d.trailOf(m.pointer)}
}

// weigh notes a path in text that leads nowhere from the skill, if enough shows that it should.
func (d *document) weigh(m Mention) {
	s := d.newSuspect(m)
	points := s.byShape()
	if points == 0 && !s.hasCompany() || !d.isSaid(m.Span) || s.needNotBeThere() {
		return
	}
	s.setting = d.settingOf(m)
	isFromOtherFolder := s.setting.hasMoved && !m.pointer.isAnchored() && m.target.state == absent
	if points > 0 && isFromOtherFolder {
		d.excused[s.path] |= firm
	}
	if points > 0 && s.setting.has(made|optional|foreign) {
		d.excused[s.path] |= s.setting.sense
	}
	if s.setting.hasFirmly(unmeant) || s.isUsers() {
		return
	}
	if points == 0 { // only its company speaks for it
		s.vouch(0)
		return
	}
	points += s.bySetting()
	if s.vouch(points); !s.setting.has(unmeant) {
		s.judge(points)
	}
}

// needNotBeThere is true of a path that names no one file, or one that is absent from every clone.
func (s *suspect) needNotBeThere() bool {
	if s.pointer.origin == FromPlugin && s.has(path.Join(s.dir, "..", s.path)) { // the document is a command of a plugin inside the skill
		return true
	}
	return s.target.state == absent && (isPlaceholder(s.path) || isInstalledLater(s.path) || s.isNeverCommitted(s.target, path.Join(s.trail.dir, s.trail.rest)))
}

// judge adds what the files nearby show to points, and notes the path if that is enough.
func (s *suspect) judge(points int) {
	isOwn := s.pointer.isAnchored() || isConventional(topFolder(s.withoutOwnName(s.pointer))) || s.trail.isAtHome() || s.target.state == wrongCase
	s.Foreign, s.Neighbour = !isOwn, s.trail.neighbour
	s.Renamed = !isOwn && s.Neighbour == "" && s.isThroughOldName()
	s.Inferred = points < sure || s.passesFirstEdition()
	list := &s.result.Missing
	if s.target.state == beyond {
		line := s.lineBefore(s.Span)
		list, points = &s.result.Outside, points+score(s.setting.has(run), 1)
		s.Aside = !s.setting.isSent() && strings.Count(line, "(") > strings.Count(line, ")")
	} else if s.target.state == absent && points > 0 {
		s.Elsewhere = s.lookalike(s.Mention, s.trail)
		// A template is copied to the project, and the files of a repository of skills say nothing of the user's.
		isInSight := s.trail.from == "" || s.Neighbour != "" || s.isOfProject || s.pointer.isAnchored()
		points += score(s.Elsewhere != "" && !isTemplate(s.Elsewhere) && isInSight, 2)
	}
	if points < likely || s.isNeighbours(nearbyBytes) {
		return
	}
	// A project's files come and go, a neighbour may be installed in another version, and an unusual path may be anyone's.
	mayBeAnyones := !isOwn && !climbs(s.path) && !s.Renamed
	s.Doubtful = points < sure || mayBeAnyones || s.Elsewhere == "" && s.mayComeFromElsewhere()
	s.note(list, s.Mention)
}

// passesFirstEdition reports whether the first edition takes the path for the project's, or as short for a path in SKILL.md.
func (s *suspect) passesFirstEdition() bool {
	p := s.pointer
	isFromAbove := s.trail.from != "" && !isScript(s.path) && !isDocument(s.path) || p.inside != "" && s.withoutOwnName(p) == s.path
	isRelated := !s.setting.isSent() && strings.Contains(body.HeadingAt(s.doc.Headings, s.Span.Start), "related")
	return (s.Foreign || isFromAbove && p.origin == FromHere) && !climbs(s.path) ||
		!p.isAnchored() && s.lacksResourceFolder() && (s.setting.isExample || isRelated) ||
		!s.isSkillFile && p.origin == FromHere && strings.Contains(s.body, "/"+s.path)
}

// lacksResourceFolder reports whether the path starts with a folder that any project may have, such as scripts/, and the skill has none.
func (s *suspect) lacksResourceFolder() bool {
	return oneOf(resourceFolders, s.top) && !s.trail.isAtHome()
}

func score(holds bool, points int) int {
	if holds {
		return points
	}
	return 0
}

// byShape scores how the path starts, and whether the folder that it names holds files of its sort.
func (s *suspect) byShape() int {
	p, t, name := s.pointer, s.trail, s.withoutOwnName(s.pointer)
	top, isText := topFolder(name), isMarkdown(name) && !isHousekeeping(name)
	isSkillText := isMarkdown(name) && (strings.HasSuffix(name, "/SKILL.md") || oneOf(referenceFolders, topFolder(fromConventionalFolder(name))))
	isShipped := isScript(name) || isSkillText || isConventional(top) // settings, caches and notes appear beside a skill once it has run
	holdsItsSort := t.dir != "." && topFolder(t.rest) == "" && slices.ContainsFunc(t.entries, func(e fs.DirEntry) bool { return isSameSort(e.Name(), name) })
	switch {
	case s.target.state == wrongCase:
		return score(top == "" || top != strings.ToUpper(top), 4) // SCRIPTS/run.py is for the reader to fill in
	case oneOf(growingRecords, extension(name)), !isShipped && !isText, extension(name) == "" && top != "scripts":
		return score(p.origin == FromPlugin || p.origin == FromSkill && s.file.Text[s.Span.Start] == '$' && p.rooted == "", 1)
	case p.origin == FromPlugin && !strings.Contains(s.Span.Of(s.file.Text), "$"): // a placeholder may be for some other plugin
		return 2
	case p.isAnchored():
		return 3 + score(isShipped && top != "", 1)
	case extension(name) == "":
		return 0
	case climbs(name) && p.origin == FromHere, t.neighbour != "":
		return 1 + score(isShipped, 1) + score(isSkillText || holdsItsSort, 1)
	case s.isThroughOldName():
		return 3
	case isSkillText && p.origin == FromHere && !t.isAtHome() && s.isThroughAnotherSkill():
		return 2
	case p.origin == fromUnknown || afterSkillsFolder(name) != name: // through a skill that is out of sight
		return 0
	case isConventional(top) && !t.isAtHome() && top != strings.ToLower(top): // Unity's Assets/, a virtual environment's Scripts/
		return 0
	case oneOf(referenceFolders, top):
		return 3 + score(isMarkdown(name), 1)
	case isConventional(top), name != s.path:
		return 2 + score(t.isAtHome() && (isScript(name) || isText || topFolder(t.rest) == ""), 1)
	case t.isAtHome() && (isText || isScript(name)) && top[0] != '.':
		return 1 + score(isText, 1) + score(holdsItsSort, 1) - score(oneOf(projectFolders, top), 2)
	case t.from != "" && t.from == s.folder.Repository && s.isSkillFile && s.isOfProject:
		return 1 + score(holdsItsSort || isScript(name), 1)
	}
	return 0
}

// bySetting scores what the text does with the path.
func (s *suspect) bySetting() int {
	p, around, isSent := s.pointer, s.setting, s.setting.isSent()
	points := score(isSent || around.leads && (around.isListed || !s.mayBeOutput()), 1) - s.byTeaching()
	switch {
	case p.isAnchored():
		return points - score(s.isSetElsewhere(), sure) - score(p.isLong && s.checkout() != "", 1+score(s.top != "", 1))
	case around.inCode && (!isSent || around.hasMoved):
		return -sure
	case !s.isSkillFile: // a reference is full of the paths of other projects
		points -= 1 + score(!isSent || around.inCode, 2) + score(s.lacksResourceFolder(), 1)
	case s.lacksResourceFolder():
		isListed := around.leads && around.isListed
		isCode := s.top == "scripts" || isScript(s.path) || s.top == "resources" && !isDocument(s.path)
		points += score(isListed || isSent && (!isCode || !s.worksOnProject()), 1) - score(!isSent && !isListed, 1)
	}
	line := s.lineBefore(s.Span)
	isToTick := strings.Contains(line, "[ ] ") && !isSent // a checklist is about the work, not the skill
	isOrder := isSent && s.isSkillFile || around.leads
	isOthers := !climbs(s.trail.dir) && (strings.Contains(line, "/SKILL.md") || !isOrder && s.speaksOfAnotherSkill(s.Span))
	return points - s.byProjectsUse() - score(isToTick, 2) - score(isOthers, 1+score(isOrder, 1))
}

// mayBeOutput is true of a bare document, or one in a project's folder: a list of such names is as often of what a run writes.
func (s *suspect) mayBeOutput() bool {
	isInProject := s.trail.from != "" && s.trail.dir != ".." && fromConventionalFolder(s.path) == ""
	return isDocument(s.path) && s.pointer.origin == FromHere && s.target.state != wrongCase && (s.top == "" || isInProject)
}

// byTeaching scores against a path in a skill that shows how to write others. Only an order tells its own paths from theirs.
func (s *suspect) byTeaching() int {
	if s.target.state == wrongCase || !s.teachesSkills() {
		return 0
	}
	isOrder := s.isSkillFile && s.setting.isSent()
	if s.pointer.isAnchored() {
		return score(!isOrder || s.setting.inCode, sure)
	}
	return score(!isOrder || !s.trail.isAtHome(), sure) + score(!s.setting.isListed, 2)
}

// byProjectsUse scores against a path that stands in an example, or in a command as one is typed in the user's project.
func (s *suspect) byProjectsUse() int {
	if oneOf(referenceFolders, s.top) {
		return 0
	}
	around, isAtHome := s.setting, s.trail.isAtHome()
	isShown := !around.isSent() || s.trail.from != ""
	if isDocument(s.path) {
		return score(around.isExample && isShown, 2)
	}
	isInSight := s.isOfProject && s.trail.from != ""
	return score(around.isExample && (isShown || around.isDotted || !isAtHome), 2) +
		score(!isInSight && (around.runsProject || around.isDotted && !isAtHome), 2) +
		score(around.isDotted && isAtHome && s.worksOnProject(), 1)
}
