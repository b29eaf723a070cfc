// Package reference works out which bundled files a skill points at, and which of its pointers are broken.
//
//  1. Each word that may be a path is found (token.go), and where it starts from is understood (pointer.go).
//  2. It is looked for in each place that its author may have meant (resolve.go).
//  3. A live path marks its file as reached (reach.go), and may be used in a way that will not last (use.go).
//  4. A dead link is a fault unless it is no link at all (links.go).
//  5. A dead path in text gets points for its shape, and for each row of one table of evidence (this file).
//     The rows ask about other files (around.go), the place in the document (setting.go) and the sentence (words.go).
package reference

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	likely = 3 // points that are enough for advice
	sure   = 4 // and for a warning

	laterRevision = 2 // the first that is known to find all that the first edition does not
)

// suspect is a path in text that leads nowhere from the skill.
type suspect struct {
	*document
	Mention
	setting

	top    string // the path's first folder
	trail  trail
	points int
}

// judge notes those of a document's dead paths that enough shows to be meant as shipped files.
func (d *document) judge() {
	var suspects []*suspect
	for _, m := range d.dead {
		m.Path, m.Neighbour = d.withoutOwnName(m.pointer), d.neighbourIn(m.pointer)
		s := &suspect{document: d, Mention: m, top: topFolder(m.Path), trail: d.trailOf(m.pointer)}
		s.Foreign = !m.pointer.isAnchored() && !isConventional(s.top) && !s.trail.isAtHome() && m.target.state != wrongCase && !d.wasRemoved(m.pointer)
		if s.points = s.shape(); s.points > 0 || len(d.live[writtenFolder(s.written())]) > 0 || d.wasRemoved(m.pointer) {
			s.setting, suspects = d.settingOf(m), append(suspects, s)
			d.said[m.Path] |= s.sense
		}
	}
	var proven []Mention // noted last, since a plain mention is the better place for a finding
	for _, s := range suspects {
		isLikely, isProven := s.weigh()
		if isProven {
			proven = append(proven, s.Mention)
		}
		if isLikely && s.target.state == beyond {
			s.Aside = !s.isSent() && strings.Count(s.line, "(") > strings.Count(s.line, ")")
			d.note(&d.result.Outside, s.Mention)
		} else if isLikely {
			d.note(&d.result.Missing, s.Mention)
		}
	}
	for _, m := range proven {
		m.isProven, m.Doubtful, m.Since = true, false, laterRevision
		d.note(&d.result.Missing, m)
	}
}

// shape gives the first points: for how the path starts, and whether the folder that it names holds files of its sort.
func (s *suspect) shape() int {
	p, t, name := s.pointer, s.trail, s.Path
	isText := isMarkdown(name) && !isHousekeeping(name)
	isSkillText := strings.HasSuffix(name, "/SKILL.md") || isMarkdown(name) && oneOf(referenceFolders, topFolder(fromConventionalFolder(name)))
	isShipped := isScript(name) || isSkillText || isConventional(s.top) // settings, caches and notes appear beside a skill once it has run
	holdsItsSort := topFolder(t.rest) == "" && slices.ContainsFunc(t.entries, func(e fs.DirEntry) bool { return isSameSort(e.Name(), name) })
	switch other, file := s.skillOnTheWay(); {
	case s.target.state == wrongCase:
		return score(s.top == "" || s.top != strings.ToUpper(s.top), 4) // SCRIPTS/run.py is for the reader to fill in
	case oneOf(growingRecords, extension(name)), !isShipped && !isText, extension(name) == "" && (s.top != "scripts" || !p.isAnchored()):
		return score(p.origin == FromPlugin || p.origin == FromSkill && s.written()[0] == '$', 1)
	case p.origin == FromPlugin && !strings.Contains(s.written(), "$"): // a placeholder may be for some other plugin
		return 2
	case p.isAnchored():
		return 3 + score(isShipped && s.top != "", 1)
	case climbs(name) && p.origin == FromHere, s.Neighbour != "":
		return 1 + score(isShipped, 1) + score(isSkillText || holdsItsSort, 1)
	case other != "" && s.holds(file) && !isHousekeeping(file) && s.folder.Dir != s.folder.Repository: // through this skill's old name
		s.Renamed = s.Foreign
		return 3
	case strings.Contains(other, "-") && isSkillText && p.origin == FromHere && (strings.HasPrefix(name, other) || t.dir == ".."): // through a skill that is gone
		return 2
	case p.origin == fromUnknown, afterSkillsFolder(name) != name, !t.isAtHome() && s.top != strings.ToLower(s.top): // out of sight, or Unity's Assets/
		return 0
	case oneOf(referenceFolders, s.top):
		return 3 + score(isMarkdown(name), 1)
	case isConventional(s.top), name != p.path:
		return 2 + score(t.isAtHome() && (isScript(name) || isText || topFolder(t.rest) == ""), 1)
	case t.isAtHome() && s.top[0] != '.':
		return 1 + score(isText, 1) + score(holdsItsSort, 1) - score(oneOf(projectFolders, s.top), 2)
	}
	return score(s.isOfProject && s.isSkillFile && t.from == s.folder.Repository, 1+score(holdsItsSort || isScript(name), 1))
}

// weigh adds up the evidence. It reports whether the points make a finding, and whether the path is a fault whatever they are.
func (s *suspect) weigh() (isLikely, isProven bool) {
	name, said, isAbsent, isAtHome := s.Path, s.said[s.Path], s.target.state == absent, s.trail.isAtHome()
	if s.has(shown) || said.has(made|optional|foreign) || isAbsent && (isPlaceholder(name) || source.ContainsAny("/"+name+"/", installedLater...)) {
		return false, false
	}
	var (
		isRelative    = !s.pointer.isAnchored()
		isOrder       = s.isSent() && s.isSkillFile
		isInList      = s.leads && s.isListed
		isCode        = s.top == "scripts" || isScript(name) || s.top == "resources" && !isDocument(name)
		isDotted      = strings.HasPrefix(s.written(), "./") && !isDocument(name)
		lacksFolder   = isRelative && oneOf(resourceFolders, topFolder(s.pointer.path)) && !isAtHome
		mayBeProjects = isRelative && !oneOf(referenceFolders, s.top)
		isInSight     = s.isOfProject && s.trail.from != ""
		mayBeOthers   = isRelative && !climbs(s.trail.dir)
		isTaught      = s.target.state != wrongCase && s.teachesSkills()
	)
	for _, row := range [...]struct {
		weight int
		holds  bool
	}{
		// The model is sent to it, or it heads a row. But a list of the project's documents is as often of what a run writes.
		{+1, s.isSent() || isInList || s.leads && (!isDocument(name) || s.trail.from == "" || s.trail.dir == ".." || isConventional(s.top))},
		{+1, s.target.state == beyond && s.has(run)},
		// Its shape says nothing.
		{-4, s.points == 0},
		// It is an argument in a block, or in a checklist, which is about the work.
		{-4, isRelative && s.inCode && (!s.isSent() || s.hasMoved)},
		{-2, isRelative && !s.isSent() && strings.Contains(s.line, "[ ] ")},
		// A reference is full of the paths of other projects.
		{-1, isRelative && !s.isSkillFile},
		{-2, isRelative && !s.isSkillFile && (!s.isSent() || s.inCode)},
		// Any project may have scripts/ or assets/. In a skill without that folder, it takes a list of its files or a plain order.
		{+1, lacksFolder && s.isSkillFile && (isInList || isOrder && (!isCode || !s.worksOnProject()))},
		{-1, lacksFolder && (!s.isSkillFile || !isInList && !isOrder)},
		// It stands in an example, or in a command as one is typed in the user's project.
		{-2, mayBeProjects && s.isExample && (!s.isSent() || s.trail.from != "" || !isDocument(name) && (isDotted || !isAtHome))},
		{-2, mayBeProjects && !isInSight && (s.runsProject && !isDocument(name) || isDotted && !isAtHome)},
		{-1, mayBeProjects && isDotted && isAtHome && s.worksOnProject()},
		// Another skill is spoken of, whose path it may be.
		{-1 - score(isOrder || s.leads, 1), mayBeOthers && (strings.Contains(s.line, "/SKILL.md") || !isOrder && !s.leads && s.isBesideAnotherSkill())},
		// The skill shows how to write others, and only an order tells its own paths from theirs.
		{-4, isTaught && (!isOrder || isRelative && !isAtHome || !isRelative && s.inCode)},
		{-2, isTaught && isRelative && !s.isListed},
	} {
		s.points += score(row.holds, row.weight)
	}
	// The first edition stops here, and lets a path pass that may be the project's, or be short for one in SKILL.md.
	isFromAbove := s.trail.from != "" && !isScript(name) && !isDocument(name) || s.pointer.inside != "" && name == s.pointer.path
	isLater := s.points < sure || said.has(loose) || strings.Contains(s.written(), " ") || (s.Foreign || isFromAbove && s.pointer.origin == FromHere) && !climbs(name) ||
		lacksFolder && (s.isExample || !s.isSent() && strings.Contains(s.heading, "related")) || isRelative && !s.isSkillFile && strings.Contains(s.body, "/"+name)

	// Only a script, a reference or a template outweighs a word such as "output" nearby, or is proven by its company. Any other file may be written on the way.
	isStaple := s.isSkillFile && isAbsent && isConventional(s.top) && s.pointer.origin != FromPlugin && !s.hasMoved && (!s.runsProject || !isRelative) &&
		(isScript(name) || s.top == "scripts" && s.has(run) || oneOf(referenceFolders, s.top) && isDocument(name) || strings.Contains(name, "template"))
	if said.has(loose) && (s.points < sure || !isStaple) {
		s.points = 0
	}
	// The rest takes a search of other files, so it is asked only where it matters.
	if s.points > 0 && isAbsent {
		s.Elsewhere = s.lookalike(s.pointer, s.trail)
		s.points += score(s.Elsewhere != "" && !isTemplate(s.Elsewhere) && (s.trail.from == "" || s.Neighbour != "" || isInSight || !isRelative), 2)
	}
	if s.points >= likely && s.isNeighbours(nearbyBytes) {
		s.points, isLater = 0, true
	}
	isLikely = s.points >= likely && !said.has(loose)
	isProven = s.points >= sure && said.has(loose) || s.points < sure && (isStaple && s.isAmongLive() || isAbsent && s.wasRemoved(s.pointer) && (!s.isExample || s.top != ""))
	if !isLikely && !isProven || s.isShortForAnother() || s.isVariableSetElsewhere() || isAbsent && s.isNeverCommitted(s.target, path.Join(s.trail.dir, s.trail.rest)) {
		return false, false
	}
	// A project's files come and go, a neighbour may be installed in another version, and an unusual path may be anyone's.
	mayBeAnothers := s.Foreign && !climbs(name) && !s.Renamed || isAbsent && s.Elsewhere == "" && (isRelative && s.isGivenAsAnothers() || s.mayComeFromElsewhere())
	s.Doubtful = s.points < sure || mayBeAnothers
	s.Since = score(isLater && !s.Doubtful, laterRevision)
	return isLikely, isProven && !mayBeAnothers
}

func (s *suspect) written() string { return s.Span.Of(s.file.Text) }

func score[T int | sense](holds bool, points T) T {
	if holds {
		return points
	}
	return 0
}
