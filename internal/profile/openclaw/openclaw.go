// Package openclaw reads skills as OpenClaw does.
package openclaw

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const largestFile = 256_000

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "openclaw",
	Title:    "OpenClaw",
	Evidence: "version 2026.9.6, recorded",
	Search: profile.Search{
		Folders: []string{".agents/skills", ".openclaw/skills"}, Claims: []string{".agents/skills", ".openclaw"},
		Signs: []string{".openclaw", "openclaw.json", ".clawhub", "SOUL.md"}, Homes: []string{".openclaw", "openclaw.json", ".clawhub", "SOUL.md"},
		Depth: 6, ReadsRoot: true, StopsAtSkill: true, SkipsDotFolders: true, Skips: []string{"node_modules"},
	},
	Override:      profile.ProjectLastWins,
	Read:          read,
	SkipsBOM:      true,
	Decodes:       []skill.Encoding{skill.OtherBytes, skill.LoneCR},
	ScalarsAsText: true,
	Fields: []profile.Field{
		{Key: invocation.ManualKey, Type: profile.Switch, Defaults: []string{"false"}}, {Key: invocation.UserKey, Type: profile.Switch, Defaults: []string{"true"}},
	},
	// Of its 18,000 characters, its own paragraph takes about 350.
	Limits: profile.Limits{Listing: 17650, ListingUnit: profile.UTF16, Skills: 150},
	Prompt: profile.Prompt{
		Heading: profile.XMLHeading, Footer: profile.XMLFooter, HasParagraph: true, SortsByName: true,
		Entry: profile.XMLEntry(profile.EscapeXML), Fit: profile.ShrinkEvenly(220, "..."),
	},
	Variables:  &profile.Variables{Folder: []string{"{baseDir}"}},
	Severities: profile.TriggerIsAdvice,
}

var parser = profile.Parser{
	Allows:  yamldoc.UnknownTags | yamldoc.ControlCharacters | yamldoc.NoMerging,
	Minds:   profile.ShallowQuote,
	Repairs: []func(string) string{quoteProse(), quoteProse("description")},
}

// quoteProse quotes the first line of a summary or read_when that has a colon and a space, and that of the other keys whatever it holds.
func quoteProse(others ...string) func(string) string {
	return profile.EachLine(func(line string) string {
		key, value, _ := strings.Cut(strings.Replace(line, ":\t", ": ", 1), ": ")
		value = strings.TrimSpace(value)
		hasColon := (key == "summary" || key == "read_when") && strings.Contains(value, ": ")
		if isBlock := strings.Trim(value, "|>+-123456789") == "" && strings.ContainsAny(value, "|>"); value == "" || isBlock || !hasColon && !slices.Contains(others, key) {
			return line
		}
		return profile.AsText(key, profile.Unquoted(value))
	})
}

func read(l *profile.Loader) {
	checkLinks(l)
	if len(l.Skill.File.Stored()) > largestFile {
		l.Miss("it reads no SKILL.md of more than "+profile.Thousands(largestFile)+" bytes", "Move most of the body to files under references/.")
	}
	l.FindHeader(profile.MarginMarker, profile.MarginMarker)
	l.Parse(parser)
	l.Name, l.Label = textOf(l, "name")
	l.Description, l.Summary = textOf(l, "description")
	l.Body, l.Command = l.Text, "/skill "+cmp.Or(l.Label, l.Place.Name())
	if l.HeedInvocationKeys(); l.Hidden == "" {
		l.Hidden = unmetNeed(l.Keys.Get("metadata"))
	}
}

// textOf returns a key's value as it is read and as it is shown. Where YAML gives no plain text, the key's own line may stand in.
func textOf(l *profile.Loader, key string) (read, shown string) {
	value := l.Keys.Get(key)
	if value == nil {
		return "", ""
	}
	if value.IsScalar() && value.Kind != yamldoc.Null {
		return strings.TrimSpace(value.Text), strings.TrimSpace(profile.AsJavaScript(value))
	}
	_, line, _ := strings.Cut("\n"+l.Header().Of(l.Text), "\n"+key+":")
	line, _, _ = strings.Cut(line, "\n")
	if read = strings.TrimSpace(line); value.Kind != yamldoc.Null && !strings.Contains(line, ":") {
		read = compactJSON(value)
	}
	return read, read
}

func compactJSON(value *yamldoc.Node) string {
	var parts []string
	for _, item := range value.Items {
		parts = append(parts, compactJSON(item))
	}
	for _, pair := range value.Pairs {
		key := yamldoc.Node{Kind: yamldoc.String, Text: pair.Key.Display()}
		parts = append(parts, key.JSON()+":"+compactJSON(pair.Value))
	}
	switch value.Kind {
	case yamldoc.List:
		return "[" + strings.Join(parts, ",") + "]"
	case yamldoc.Map:
		return "{" + strings.Join(parts, ",") + "}"
	default:
		return value.JSON()
	}
}
