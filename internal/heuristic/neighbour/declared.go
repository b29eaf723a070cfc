package neighbour

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// fewLooks go through all the parts. After that an index pays, though it has to read every one.
const fewLooks = 30

// declares reports whether the frontmatter of some part below root gives it this name, with or without a prefix.
// Reading every part is costly, so a quick look takes only those whose own name shares a word with it, or does not start with a small letter.
func (k *known) declares(folder *bundle.Folder, root, name string, isQuick bool) bool {
	parts, words := k.parts, strings.Split(unprefixed(name), "-")
	if k.looks.Add(1) > fewLooks {
		parts = k.declaring(folder)[unprefixed(name)]
	}
	return slices.ContainsFunc(parts, func(p *part) bool {
		if !isIn(p.file, root) || !p.isMarkdown() || isQuick && isSmall(p.name[0]) && !source.ContainsAny(p.name, words...) {
			return false
		}
		prefix, ok := strings.CutSuffix(p.declaredName(folder), name)
		return ok && (prefix == "" || strings.HasSuffix(prefix, ":"))
	})
}

type declaringKey struct{ *known }

// declaring returns the parts by the name that each declares, less its prefix.
func (k *known) declaring(folder *bundle.Folder) map[string][]*part {
	return bundle.Once(folder.Shared, declaringKey{k}, func() map[string][]*part {
		index := map[string][]*part{}
		for _, p := range k.parts {
			if p.isMarkdown() {
				name := unprefixed(p.declaredName(folder))
				index[name] = append(index[name], p)
			}
		}
		return index
	})
}

func unprefixed(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

func (p *part) isMarkdown() bool { return strings.HasSuffix(p.file, ".md") }

// declaredName returns the name in a part's frontmatter, spelt like a folder's.
func (p *part) declaredName(folder *bundle.Folder) string {
	p.reading.Do(func() {
		value, ok := "", false
		if p.isRegular {
			value, ok = nameIn(readHead(folder.FS, p.file, make([]byte, 256)))
		}
		if !ok {
			value, _ = nameIn(readOther(folder.FS, p.file))
		}
		value, _, _ = strings.Cut(strings.ReplaceAll(value, "\t", " "), " #") // a comment
		p.declared = strings.Clone(strings.ReplaceAll(strings.ToLower(strings.Trim(value, " \r\"'/")), " ", "-"))
	})
	return p.declared
}

// nameIn returns what follows the first name key in text, and whether that line is whole.
func nameIn(text string) (value string, isWhole bool) {
	_, value, _ = strings.Cut(text, "\nname:")
	value, _, isWhole = strings.Cut(value, "\n")
	return value, isWhole
}
