// Package claudecode reads skills as Claude Code does.
package claudecode

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const (
	folderVariable = "${CLAUDE_SKILL_DIR}"
	rootVariable   = "${CLAUDE_PLUGIN_ROOT}"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "claude-code",
	Title:    "Claude Code",
	Evidence: "version 2.1.358, recorded; its fields are from its documentation",
	Search: profile.Search{
		Folders: []string{".claude/skills"}, Claims: []string{".claude/skills"},
		Homes: []string{"claude/", "dotclaude/", "dot_claude/", ".claude-plugin", "CLAUDE.md settings.json", "CLAUDE.md output-styles", "CLAUDE.md agents commands"},
		Depth: 1, Reserved: []string{"synced", "Synced", "claude-api", "workflow-authoring"},
	},
	Plugins:       Plugins,
	Manifests:     Plugins.Paths(),
	Override:      profile.PersonalWins,
	Read:          read,
	SkipsBOM:      true,
	Decodes:       []skill.Encoding{skill.OtherBytes},
	ScalarsAsText: true,
	Tolerates:     profile.Tolerance{OtherEncoding: profile.Misread, NoHeader: profile.Weakened, NoDescription: profile.Weakened},
	Fields:        fields,
	// Of its 30,000 characters, its own skills take about 6,400.
	Limits:        profile.Limits{Description: 1536, DescriptionUnit: escaped, CutMark: "…", NotesSpecified: true, Listing: 23600, ListingUnit: profile.UTF16},
	Prompt:        profile.Prompt{HasParagraph: true, Entry: entry, Fit: profile.KeepNames, Deliver: deliver},
	Variables:     &profile.Variables{Folder: []string{folderVariable}, Others: []string{"${CLAUDE_PROJECT_DIR}"}},
	Instructions:  "CLAUDE.md",
	Expands:       expansions,
	Substitutions: substitutions,
	Severities: map[string]severity.Level{
		"description-no-trigger":                 severity.Info,
		"file-encoding/" + profile.ByteOrderMark: severity.Warning, // older versions lose the frontmatter
	},
	Refine: refine,
}

var fields = []profile.Field{
	{Key: "when_to_use", Type: profile.Text}, {Key: "argument-hint", Type: profile.Hint, Inert: true},
	{Key: "model", Type: profile.Text}, {Key: "agent", Type: profile.Text},
	{Key: invocation.ManualKey, Type: profile.Switch, Defaults: []string{"false"}}, {Key: invocation.UserKey, Type: profile.Switch, Defaults: []string{"true"}},
	{Key: "background", Type: profile.Switch},
	{Key: allowedKey, Type: profile.TextOrList, MistakenFor: "tools"}, {Key: "disallowed-tools", Type: profile.TextOrList},
	{Key: "arguments", Type: profile.TextOrList}, {Key: "paths", Type: profile.TextOrList},
	{Key: "effort", Choices: []string{"low", "medium", "high", "xhigh", "max"}},
	{Key: "context", Choices: []string{"fork"}, Defaults: []string{"main", "inline", "default", "current", "inherit", "none"}}, {Key: "shell", Choices: []string{"bash", "powershell"}},
	{Key: "hooks", Type: profile.Mapping}, {Key: "metadata", Type: profile.Mapping, Inert: true},
	{Key: "license", Type: profile.Text, Inert: true}, {Key: "compatibility", Type: profile.Text, Longest: 500, Inert: true},
	{Key: "display-name"}, {Key: "default-enabled"}, {Key: "fallback"},
}

func read(l *profile.Loader) {
	readHeader(l)
	readName(l)

	description := l.Keys.Get("description")
	if !description.IsScalar() {
		l.Description = ""
	}
	if l.Summary = strings.TrimSpace(profile.AsJavaScript(description)); l.Summary == "" {
		l.Summary = firstLine(l.Body)
	}
	if when := asText(l.Keys.Get("when_to_use")); when != "" {
		l.Summary, l.Appended = l.Summary+" - "+when, "when_to_use"
	}
	l.Summary = printable(l.Summary)

	if l.HeedInvocationKeys(); l.Hidden == "" && waitsForFiles(l.Keys.Get("paths")) {
		l.Hidden = "it has paths, so it is listed only once a matching file is touched"
	}
	checkFork(l)
	checkAllowedTools(l)
	checkSkillSettings(l)
	checkSkillHooks(l)
}

// waitsForFiles reports whether some pattern in paths matches less than everything.
func waitsForFiles(paths *yamldoc.Node) bool {
	if !paths.Is(yamldoc.String) && !paths.Is(yamldoc.List) {
		return false
	}
	return slices.ContainsFunc(strings.Split(asText(paths), ","), func(pattern string) bool {
		pattern = strings.TrimSuffix(strings.TrimSpace(pattern), "/**")
		return pattern != "" && pattern != "**"
	})
}

// refine gives a plugin's skill the plugin's variables.
func refine(base *profile.Profile, s *skill.Skill) *profile.Profile {
	if base.Plugins.Ship(s.Folder).Status == plugin.NotShipped {
		return base
	}
	p := *base
	p.Variables = &profile.Variables{Folder: base.Variables.Folder, Others: append([]string{rootVariable, "${CLAUDE_PLUGIN_DATA}"}, base.Variables.Others...)}
	return &p
}
