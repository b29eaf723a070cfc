package reference

import (
	"iter"
	"math/bits"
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
	full, mayBeBelow := path.Join(d.folder.Dir, t.dir), climbs(t.dir) && !isHousekeeping(name)
	for _, entry := range t.entries {
		if isNear(step, entry.Name()) {
			// A file that the text names rightly is another one.
			if renamed := path.Join(t.dir, entry.Name(), below); (d.unreached[renamed] || climbs(t.dir)) && d.find(renamed).state < wrongCase {
				return renamed
			}
		}
		if entry.IsDir() && mayBeBelow && d.exists(strings.TrimPrefix(full+"/"+entry.Name(), "./"), t.rest) {
			return d.fromSkill(path.Join(full, entry.Name(), t.rest))
		}
	}
	for ending, ok := name, true; ok && (topFolder(ending) != "" || !isHousekeeping(name)); _, ending, ok = strings.Cut(ending, "/") {
		if found, ok := d.findAbove(ending); ok && found.state == beyond && !found.isDir {
			return d.fromSkill(found.actual)
		} else if !climbs(ending) && m.pointer.origin != FromPlugin {
			break // any repository has some file of a common name
		}
	}
	if m.pointer.origin == FromSkill && topFolder(name) == "" && !isHousekeeping(name) { // the variable was copied from a neighbour with the line
		beside := entriesOf(d.folder, path.Dir(d.folder.Dir))
		for _, entry := range beside[:min(len(beside), maxGuesses)] {
			if d.exists(path.Dir(d.folder.Dir), entry.Name()+"/"+name) {
				return "../" + entry.Name() + "/" + name
			}
		}
	}
	if isConventional(topFolder(name)) {
		for _, common := range commonFolders {
			if shared := common + "/" + path.Base(name); d.exists(path.Dir(d.folder.Dir), shared) && !isHousekeeping(name) {
				return "../" + shared
			}
		}
		if d.neighbours == nil {
			d.neighbours = append([]string{}, slices.Compact(slices.Sorted(d.namedIn(d.file.Text[d.start:], false)))...)
		}
		return d.firstWith(slices.Values(d.neighbours[:min(len(d.neighbours), maxGuesses)]), name)
	}
	return ""
}

// isNear reports whether two names of one sort differ by a slip, or by a word at one end. Those that differ by a number are of a series.
func isNear(a, b string) bool {
	if !isSameSort(a, b) {
		return false
	}
	a, b = stem(a), stem(b)
	edits := len(a) + 1
	if max(len(a)-len(b), len(b)-len(a)) <= 2 && bits.OnesCount32(letterSet(a)^letterSet(b)) <= 4 { // an edit swaps one letter for another at most
		_, edits = suggest.Nearest(a, []string{b})
	}
	extends := func(long, short string) bool {
		return len(long) > len(short) && strings.Contains(short, "-") && (strings.HasPrefix(long, short+"-") || strings.HasSuffix(long, "-"+short))
	}
	return edits == 0 || edits <= min(2, (len(a)+1)/5) && lettersOf(a) != lettersOf(b) || extends(a, b) || extends(b, a)
}

func letterSet(name string) (set uint32) {
	for i := range len(name) {
		if isLetter(name[i]) {
			set |= 1 << (name[i] & 31)
		}
	}
	return set
}

func isSameSort(a, b string) bool { return extension(a) == extension(b) || isScript(a) && isScript(b) }

// firstWith returns the file, from this skill's folder, in the first of the other skills that has it, or "".
func (d *document) firstWith(dirs iter.Seq[string], file string) string {
	if !isConventional(topFolder(file)) && topFolder(file) != "" || file == "" || d.guesses > maxGuesses {
		return ""
	}
	for dir := range dirs {
		if d.exists(dir, file) {
			return d.fromSkill(path.Join(dir, file))
		}
	}
	return ""
}

// namedIn yields the folders of the skills beside this one that text names. With isWide, a name with a hyphen is looked for in the whole repository.
func (d *document) namedIn(text string, isWide bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		parent := path.Dir(d.folder.Dir)
		beside := entriesOf(d.folder, parent)
		var lengths uint64 // most words are as long as no name is
		for _, entry := range beside {
			lengths |= 1 << (len(entry.Name()) % 64)
		}
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && r != '-' && r != '_' }) {
			var dirs []string
			if isWide && d.folder.Repository != "" && strings.IndexByte(word, '-') > 0 {
				dirs = neighbour.Folders(d.folder, word)
			}
			if lengths&(1<<(len(word)%64)) != 0 {
				if _, isBeside := bundle.FindEntry(beside, word); isBeside {
					dirs = append(dirs, path.Join(parent, word))
				}
			}
			if slices.ContainsFunc(dirs, func(dir string) bool { return !yield(dir) }) {
				return
			}
		}
	}
}
