// Package copilot reads skills as GitHub's Copilot CLI does.
package copilot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const longestDescription = 1024

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "copilot",
	Title:    "Copilot CLI",
	Evidence: "version 1.0.102, recorded",
	Search: profile.Search{
		Folders:   []string{".github/skills", ".copilot/skills", ".agents/skills", ".claude/skills"},
		Claims:    []string{".agents/skills", ".github/skills", ".copilot/skills"},
		Signs:     []string{".copilot", ".github/copilot-instructions.md", ".github/instructions", ".github/skills", ".github/agents", ".github/prompts", ".github/plugin"},
		ReadsRoot: true, StopsAtSkill: true, SkipsDotFolders: true,
	},
	Override: profile.ProjectWins,
	Read:     read,
	SkipsBOM: true,
	Decodes:  []skill.Encoding{skill.OtherBytes},
	Names:    profile.NameRule{Fault: nameFault},
	Fields: []profile.Field{
		{Key: "name", Type: profile.Text, Refuses: func(value *yamldoc.Node) bool { return notText(value) || strings.TrimSpace(value.Text) == "" }},
		{Key: "description", Type: profile.Text, Refuses: notTextOrEmpty},
		{Key: "argument-hint", Type: profile.Text, Refuses: notTextOrEmpty, Inert: true},
		{Key: "allowed-tools", Type: profile.TextOrList, Refuses: func(value *yamldoc.Node) bool {
			return notText(value) && (value.Kind != yamldoc.List || slices.ContainsFunc(value.Items, notText))
		}},
		{Key: invocation.ManualKey, Type: profile.Switch, Refuses: notBool, Defaults: []string{"false"}},
		{Key: invocation.UserKey, Type: profile.Switch, Refuses: notBool, Defaults: []string{"true"}},
	},
	Limits: profile.Limits{Description: longestDescription, DescriptionUnit: profile.UTF16, Listing: 15000, ListingUnit: profile.UTF16},
	Prompt: profile.Prompt{
		Heading: profile.XMLHeading, Footer: profile.XMLFooter, HasParagraph: true,
		Entry: profile.XMLEntry(profile.EscapeXML), Fit: nameTheRest, Deliver: profile.WithBaseDirectory,
	},
	Instructions: "copilot-instructions.md",
	Variables:    &profile.Variables{},
	Severities:   profile.TriggerIsAdvice,
}

// Its YAML has no dates.
func notText(value *yamldoc.Node) bool {
	return value.Kind != yamldoc.String && value.Kind != yamldoc.Date
}
func notTextOrEmpty(value *yamldoc.Node) bool { return notText(value) && value.Kind != yamldoc.Null }
func notBool(value *yamldoc.Node) bool        { return value.Kind != yamldoc.Bool }

func read(l *profile.Loader) {
	l.FindHeader(profile.MarginMarker, profile.MarginMarker)
	l.Parse(profile.Parser{Allows: yamldoc.UnknownTags | yamldoc.NoMerging, Minds: profile.BeyondLibYAML})
	description := l.Keys.Get("description")
	if !l.HeaderLost && !description.Is(yamldoc.Null) {
		l.Tolerates.NoDescription = profile.Weakened
	}
	if description == nil {
		l.Summary = firstProse(l.Body)
	} else if description.Style == yamldoc.Block && l.Keys.Pairs[len(l.Keys.Pairs)-1].Value == description {
		l.Description = strings.TrimSuffix(l.Description, "\n") // the frontmatter's last line end is not parsed
	}
	l.Label = strings.ReplaceAll(source.OneLine(cmp.Or(l.Name, l.Place.Name())), " ", "-")
	l.Location, l.Command = "project", "/"+l.Label
	l.HeedInvocationKeys()
}

// firstProse stands in for a description that is missing: the first three lines that are no headings.
func firstProse(body string) string {
	var lines []string
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			if lines = append(lines, line); len(lines) == 3 {
				break
			}
		}
	}
	return profile.UTF16.Cut(strings.Join(lines, " "), longestDescription, "")
}

func nameFault(name string) string {
	const digits = "0123456789"
	switch {
	case !profile.IsKey(name, digits+"-_.: "):
		return "has a character other than a to z, a digit, a space, - _ . or :"
	case !profile.IsKey(name[:1], digits):
		return "does not start with a letter or a digit"
	}
	return profile.LongNameFault(name)
}

// nameTheRest gives only the names of the skills past the budget.
func nameTheRest(p *profile.Profile, views []profile.View) []profile.View {
	for i := p.Fitting(views); i < len(views); i++ {
		views[i].Summary = ""
	}
	return views
}
