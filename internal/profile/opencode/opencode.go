// Package opencode reads skills as OpenCode does.
package opencode

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "opencode",
	Title:    "OpenCode",
	Evidence: "version 1.19.5, recorded",
	Search: profile.Search{
		Folders:   []string{".opencode/skills", ".opencode/skill", ".config/opencode/skills", ".claude/skills", ".agents/skills"},
		Claims:    []string{".agents/skills", ".opencode", ".config/opencode"},
		Signs:     []string{".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"},
		ReadsRoot: true, OffersTemplates: true, SkipsDotFolders: true,
	},
	Override: profile.ProjectLastWins, // in truth it changes from run to run
	Read:     read,
	SkipsBOM: true,
	Decodes:  []skill.Encoding{skill.OtherBytes},
	Names:    profile.NameRule{Required: true},
	Fields: []profile.Field{
		{Key: "name", Type: profile.Text, Refuses: profile.NotText},
		{Key: "description", Type: profile.Text, Refuses: profile.NotTextOrEmpty},
	},
	Prompt: profile.Prompt{
		Heading: profile.XMLHeading, Footer: profile.XMLFooter, HasParagraph: true, SortsByName: true,
		Entry: profile.XMLEntry(profile.Unescaped), Deliver: profile.WithBaseDirectory,
	},
	Instructions: "AGENTS.md",
	Variables:    &profile.Variables{},
	Severities:   profile.TriggerIsAdvice,
}

var parser = profile.Parser{Repairs: []func(string) string{
	profile.EachLine(asOldParserReads),
	profile.EachLine(func(line string) string { return asOldParserReads(colonToBlock(line)) }),
}}

func read(l *profile.Loader) {
	opens := func(line string) bool { return profile.PaddedMarkerLine(line) || line == skill.Marker+"yaml" }
	if opening := source.LineAt(l.Text, 0); !l.FindHeader(opens, profile.MarkerPrefix) && opens(l.Text[l.Start():opening.End]) {
		l.SetHeader(source.Span{Start: opening.Next, End: len(l.Text)}, len(l.Text))
	}
	own := parser
	if l.Start() > 0 {
		own.Repairs = own.Repairs[:1] // its own repair finds no frontmatter after a byte-order mark
	}
	l.Parse(own)
	if l.Keys.Get("description").Is(yamldoc.String) {
		l.Tolerates.NoDescription = profile.Weakened
	}
	l.Label, l.Unnamed = l.Name, l.Keys.Get("name").Is(yamldoc.String) && source.IsBlank(l.Name)
	l.IgnoreManualKey(profile.Repaired, profile.NoManualSkills)
}

// colonToBlock is OpenCode's own repair: a top-level value that has a colon becomes a block.
func colonToBlock(line string) string {
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.TrimRight(key, " \t"), strings.TrimSpace(value)
	if !profile.IsKey(key, "0123456789_") || !strings.Contains(value, ":") || value[0] == '"' || value[0] == '\'' {
		return line
	}
	return key + ": |-\n  " + value
}

// asOldParserReads rewrites two faults that js-yaml 3 lets through: a tab in an indent counts for nothing,
// and another key may follow on the line of a value in quotes or brackets.
func asOldParserReads(line string) string {
	if indent := line[:source.Indent(line)]; strings.Contains(indent, "\t") {
		line = indent[:strings.IndexByte(indent, '\t')] + line[len(indent):]
	}
	key, value, _ := strings.Cut(line, ": ")
	if !profile.IsKey(key, "0123456789_-") || value == "" || !strings.ContainsAny(value[:1], `"'[`) || profile.IsYAML(value) {
		return line
	}
	closer := strings.ReplaceAll(value[:1], "[", "]")
	if first, rest, closed := strings.Cut(value[1:], closer); closed && strings.Contains(rest+" ", ": ") {
		if rest = strings.TrimSpace(rest); !strings.HasPrefix(rest, ":") {
			return key + ": " + value[:1] + first + closer + "\n" + rest
		}
	}
	return line
}
