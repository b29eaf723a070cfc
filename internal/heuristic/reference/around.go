package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const maxGuesses = 400 // searches in one skill for what a dead path meant, and entries of a folder that each looks at

// mayGuess counts one search.
func (a *analysis) mayGuess() bool {
	a.guesses++
	return a.guesses <= maxGuesses
}

// lookalike returns the file that a dead path may have meant, from the skill's folder: one that was moved or renamed, or that a named neighbour has.
func (d *document) lookalike(p pointer, t trail) string {
	name := d.withoutOwnName(p)
	for ending, ok := name, !isHousekeeping(name); ok; _, ending, ok = strings.Cut(ending, "/") {
		if files := d.endingIn(ending); len(files) == 1 {
			return files[0]
		}
	}
	if !d.mayGuess() {
		return ""
	}
	step, below, _ := strings.Cut(t.rest, "/")
	for _, entry := range t.entries {
		if isNear(step, entry.Name()) {
			// A file that the text names rightly is another one.
			if renamed := path.Join(t.dir, entry.Name(), below); (d.unreached[renamed] || climbs(t.dir)) && d.find(renamed).state < wrongCase {
				return renamed
			}
		}
	}
	if rest := strings.ReplaceAll(name, "../", ""); (climbs(name) || p.origin != FromHere) && (topFolder(rest) != "" || !isHousekeeping(name)) {
		if found := d.findAbove(rest); found.state == beyond { // it starts at the wrong height
			return d.fromSkill(found.actual)
		}
	}
	if !isConventional(topFolder(name)) {
		return ""
	} else if d.namedSkills == nil {
		d.namedSkills = d.skillsNamedIn(d.file.Text[d.start:], false)
	}
	return d.inAnyOf(d.namedSkills, name)
}

// isNear reports whether two names of one sort differ by a slip, or by some words at the ends. Those that differ by a number are of a series.
func isNear(a, b string) bool {
	if a == "" || a[0]|0x20 != b[0]|0x20 && !strings.HasSuffix(b, a[len(a)/2:]) && !strings.HasSuffix(a, b) || !isSameSort(a, b) { // either spares one end
		return false
	}
	if a, b = stem(a), stem(b); max(len(a)-len(b), len(b)-len(a)) > 2 {
		return strings.Contains(a, "-") && strings.Contains(b, "-") && (strings.Contains("-"+a+"-", "-"+b+"-") || strings.Contains("-"+b+"-", "-"+a+"-"))
	}
	_, edits := suggest.Nearest(a, []string{b})
	return edits == 0 || edits <= min(2, (len(a)+1)/5) && lettersOf(a) != lettersOf(b)
}

func isSameSort(a, b string) bool { return extension(a) == extension(b) || isScript(a) && isScript(b) }

// skillsNamedIn returns the folders beside this skill that text names, and with isWide any skill of the repository whose name has a hyphen. It is never nil.
func (d *document) skillsNamedIn(text string, isWide bool) []string {
	dirs, beside, tried := []string{}, d.folder.EntriesOf(d.parent), map[string]bool{d.folder.Name(): true}
	lengths := d.neighbourLengths()
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && r != '-' && r != '_' }) {
		if isWide && d.folder.Repository != "" && strings.IndexByte(word, '-') > 0 {
			dirs = append(dirs, neighbour.Folders(d.folder, word)...)
		}
		if lengths[word[0]]>>(len(word)%64)&1 != 0 && !tried[word] && len(dirs) < maxGuesses {
			if _, tried[word] = bundle.FindEntry(beside, word); tried[word] {
				dirs = append(dirs, path.Join(d.parent, word))
			}
		}
	}
	return dirs
}

// neighbourLengths returns a bit for each length of the names beside this skill, by first letter. That spares most words a search.
func (a *analysis) neighbourLengths() *[256]uint64 {
	type key string
	return bundle.Once(a.folder.Shared, key(a.parent), func() *[256]uint64 {
		var lengths [256]uint64
		for _, entry := range a.folder.EntriesOf(a.parent) {
			lengths[entry.Name()[0]] |= 1 << (len(entry.Name()) % 64)
		}
		return &lengths
	})
}

// inAnyOf returns the file, from this skill's folder, in the first of dirs that has it, or "".
func (d *document) inAnyOf(dirs []string, file string) string {
	for _, dir := range dirs {
		if file != "" && !climbs(file) && d.folder.Exists(dir, file) {
			return d.fromSkill(path.Join(dir, file))
		}
	}
	return ""
}

// isNeighbours reports whether a skill that the path names, or the text for so many bytes before it, has the file. @path cannot mean one.
func (s *suspect) isNeighbours(reach int) bool {
	if s.pointer.origin != FromHere || s.target.state != absent || strings.HasSuffix(s.line, "@") || s.guesses > maxGuesses {
		return false
	}
	around := s.before(s.Span, reach) + firstSentence(s.after(s.Span, nearbyBytes))
	other, file, _ := strings.Cut(afterSkillsFolder(s.pointer.path), "/")
	return s.inAnyOf(s.skillsNamedIn(around, true), s.pointer.path) != "" || s.Neighbour == "" && s.inAnyOf(s.skillsNamedIn(other, true), file) != ""
}

// isAmongLive reports whether live paths are written with the same folder: anywhere if this one is an order, and else in the row above or below.
func (s *suspect) isAmongLive() bool {
	places := s.live[writtenFolder(s.written())]
	if len(places) == 0 || s.isExample || s.pointer.origin == fromUnknown && (s.find(s.Path).state != absent || s.findAbove(s.Path).state != absent) {
		return false
	}
	next, _ := slices.BinarySearch(places, s.Span.Start)
	isInRows := slices.ContainsFunc(places[max(0, next-1):min(len(places), next+1)], func(at int) bool {
		between := s.file.Text[min(at, s.Span.Start):max(at, s.Span.Start)]
		return len(between) < nearbyBytes && strings.Count(between, "\n") == 1
	})
	isOrder := s.has(run) || !s.leads && !s.inCode && (s.has(read) || s.has(loose) && isScript(s.Path))
	return isInRows && !s.isNeighbours(len(s.line)) || isOrder && !s.isNeighbours(nearbyBytes) // only the row itself can give its file to a neighbour
}

func writtenFolder(written string) string { return written[:strings.LastIndexAny(written, `/\`)+1] }

// wasRemoved reports whether the change under review took away a file that p may mean. A bare name may be the project's file as well, or be short for the new place.
func (d *document) wasRemoved(p pointer) bool {
	if len(d.removed) == 0 || p.origin == FromPlugin || topFolder(p.path) == "" && (isHousekeeping(p.path) || len(d.endingIn(p.path)) > 0) {
		return false
	}
	names := d.candidates(p)
	return slices.ContainsFunc(names[:], func(name string) bool {
		return d.removed[name] && (isConventional(topFolder(name)) || (isMarkdown(name) || isScript(name)) && !oneOf(projectFolders, topFolder(name)))
	})
}

// isShortForAnother reports whether the text also gives the path in full: after "notes/reference/", "reference/plan.md" is a file there.
func (s *suspect) isShortForAnother() bool {
	text, end := s.file.Text[s.start:], "/"+s.pointer.path
	switch {
	case s.pointer.origin != FromHere || s.target.state == wrongCase || !s.mayGuess():
		return false
	case s.target.state == beyond: // the shipped copy may be the fallback
		return strings.Contains(s.file.Text[:s.Span.Start], end) || strings.Contains(s.after(s.Span, 2*lookBehind), "}"+end)
	case s.top != "" && !s.trail.isAtHome() && !strings.Contains(text, end):
		end = path.Dir(end) + "/"
	}
	at := max(0, strings.Index(text, end))
	dir := text[runStart(text, max(0, at-maxPathLength), at):at] // a variable, an address or a path through any skill may be another way to this one
	return strings.Trim(dir, "./") != "" && strings.TrimRight(text[at:runEnd(text, at)], ".") == end &&
		!source.ContainsAny(strings.ToLower(dir), "//", "skill") && !hasWildcard(dir) && !s.hasFolder(topFolder(path.Clean(dir)+"/"))
}

// isVariableSetElsewhere reports whether the text gives the path's variable a value that is not the skill's folder: a folder in it, another skill's, or each of many.
func (s *suspect) isVariableSetElsewhere() bool {
	variable := strings.Trim(topFolder(s.written()), `"${}%`)
	return s.pointer.isAnchored() && s.mayGuess() && slices.ContainsFunc([]string{s.file.Text, s.body}, func(text string) bool {
		return strings.Contains(text, "for "+variable+" in ") || slices.ContainsFunc(strings.SplitN(text, variable+"=", maxGuesses)[1:], func(rest string) bool {
			value := strings.Trim(rest[:strings.IndexAny(rest[:min(len(rest), maxPathLength)]+" ", " \r\n`;")], `"'/`)
			return source.HasAnyPrefix(value, "$1", "${1") || strings.Contains(value, "skills/") && path.Base(value) != s.folder.Name()
		})
	})
}

// skillOnTheWay splits a path that is shaped like one through another skill's folder into that name and the file in it.
// A name in the frontmatter is the one that this skill is installed under, or that of a skill that it needs.
func (s *suspect) skillOnTheWay() (name, file string) {
	name, file, _ = strings.Cut(afterSkillsFolder(s.Path), "/")
	isSkill := afterSkillsFolder(s.Path) != s.Path || strings.Contains(name, "-") && (file == "SKILL.md" || isConventional(topFolder(file)))
	if !isSkill || isPlaceholder(name) || strings.Contains(strings.ReplaceAll(s.frontmatter, s.folder.Name(), ""), name) {
		return "", ""
	}
	return name, file
}

// mayComeFromElsewhere reports whether the file may lie in another project's skill of this name, come with a repository that the skill clones,
// or be copied in by a build from a folder beside the skills.
func (s *suspect) mayComeFromElsewhere() bool {
	_, rest, clones := strings.Cut(s.body, "git clone ")
	command, _, _ := strings.Cut(rest, "\n")
	if above, _, ok := strings.Cut(decode(s.written()), "/skills"+s.ownStep); ok {
		project := path.Base(above)
		isCheckout := isAlphanumeric(project[0]) && !oneOf(workspaces, project) && !strings.Contains("/"+s.folder.Dir, "/"+project+"/")
		return isCheckout && (s.pointer.isLong || strings.Contains(command, "/"+project))
	}
	return clones && s.top == "scripts" && !s.pointer.isAnchored() && !source.ContainsAny(command, "skill", "/"+s.folder.Name()) ||
		slices.ContainsFunc(commonFolders, func(dir string) bool {
			return s.folder.MayLieAbove(dir) && s.folder.Exists(s.parent, dir+"/"+path.Base(s.Path))
		})
}
