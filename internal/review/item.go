package review

import (
	"cmp"
	"io/fs"
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// item is a skill, a manifest, or a folder or file that was meant to be a skill.
type item struct {
	bundle.Location
	pair     *pair           // nil if it takes no part in the comparison
	changed  []string        // paths of its files that differ
	entries  []catalog.Entry // the first target's first
	findings []lint.Finding
	skill    *skill.Skill
}

// read returns the item's skill, or nil if it has none.
func (it *item) read() *skill.Skill {
	if it == nil || it.Manifest != "" {
		return nil
	}
	if it.skill == nil {
		it.skill, _ = skill.Open(it.Location) // the linter reports what cannot be read
	}
	if it.skill == nil || !it.skill.Exists() {
		return nil
	}
	return it.skill
}

// quotable is like read, but nil for a skill behind a link that leaves the repository, whose text may not be shown.
func (it *item) quotable() *skill.Skill {
	if s := it.read(); s != nil && !s.LinksOutside() {
		return s
	}
	return nil
}

// path returns that of the item's main file, or else of the item itself.
func (it *item) path() string {
	if s := it.read(); s != nil {
		return s.Path()
	}
	return path.Join(it.Dir, it.Manifest)
}

// field returns the value of a key in the item's frontmatter, or nil.
func (it *item) field(key string) *yamldoc.Node {
	s := it.quotable()
	if s == nil || s.State != skill.Parsed {
		return nil
	}
	if s.Header.Err != nil {
		s, _ = s.Repaired()
	}
	return s.Header.Root().Get(key)
}

// first returns the item's entry on its first target, by which costs are given.
func (it *item) first() catalog.Entry {
	if it == nil || len(it.entries) == 0 {
		return catalog.Entry{}
	}
	return it.entries[0]
}

// name returns what the item's skill names itself.
func (it *item) name() string {
	return cmp.Or(it.first().Name(), path.Base(it.Dir))
}

// cost is zero for a side that lacks the skill.
func (it *item) cost() Cost {
	if s := it.quotable(); s != nil && s.State == skill.Parsed {
		return Cost{it.first().ListingTokens, s.BodyTokens()}
	}
	return Cost{}
}

// readText returns a file's text, or "" if it cannot be read.
func readText(fsys fs.FS, name string) string {
	stored, _ := source.ReadFile(fsys, name, bundle.MaxFileSize>>20)
	return source.Decode(stored)
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Lstat(fsys, name)
	return err == nil
}

func isRegular(fsys fs.FS, name string) bool {
	info, err := fs.Lstat(fsys, name)
	return err == nil && info.Mode().IsRegular()
}
