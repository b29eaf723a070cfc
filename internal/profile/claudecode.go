package profile

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const pluginFolder = ".claude-plugin"

var claudeCode = &Profile{
	Name:     "claude-code",
	Title:    "Claude Code",
	Evidence: "its skills page and changelog of August 2026; documentation only",
	Has:      SubstitutesText | KnownFolderNames | WhenToUse | HidesManual,
	Limits:   Limits{Description: 1536, Cuts: true, Listing: 8000, Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing":            severity.Warning,
		"frontmatter-missing":            severity.Warning,
		"description-too-long":           severity.Warning,
		"file-encoding/" + ByteOrderMark: severity.Warning,
	},
	Fields: []Field{
		{Key: "when_to_use", Type: Text}, {Key: "argument-hint", Type: Hint}, {Key: "model", Type: Text}, {Key: "agent", Type: Text},
		{Key: "license", Type: Text}, {Key: "compatibility", Type: Text, Longest: 500},
		{Key: "disable-model-invocation", Type: Switch}, {Key: "user-invocable", Type: Switch}, {Key: "background", Type: Switch},
		{Key: "allowed-tools", Type: TextOrList}, {Key: "disallowed-tools", Type: TextOrList},
		{Key: "arguments", Type: TextOrList}, {Key: "paths", Type: TextOrList},
		{Key: "effort", Choices: []string{"low", "medium", "high", "xhigh", "max"}},
		{Key: "context", Choices: []string{"fork"}}, {Key: "shell", Choices: []string{"bash", "powershell"}},
		{Key: "hooks", Type: Mapping}, {Key: "metadata", Type: Mapping},
		{Key: "display-name"}, {Key: "default-enabled"}, {Key: "fallback"},
	},
	Reserved:        []string{"synced"},
	FolderVariables: []string{"${CLAUDE_SKILL_DIR}", "${CLAUDE_PROJECT_DIR}"},
	Override:        PersonalWins,
	Prompt: Prompt{
		HasParagraph: true,
		Entry:        func(v View) string { return strings.TrimSuffix("- "+v.ID+": "+v.Summary, ": ") },
		fit:          fitClaudeCode,
		deliver:      func(v View, dir string) string { return strings.ReplaceAll(v.Body, "${CLAUDE_SKILL_DIR}", dir) },
	},
	home:   func(s *skill.Skill) string { return cmp.Or(under(s, ".claude/skills"), pluginOf(s)) },
	refine: refineClaudeCode,
	load:   loadClaudeCode,
}

func loadClaudeCode(s *skill.Skill) View {
	text := s.File.Text
	content, closing, _ := cutHeader(text, source.AfterBOM(text), padded, padded)
	root := quotedKeys(s, content)
	view := viewOf(root, text[closing.Next:])
	firstParagraph, _, _ := strings.Cut(strings.ReplaceAll(view.Body[:min(len(view.Body), 8<<10)], "\r\n", "\n"), "\n\n")
	view.Summary = cmp.Or(strings.TrimSpace(view.Description), source.OneLine(strings.ToValidUTF8(firstParagraph, "")))
	if when := strings.TrimSpace(root.Get("when_to_use").Display()); when != "" {
		view.Summary += " - " + when
	}
	view.ID, view.Command = s.Folder.Name(), "/"+s.Folder.Name()
	view.reject(s.File.Path != skill.FileName, wrongFileName)
	return view
}

// fitClaudeCode drops descriptions from the end. The runtime drops those of the least-used skills, which only it knows.
func fitClaudeCode(p *Profile, views []View) []string {
	entries := p.entries(views)
	size := p.Limits.Size(strings.Join(entries, "\n")) + 1
	for i, view := range slices.Backward(views) {
		if size > p.Limits.Listing {
			size -= p.Limits.Size(entries[i]) - p.Limits.Size("- "+view.ID)
			entries[i] = "- " + view.ID
		}
	}
	return entries
}

// pluginOf returns the folder that has .claude-plugin in it and holds the skill, or "".
func pluginOf(s *skill.Skill) string {
	if _, ok := s.Folder.Find(pluginFolder); ok {
		return s.Folder.Dir
	}
	_, root := Depth(s.Folder.Dir)
	for _, dir := range []string{path.Dir(root), path.Dir(s.Folder.Dir)} {
		if info, err := fs.Stat(s.Folder.FS, path.Join(dir, pluginFolder)); err == nil && info.IsDir() {
			return dir
		}
	}
	return ""
}

// refineClaudeCode gives a plugin's skill the plugin's variables, its name as the command, and any depth that the manifest lists.
func refineClaudeCode(base *Profile, s *skill.Skill) *Profile {
	plugin := pluginOf(s)
	if plugin == "" {
		return base
	}
	p := *base
	p.FolderVariables = append(slices.Clone(base.FolderVariables), "${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}")
	if depth, _ := Depth(s.Folder.Dir); depth > 1 && manifestLists(s, plugin) {
		p.Limits.Depth = 0
	}
	p.load = func(s *skill.Skill) View {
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
