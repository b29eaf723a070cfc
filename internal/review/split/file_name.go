package split

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func fileStem(heading string) string {
	const longest = 50 // characters
	stem := []rune(strings.Join(strings.FieldsFunc(strings.ToLower(shown(heading)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc) || unicode.Is(unicode.Variation_Selector, r)
	}), "-"))
	return strings.TrimSuffix(string(stem[:min(len(stem), longest)]), "-")
}

// isReserved is true of a stem that would make a skill of the folder, name a device on Windows, or be loaded by an agent as its own instructions.
func isReserved(stem string) bool {
	return slices.Contains([]string{"skill", "skills", "con", "prn", "aux", "nul"}, strings.ToLower(stem)) ||
		slices.ContainsFunc(runtimes.All(), func(runtime *profile.Profile) bool { return strings.EqualFold(runtime.Instructions, stem+".md") })
}

func (m *move) chooseFile(name string) error {
	if name = strings.TrimPrefix(name, "references/"); name == "" {
		if name = cmp.Or(fileStem(scan.Mask(m.heading.Text)), "section"); isReserved(name) {
			name += "-section"
		}
	}
	stem := strings.TrimSuffix(name, ".md")
	if stem == "" || stem[0] == '.' || isReserved(stem) || strings.ContainsFunc(stem, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_.", r)
	}) {
		return fmt.Errorf("%s cannot be the new file's name; give --to a plain one, such as details.md", source.Quote(name))
	}
	folder := "references"
	if entry, ok := m.skill.Folder.Find(folder); ok && (!entry.IsDir || entry.Linked) {
		return fmt.Errorf("%s is not a folder of the skill's own, so no file is put there", entry.Path)
	} else if ok {
		folder = entry.Path
	}
	m.to = path.Join(folder, stem+".md")
	if entry, taken := m.skill.Folder.Find(m.to); taken {
		return fmt.Errorf("%s is already there, and is never overwritten; choose another name with --to", entry.Path)
	}
	return nil
}
