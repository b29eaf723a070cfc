package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

const maxGuesses = 400 // searches in one skill for what a dead path meant, and entries of a folder that each looks at

// lookalike returns the file that a dead path may have meant, from the skill's folder: one that was moved or renamed, or that a named neighbour has.
func (d *document) lookalike(m Mention, t trail) string {
	name := d.withoutOwnName(m.pointer)
	for ending, ok := name, !isHousekeeping(name); ok; _, ending, ok = strings.Cut(ending, "/") {
		if files := d.endingIn(ending); len(files) == 1 {
			return files[0]
		}
	}
	if d.guesses++; d.guesses > maxGuesses {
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
	for ending, ok := name, climbs(name) || m.pointer.origin != FromHere; ok && (topFolder(ending) != "" || !isHousekeeping(name)); _, ending, ok = strings.Cut(ending, "/") {
		if found, ok := d.findAbove(ending); ok && found.state == beyond && !found.isDir {
			return d.fromSkill(found.actual)
		} else if !climbs(ending) && m.pointer.origin != FromPlugin {
			break // any repository has some file of a common name
		}
	}
	if !isConventional(topFolder(name)) {
		return ""
	}
	return d.inNamedSkill(d.file.Text[d.start:min(len(d.file.Text), 100*nearbyBytes+d.start)], name, false) // each dead path reads this again
}

// isNear reports whether two names of one sort differ by a slip, or by a word at one end. Those that differ by a number are of a series.
func isNear(a, b string) bool {
	if a == "" || a[0]|0x20 != b[0]|0x20 && !strings.HasSuffix(b, a[len(a)/2:]) && !strings.HasSuffix(a, b) || !isSameSort(a, b) { // a slip or a word spares one end
		return false
	}
	a, b = stem(a), stem(b)
	edits := len(a) + 1
	if max(len(a)-len(b), len(b)-len(a)) <= 2 {
		_, edits = suggest.Nearest(a, []string{b})
	}
	extends := func(long, short string) bool {
		return strings.Contains(long, short) && strings.Contains(short, "-") && (strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short))
	}
	return edits == 0 || edits <= min(2, (len(a)+1)/5) && lettersOf(a) != lettersOf(b) || extends(a, b) || extends(b, a)
}

func isSameSort(a, b string) bool { return extension(a) == extension(b) || isScript(a) && isScript(b) }

// inNamedSkill returns the file, from this skill's folder, in the first skill that text names and that has it, or "".
// Those beside this one count, and with isWide any in the repository whose name has a hyphen.
func (d *document) inNamedSkill(text, file string, isWide bool) string {
	if file == "" || climbs(file) || d.guesses > maxGuesses {
		return ""
	}
	beside, tried, lengths := d.folder.EntriesOf(d.parent), map[string]bool{d.folder.Name(): true}, uint64(0) // most words are as long as no name is
	for _, entry := range beside {
		lengths |= 1 << (len(entry.Name()) % 64)
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && r != '-' && r != '_' }) {
		var dirs []string
		if isWide && d.folder.Repository != "" && strings.IndexByte(word, '-') > 0 {
			dirs = neighbour.Folders(d.folder, word)
		}
		if lengths&(1<<(len(word)%64)) != 0 && !tried[word] {
			if _, isBeside := bundle.FindEntry(beside, word); isBeside {
				dirs, tried[word] = append(dirs, path.Join(d.parent, word)), true
			}
		}
		if i := slices.IndexFunc(dirs, func(dir string) bool { return d.folder.Exists(dir, file) }); i >= 0 {
			return d.fromSkill(path.Join(dirs[i], file))
		}
	}
	return ""
}
