// Package codex reads skills as Codex does.
package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "codex",
	Title:    "Codex",
	Evidence: "version 0.177.3, recorded with descriptions switched on",
	Search: profile.Search{
		Folders: []string{".agents/skills", ".codex/skills"}, Claims: []string{".agents/skills", ".codex/skills"},
		Signs: []string{".agents", ".codex", ".codex-plugin"}, Homes: []string{"codex/", "dot_codex/", ".codex-plugin"},
		Depth: 6, ReadsRoot: true, OffersTemplates: true, SkipsDotFolders: true,
	},
	Plugins:       Plugins,
	Manifests:     Plugins.Paths(),
	Override:      profile.KeepsBoth,
	Read:          read,
	ScalarsAsText: true,
	Names:         profile.NameRule{Fault: profile.LongNameFault},
	Fields:        fields,
	Limits: profile.Limits{
		Description: 1024, CutMark: "...", Listing: 21760, ListingUnit: profile.Bytes,
		ListingExcuse: "This holds only where descriptions are switched on, since by default Codex lists none.",
	},
	Prompt: profile.Prompt{
		HasParagraph: true, SortsByName: true, Fit: profile.ShrinkEvenly(1024, ""),
		Entry: func(v profile.View) string {
			return strings.TrimSpace("- "+v.Label+": "+v.Summary) + " (file: " + v.Location + ")"
		},
	},
	Instructions: "AGENTS.md",
	Variables:    &profile.Variables{},
	Severities:   profile.TriggerIsAdvice,
}

var fields = []profile.Field{
	{Key: "name", Type: profile.Text, Refuses: isCollection},
	{Key: "description", Type: profile.Text, Refuses: isCollection},
	{Key: "metadata", Type: profile.Mapping, Wants: `indented "key: value" lines (with any short-description as text)`, Refuses: func(value *yamldoc.Node) bool {
		return value.Kind != yamldoc.Null && (value.Kind != yamldoc.Map || isCollection(value.Get("short-description")))
	}},
}

func isCollection(value *yamldoc.Node) bool { return value != nil && !value.IsScalar() }

var parser = profile.Parser{
	Allows:  yamldoc.RepeatedKeys | yamldoc.UnknownTags | yamldoc.NoMerging,
	Minds:   profile.BeyondLibYAML,
	Repairs: []func(string) string{quoteValues},
	Accepts: func(keys *yamldoc.Node) bool {
		return !slices.ContainsFunc(fields, func(f profile.Field) bool { return keys.Get(f.Key) != nil && f.Refuses(keys.Get(f.Key)) }) && !repeatsOwnKey(keys)
	},
}

func repeatsOwnKey(keys *yamldoc.Node) bool {
	short, _ := keys.Get("metadata").Pair("short-description")
	return short.Repeated || slices.ContainsFunc(fields, func(f profile.Field) bool {
		pair, _ := keys.Pair(f.Key)
		return pair.Repeated
	})
}

func read(l *profile.Loader) {
	if l.Skill.Linked {
		l.Miss("it passes over a SKILL.md that is a link", "Link the whole folder instead, or copy the file.")
	}
	l.FindHeader(profile.TrimmedMarker, profile.TrimmedMarker)
	if l.Parse(parser); repeatsOwnKey(l.Keys) {
		l.HeaderLost, l.Keys = true, nil
	}
	l.Name, l.Description = source.OneLine(l.Name), source.OneLine(l.Description)
	l.Label = l.Place.Prefix() + cmp.Or(l.Name, l.Place.Name())
	l.Body, l.Command = l.Text, "$"+l.Label
	l.Location = "r1/" + strings.TrimPrefix(l.Place.Below()+"/", "/") + l.Skill.File.Path // it shortens each root to such a name
	l.Hidden = hiddenByPolicy(l.Skill.Folder)
	l.Manual = l.Hidden != ""
	l.IgnoreManualKey(profile.Weakened, `Add `+settingsPath+` to the skill, with "allow_implicit_invocation: false" under "policy:".`)
}

// quoteValues quotes each one-line value, at any depth, that has a colon and a space or is a broken list. It leaves blocks alone.
func quoteValues(header string) string {
	blockIndent := -1
	return profile.EachLine(func(line string) string {
		if blockIndent >= 0 && (source.IsBlank(line) || source.Indent(line) > blockIndent) {
			return line
		}
		blockIndent = -1
		key, rest, _ := strings.Cut(line, ":")
		value, _, _ := strings.Cut(strings.ReplaceAll(rest, "\t", " "), " #")
		switch value = strings.TrimSpace(value); {
		case source.IsBlank(key) || source.Indent(rest) == 0 || value == "" || value[0] == '"' || value[0] == '\'':
		case value[0] == '|' || value[0] == '>':
			blockIndent = source.Indent(line)
		case strings.Contains(value, ": "), strings.ContainsAny(value[:1], "[{@`") && !profile.IsYAML(value):
			return key + ": '" + strings.ReplaceAll(value, "'", "''") + "'"
		}
		return line
	})(header)
}
