// Package gemini reads skills as Gemini CLI does.
package gemini

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "gemini-cli",
	Title:    "Gemini CLI",
	Evidence: "version 0.72.0, recorded",
	Search: profile.Search{
		Folders: []string{".agents/skills", ".gemini/skills"}, Claims: []string{".agents/skills", ".gemini/skills"},
		Signs: []string{".gemini", "GEMINI.md", "gemini-extension.json"},
		Depth: 1, ReadsRoot: true, SkipsDotFolders: true, Skips: []string{"node_modules"},
	},
	Plugins:       Plugins,
	Manifests:     Plugins.Paths(),
	Override:      profile.ProjectWins,
	Read:          read,
	SkipsBOM:      true,
	Decodes:       []skill.Encoding{skill.OtherBytes, skill.UTF16},
	ScalarsAsText: true,
	Names:         profile.NameRule{Required: true},
	Prompt:        profile.Prompt{Heading: profile.XMLHeading, Footer: profile.XMLFooter, HasParagraph: true, Entry: profile.XMLEntry(profile.Unescaped)},
	Instructions:  "GEMINI.md",
	Variables:     &profile.Variables{},
	Severities:    profile.TriggerIsAdvice,
}

func read(l *profile.Loader) {
	lines := 0 // the frontmatter has at least one
	l.FindHeader(profile.PaddedMarkerLine, func(line string) bool { lines++; return lines > 1 && profile.PaddedMarkerLine(line) })
	l.Parse(profile.Parser{})
	hasName, hasDescription := l.Keys.Get("name").Is(yamldoc.String), l.Keys.Get("description").Is(yamldoc.String)
	if !hasName || !hasDescription {
		readLines(l)
		hasName, hasDescription = l.NameAt.End > 0, l.DescriptionAt.End > 0
		l.HeaderLost = l.HeaderLost && !hasName && !hasDescription
	}
	if l.Unnamed = hasName && source.IsBlank(l.Name); hasDescription {
		l.Tolerates.NoDescription = profile.Weakened
	}
	l.Label = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`:/\<>*?"|`, r) {
			return '-'
		}
		return r
	}, l.Name)
	l.IgnoreManualKey(profile.Repaired, profile.NoManualSkills)
}

// readLines is for frontmatter in which YAML finds no two strings. It takes the last name and description, at any depth and in any letter case.
func readLines(l *profile.Loader) {
	l.Name, l.Description = "", ""
	lines := slices.Collect(source.Lines(l.Text, l.Header()))
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		switch key, value := keyOf(line.Of(l.Text)); key {
		case "name":
			l.Name, l.NameAt = profile.Unquoted(value), line.Span
		case "description":
			var parts []string
			if !slices.Contains([]string{"", ">", ">-", ">+", "|", "|-", "|+"}, value) {
				parts = append(parts, value)
			}
			for ; i+1 < len(lines) && continues(lines[i+1].Of(l.Text), source.Indent(line.Of(l.Text))); i++ {
				parts = append(parts, strings.TrimSpace(lines[i+1].Of(l.Text)))
			}
			l.Description, l.DescriptionAt = profile.Unquoted(strings.Join(parts, " ")), source.Span{Start: line.Start, End: lines[i].End}
		}
	}
}

// keyOf returns the key of a line in lower case, or "" if it has no simple one.
func keyOf(line string) (key, value string) {
	key, value, found := strings.Cut(line, ":")
	if key = strings.Trim(key, " \t"); !found || !profile.IsKey(key, "0123456789_-") {
		return "", ""
	}
	return strings.ToLower(key), strings.TrimSpace(value)
}

// continues reports whether a line goes on with a description whose key is indented so far.
func continues(line string, indent int) bool {
	key, _ := keyOf(line)
	return !source.IsBlank(line) && line[source.Indent(line)] != '#' && key != "name" && key != "description" && (key == "" || source.Indent(line) > indent)
}
