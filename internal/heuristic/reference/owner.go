package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isUsers reports whether a file that the skill lacks is the user's:
// after "notes/reference/", "reference/plan.md" is short for a path there. Only the first longer path is read.
func (s *suspect) isUsers() bool {
	text, name := s.file.Text[s.start:], s.path
	if s.guesses++; s.pointer.origin != FromHere || s.target.state == wrongCase || s.guesses > maxGuesses {
		return false
	}
	if s.target.state == beyond { // the shipped copy may be the fallback
		return s.excused[name] != 0 || strings.Contains(s.file.Text[:s.Span.Start], "/"+name) || strings.Contains(s.paragraphAfter(s.Span, nearbyBytes), "}/"+name)
	}
	for _, end := range []string{"/" + name, "/" + path.Dir(name) + "/"} {
		at := strings.Index(text, end)
		if at <= 0 || strings.TrimRight(text[at:runEnd(text, at)], ".") != end || end != "/"+name && s.hasFolder(s.top) {
			continue
		}
		// A variable, an address or a path through any skill may be another way to this one.
		dir := text[runStart(text, max(0, at-maxPathLength), at):at]
		if !source.ContainsAny(strings.ToLower(dir), "//", "skill") && !hasWildcard(dir) && strings.Trim(dir, "./") != "" && !s.hasFolder(topFolder(path.Clean(dir)+"/")) {
			return true
		}
	}
	return false
}

// isNeighbours reports whether a file that the skill lacks is in another skill of the repository that the path or the text around it names. @path cannot mean one.
// It reads back so many bytes.
func (s *suspect) isNeighbours(reach int) bool {
	text, span := s.file.Text, s.Span
	if s.pointer.origin != FromHere || s.target.state != absent || strings.HasSuffix(text[:span.Start], "@") {
		return false
	}
	other, file, _ := strings.Cut(afterSkillsFolder(s.path), "/")
	around := text[max(s.start, span.Start-reach):span.Start] + firstSentence(text[span.End:min(len(text), span.End+nearbyBytes)])
	return s.inNamedSkill(around, s.path, true) != "" || s.trail.neighbour == "" && s.inNamedSkill(other, file, true) != ""
}

// skillOnTheWay splits a path that is shaped like one through a skill's folder into that name and the file in it.
func (s *suspect) skillOnTheWay() (name, file string, ok bool) {
	name, file, _ = strings.Cut(afterSkillsFolder(s.path), "/")
	return name, file, !isPlaceholder(name) && strings.Contains(name, "-") && (file == "SKILL.md" || isConventional(topFolder(file)))
}

// isThroughOldName reports whether the path goes through another skill's name to a file that this one has.
// A name in the frontmatter is the one that it is installed under, or that of a skill that it needs.
func (s *suspect) isThroughOldName() bool {
	name, file, ok := s.skillOnTheWay()
	isOwn := s.has(file) && !isHousekeeping(file) && (isScript(file) || isMarkdown(file))
	isSkill := ok || afterSkillsFolder(s.path) != s.path && !isPlaceholder(name)
	return isOwn && isSkill && s.folder.Dir != s.folder.Repository && !strings.Contains(strings.ReplaceAll(s.frontmatter, s.folder.Name(), ""), name)
}

// isThroughAnotherSkill reports whether the path goes through the name of a skill that would lie beside this one.
func (s *suspect) isThroughAnotherSkill() bool {
	name, _, ok := s.skillOnTheWay()
	return ok && name != s.folder.Name() && (afterSkillsFolder(s.path) == s.path || s.trail.dir == "..")
}

// isSetElsewhere reports whether the text gives the path's variable a value that is not the skill's folder: a folder in it, another skill's, or each of many.
func (s *suspect) isSetElsewhere() bool {
	variable := strings.Trim(topFolder(s.Span.Of(s.file.Text)), `"${}%`)
	isElsewhere := func(rest string) bool {
		value := strings.Trim(rest[:strings.IndexAny(rest[:min(len(rest), maxPathLength)]+" ", " \r\n`;")], `"'/`)
		return source.HasAnyPrefix(value, "$1", "${1") || strings.Contains(value, "skills/") && path.Base(value) != s.folder.Name()
	}
	s.guesses++
	return s.guesses < maxGuesses && slices.ContainsFunc([]string{s.file.Text, s.body}, func(text string) bool {
		return strings.Contains(text, "for "+variable+" in ") || slices.ContainsFunc(strings.SplitN(text, variable+"=", maxGuesses)[1:], isElsewhere)
	})
}

// checkout returns the folder through which the path comes to a skill of this one's name, if that is neither an agent's nor one above this skill.
func (s *suspect) checkout() string {
	above, _, ok := strings.Cut(decode(s.Span.Of(s.file.Text)), "/skills"+s.ownStep)
	if project := path.Base(above); ok && isAlphanumeric(project[0]) && !oneOf(workspaces, project) && !strings.Contains("/"+s.folder.Dir, "/"+project+"/") {
		return project
	}
	return ""
}

// mayComeFromElsewhere reports whether a build may copy an absent file in from a folder beside the skills, or the text gives it another owner.
func (s *suspect) mayComeFromElsewhere() bool {
	isCommon := func(dir string) bool {
		return s.folder.MayLieAbove(dir) && s.folder.Exists(s.parent, dir+"/"+path.Base(s.path))
	}
	return s.target.state == absent &&
		(isConventional(s.top) && slices.ContainsFunc(commonFolders, isCommon) || s.mayBeCloned() || !s.pointer.isAnchored() && (s.followsOwner() || s.followsCall() || s.isInSpeech()))
}

// followsOwner reports whether the path is given as someone else's, as in "orchard's `references/saws.md`".
func (s *suspect) followsOwner() bool {
	before := strings.TrimRight(s.file.Text[max(0, s.Span.Start-lookBehind):s.Span.Start], "` \t\r\n")
	owner, isOwned := strings.CutSuffix(strings.TrimSuffix(strings.ReplaceAll(strings.ToLower(before), "’", "'"), " own"), "'s")
	return isOwned && !slices.ContainsFunc([]string{"skill", "plugin", strings.ToLower(s.folder.Name())}, func(own string) bool { return strings.HasSuffix(owner, own) })
}

// followsCall reports whether the path's sentence has called a skill from elsewhere, as in "use `$orchard` with `references/saws.md`".
func (s *suspect) followsCall() bool {
	sentence := lastSentence(s.file.Text[max(s.start, s.Span.Start-nearbyBytes):s.Span.Start])
	_, call, _ := strings.Cut(sentence, "`$")
	name, _, isWhole := strings.Cut(call, "`")
	return isWhole && strings.Contains(name, "-") && name == strings.ToLower(name) && !strings.ContainsAny(name, " /") && !s.folder.Exists(s.parent, name)
}

// isInSpeech reports whether a reference has the path in a quoted sentence, which there is more often a sample than an order.
func (s *suspect) isInSpeech() bool {
	line := s.lineBefore(s.Span)
	at := strings.LastIndexByte(line, '"')
	return !s.isSkillFile && !s.setting.inCode && strings.Count(line, `"`)%2 == 1 && strings.Count(line[:at], "`")%2 == 0 && at+1 < len(line) && isLetter(line[at+1]) && strings.Contains(line[at:], " ")
}

// mayBeCloned reports whether a script may come with a repository that the skill clones, other than to install itself.
func (s *suspect) mayBeCloned() bool {
	_, rest, clones := strings.Cut(s.body, "git clone ")
	command, _, _ := strings.Cut(rest, "\n")
	if s.pointer.isAnchored() {
		project := s.checkout()
		return clones && project != "" && strings.HasSuffix(strings.TrimRight(command, "/ \r"), "/"+project)
	}
	return clones && s.top == "scripts" && !source.ContainsAny(command, "skill", "/"+s.folder.Name())
}
