// Package claudecode reads skills as Claude Code does.
package claudecode

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const pluginFolder = ".claude-plugin"

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "claude-code",
	Title:    "Claude Code",
	Evidence: "its skills page and changelog of August 2026; documentation only",
	Has:      profile.SubstitutesText | profile.KnownFolderNames | profile.WhenToUse | profile.HidesManual,
	Limits:   profile.Limits{Description: 1536, Cuts: true, Listing: 23600, Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing":                    severity.Warning,
		"frontmatter-missing":                    severity.Warning,
		"description-too-long":                   severity.Warning,
		"file-encoding/" + profile.ByteOrderMark: severity.Warning,
	},
	Fields: []profile.Field{
		{Key: "when_to_use", Type: profile.Text}, {Key: "argument-hint", Type: profile.Hint}, {Key: "model", Type: profile.Text}, {Key: "agent", Type: profile.Text},
		{Key: "license", Type: profile.Text}, {Key: "compatibility", Type: profile.Text, Longest: 500},
		{Key: "disable-model-invocation", Type: profile.Switch}, {Key: "user-invocable", Type: profile.Switch}, {Key: "background", Type: profile.Switch},
		{Key: "allowed-tools", Type: profile.TextOrList}, {Key: "disallowed-tools", Type: profile.TextOrList},
		{Key: "arguments", Type: profile.TextOrList}, {Key: "paths", Type: profile.TextOrList},
		{Key: "effort", Choices: []string{"low", "medium", "high", "xhigh", "max"}},
		{Key: "context", Choices: []string{"fork"}}, {Key: "shell", Choices: []string{"bash", "powershell"}},
		{Key: "hooks", Type: profile.Mapping}, {Key: "metadata", Type: profile.Mapping},
		{Key: "display-name"}, {Key: "default-enabled"}, {Key: "fallback"},
	},
	Folders:         []string{".claude/skills"},
	Reserved:        []string{"synced"},
	FolderVariables: []string{"${CLAUDE_SKILL_DIR}", "${CLAUDE_PROJECT_DIR}"},
	Override:        profile.PersonalWins,
	Prompt: profile.Prompt{
		HasParagraph: true,
		Entry:        func(v profile.View) string { return strings.TrimSuffix("- "+v.ID+": "+v.Summary, ": ") },
		Fit:          profile.KeepNames,
		Deliver:      func(v profile.View, dir string) string { return strings.ReplaceAll(v.Body, "${CLAUDE_SKILL_DIR}", dir) },
	},
	Home:   func(s *skill.Skill) string { return cmp.Or(profile.Under(s, ".claude/skills"), pluginOf(s)) },
	Refine: refineClaudeCode,
	Read:   loadClaudeCode,
}

func loadClaudeCode(s *skill.Skill) profile.View {
	text := s.File.Text
	content, closing, _ := profile.CutHeader(text, source.AfterBOM(text), profile.PaddedMarkerLine, profile.PaddedMarkerLine)
	root := profile.QuotedKeys(s, content)
	view := profile.ViewOf(root, text[closing.Next:])
	firstParagraph, _, _ := strings.Cut(strings.ReplaceAll(view.Body[:min(len(view.Body), 8<<10)], "\r\n", "\n"), "\n\n")
	view.Summary = cmp.Or(strings.TrimSpace(view.Description), source.OneLine(strings.ToValidUTF8(firstParagraph, "")))
	if when := strings.TrimSpace(root.Get("when_to_use").Display()); when != "" {
		view.Summary += " - " + when
	}
	view.ID, view.Command = s.Folder.Name(), "/"+s.Folder.Name()
	view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
	return view
}

// pluginOf returns the folder that has .claude-plugin in it and holds the skill, or "".
func pluginOf(s *skill.Skill) string {
	if _, ok := s.Folder.Find(pluginFolder); ok {
		return s.Folder.Dir
	}
	_, root := profile.Depth(s.Folder.Dir)
	for _, dir := range []string{path.Dir(root), path.Dir(s.Folder.Dir)} {
		if info, err := fs.Stat(s.Folder.FS, path.Join(dir, pluginFolder)); err == nil && info.IsDir() {
			return dir
		}
	}
	return ""
}

// refineClaudeCode gives a plugin's skill the plugin's variables, its name as the command, and any depth that the manifest lists.
func refineClaudeCode(base *profile.Profile, s *skill.Skill) *profile.Profile {
	plugin := pluginOf(s)
	if plugin == "" {
		return base
	}
	p := *base
	p.FolderVariables = append(slices.Clone(base.FolderVariables), "${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}")
	if depth, _ := profile.Depth(s.Folder.Dir); depth > 1 && manifestLists(s, plugin) {
		p.Limits.Depth = 0
	}
	p.Read = func(s *skill.Skill) profile.View {
		view := loadClaudeCode(s)
		view.ID = cmp.Or(view.Name, s.Folder.Name())
		view.Command = "/" + path.Base(plugin) + ":" + view.ID
		return view
	}
	return &p
}

// manifestLists reports whether the skill's folder, or its parent, is the plugin or is named in the plugin's manifests.
func manifestLists(s *skill.Skill, plugin string) bool {
	own, inside := strings.CutPrefix(s.Folder.Dir, plugin+"/")
	if !inside || !strings.Contains(own, "/") {
		return true
	}
	manifests := bundle.Open(bundle.Location{FS: s.Folder.FS, Dir: path.Join(plugin, pluginFolder), Outside: s.Folder.Outside})
	for _, name := range []string{"plugin.json", "marketplace.json"} {
		if file, err := manifests.Read(name); err == nil {
			for _, listed := range []string{own, path.Dir(own)} {
				if strings.Contains(file.Text, listed+`"`) || strings.Contains(file.Text, listed+`/"`) {
					return true
				}
			}
		}
	}
	return false
}
