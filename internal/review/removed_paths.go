package review

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// tellRemovedFiles lets the rules know which files each skill has lost, of those that a line which the change left alone still names.
// A new line may well say that the file is gone.
func (c *comparison) tellRemovedFiles() {
	for _, p := range c.pairs {
		if p.before == nil || len(p.before.changed) == 0 || p.before.read() == nil || p.after.read() == nil {
			continue
		}
		kept := sync.OnceValue(p.wordsOfKeptLines)
		for _, name := range p.before.changed {
			file := disk.Relative(p.before.Dir, name)
			isLost := exists(c.before.FS, name) && !exists(c.after.FS, path.Join(p.after.Dir, file))
			if isLost && !slices.ContainsFunc(wordsOf(path.Base(file)), func(word string) bool { return !kept()[word] }) {
				p.after.Removed = append(p.after.Removed, file)
			}
		}
	}
}

func (p *pair) wordsOfKeptLines() map[string]bool {
	isOld, words := map[string]bool{}, map[string]bool{}
	for _, file := range p.before.read().Texts() {
		for line := range strings.Lines(file.Text) {
			isOld[strings.TrimSpace(line)] = true
		}
	}
	for _, file := range p.after.read().Texts() {
		for line := range strings.Lines(file.Text) {
			if isOld[strings.TrimSpace(line)] {
				for _, word := range wordsOf(line) {
					words[word] = true
				}
			}
		}
	}
	return words
}

// wordsOf keeps a file's name whole, as far as it is ASCII.
func wordsOf(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !isNameCharacter(r) && r != '.' })
	for i, word := range words {
		words[i] = strings.Trim(word, "._")
	}
	return words
}

// explainRemoval rewrites the help of a new finding about a path that led somewhere before the change.
// A rule sees only that the file is missing, and may suggest some other file of that name.
func (c *comparison) explainRemoval(p *pair, f *lint.Finding) {
	written := plainPath(f.Excerpt.Marked)
	if first, rest, _ := strings.Cut(written, "/"); strings.ContainsAny(first, "${") { // a variable for the folder
		written = rest
	}
	if p.before == nil || !strings.ContainsAny(written, "./") {
		return
	}
	for _, from := range []string{path.Dir(disk.Relative(p.after.Dir, f.Path)), "."} {
		old := path.Join(p.before.Dir, from, written)
		if !disk.Within(c.repository.Root, old) || !exists(c.before.FS, old) || exists(c.after.FS, path.Join(p.after.Dir, from, written)) {
			continue
		}
		if now := c.placeNow(old); now == "" {
			f.Help, f.Fix = "This change removes "+source.Quote(c.shown(old))+". Put it back, or correct or remove the path.", nil
		} else {
			f.Help, f.Fix = "This change breaks the path. Write "+source.Quote(disk.Relative(path.Join(p.after.Dir, from), now))+".", nil
		}
		return
	}
}

// placeNow returns where a file of the base is after the change, or "" if it has gone.
func (c *comparison) placeNow(old string) string {
	if owner := c.before.owner(old); owner != nil && owner.pair != nil && owner.pair.after != nil {
		file := disk.Relative(owner.Dir, old)
		old = path.Join(owner.pair.after.Dir, cmp.Or(owner.pair.movedFiles()[file], file))
	}
	if !exists(c.after.FS, old) {
		return ""
	}
	return old
}
