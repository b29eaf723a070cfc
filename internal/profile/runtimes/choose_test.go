package runtimes

import (
	"cmp"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

func TestTargetsOfASkill(t *testing.T) {
	const nodes = "nodes:\n  - type: sleep\n"
	const fenced = "```workflow\n" + nodes + "```\n"
	block := func(content string) string { return sound + "```skill-capabilities\n" + content + "\n```\n" }
	markdown := files{"workflows/a.md": fenced}
	for name, c := range map[string]struct {
		flag, dir, text string
		beside          files
		want            string
	}{
		"nothing to go by":      {want: "generic"},
		"a block":               {text: block("workflows: []"), want: "gemihub"},
		"an unseen block":       {text: strings.ReplaceAll(block("workflows: []"), "```", "~~~"), want: "gemihub"},
		"an example of a block": {text: sound + "````\n```skill-capabilities\nworkflows: []\n```\n````\n", want: "generic"},
		"a legacy list":         {text: header("workflows:\n  - path: a.yaml"), want: "gemihub"},
		"a list without paths":  {text: header("workflows: [spring]"), want: "generic"},
		"a list in broken YAML": {text: header("name: a: b\nworkflows:\n  - path: a.yaml"), want: "gemihub"},
		"a workflow file":       {beside: files{"workflows/a.yaml": nodes}, want: "gemihub"},
		"a CI template":         {beside: files{"workflows/ci.yml": "on: push\njobs: {}\n", "workflows/a.md": "# On nodes\n"}, want: "generic"},
		"another tool's nodes":  {beside: files{"workflows/a.yaml": "nodes:\n  - type: webhook\n"}, want: "generic"},
		"a Markdown workflow":   {beside: markdown, want: "obsidian"},
		"only scripts":          {text: block("scripts:\n  - path: scripts/a.sh"), want: "obsidian"},
		"Desktop's nodes":       {beside: files{"workflows/a.workflow.yaml": "nodes:\n  - {type: note, path: a}\n"}, want: "gemihub-desktop"},
		"only Desktop's ending": {beside: files{"workflows/a.workflow.yaml": "nodes:\n  - {type: drive-file, path: a}\n"}, want: "gemihub"},
		"one stray file":        {beside: files{"workflows/a.md": fenced, "workflows/b.yaml": nodes, "workflows/c.yaml": nodes}, want: "gemihub"},

		"GemiHub's folder":       {dir: "drive/gemihub/skills/bees", want: "gemihub"},
		"content beats it":       {dir: "gemihub/skills/bees", beside: markdown, want: "obsidian"},
		"Claude Code's folder":   {dir: "ann/.claude/skills/bees", want: "claude-code"},
		"a plugin":               {beside: files{"../../.claude-plugin/plugin.json": "{}"}, want: "claude-code"},
		"Codex's folder":         {dir: ".codex/skills/bees", want: "codex"},
		"the shared folder":      {dir: ".agents/skills/bees", want: "codex gemini-cli opencode copilot openclaw"},
		"Gemini's folder":        {dir: ".gemini/skills/bees", want: "gemini-cli"},
		"its extension":          {beside: files{"../../gemini-extension.json": `{"name": "farm", "version": "1"}`}, want: "gemini-cli"},
		"a plugin for two":       {beside: files{"../../.claude-plugin/plugin.json": `{"name": "farm"}`, "../../.codex-plugin/plugin.json": `{"name": "farm"}`}, want: "claude-code codex"},
		"OpenCode's folder":      {dir: ".opencode/skill/bees", want: "opencode"},
		"Copilot's folder":       {dir: ".github/skills/bees", want: "copilot"},
		"OpenClaw's folder":      {dir: ".openclaw/workspace/skills/bees", want: "openclaw"},
		"Abhed's folder":         {dir: "ann/.abhed/active/bees", want: "abhed"},
		"a folder named like it": {dir: "my.claude/skills/bees", want: "generic"},
		"content and place":      {dir: ".claude/skills/bees", beside: markdown, want: "obsidian claude-code"},
		"the nearer place":       {dir: ".abhed/checkout/.claude/skills/bees", want: "claude-code"},

		"named":                 {flag: "Focus, abhed,focus", beside: markdown, want: "focus abhed"},
		"named and auto":        {flag: "auto,focus", beside: markdown, want: "focus obsidian"},
		"one runner of the two": {flag: "auto,gemihub", beside: markdown, want: "gemihub"},
	} {
		choice, err := Choose(strings.Split(cmp.Or(c.flag, Auto), ","))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, target := range choice.For(open(t, cmp.Or(c.dir, "skills/bees")+"/SKILL.md", cmp.Or(c.text, sound), c.beside)) {
			got = append(got, target.Name)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestChooseRefuses(t *testing.T) {
	for flag, want := range map[string]string{"codx": `did you mean "codex"`, "gemihub,obsidian": "cannot both"} {
		if _, err := Choose(strings.Split(flag, ",")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v", flag, err)
		}
	}
}

func TestEveryPathToASkillCounts(t *testing.T) {
	s := open(t, "store/farm/bees/SKILL.md", sound, nil)
	s.Folder.Aliases = []string{".claude/skills/farm/bees", ".claude/skills/hives", ".github/skills/bees"}
	targets := Choice{}.For(s)
	if len(targets) != 2 || targets[0].Name != "claude-code" || targets[1].Name != "copilot" {
		t.Fatalf("got %v", targets)
	}
	if view := targets[0].Load(s); !view.Loaded() || view.Command != "/hives" || view.Listing != ".claude/skills" {
		t.Errorf("got %+v", view)
	}
}

func TestFoldersAboveASkill(t *testing.T) {
	for dir, want := range map[string][2]string{ // some runtime's root, and the folder that depth counts from without one
		"a/skills/bees": {"", "a/skills"}, "a/skills/farm/bees": {"", "a/skills"}, "skills/a/Skills/bees": {"", "skills/a/Skills"},
		"a/farm/bees": {"", "a/farm"}, "skills": {"", "."}, "a/.codex/skills/b/skills/bees": {"a/.codex/skills", "a/.codex/skills/b/skills"},
	} {
		if got := [2]string{RootOf(dir), profile.SkillsFolder(dir)}; got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}
