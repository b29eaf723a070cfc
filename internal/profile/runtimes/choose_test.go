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
		"Desktop's nodes":       {beside: files{"workflows/a.workflow.yaml": "nodes:\n  - {type: note, path: a}\n"}, want: "obsidian"},
		"only Desktop's ending": {beside: files{"workflows/a.workflow.yaml": "nodes:\n  - {type: drive-file, path: a}\n"}, want: "gemihub"},
		"one stray file":        {beside: files{"workflows/a.md": fenced, "workflows/b.yaml": nodes, "workflows/c.yaml": nodes}, want: "gemihub"},

		"GemiHub's folder":       {dir: "drive/gemihub/skills/bees", want: "gemihub"},
		"content beats it":       {dir: "gemihub/skills/bees", beside: markdown, want: "obsidian"},
		"Claude Code's folder":   {dir: "ann/.claude/skills/bees", want: "claude-code"},
		"a plugin":               {beside: files{"../../.claude-plugin/plugin.json": "{}"}, want: "claude-code"},
		"Codex's folder":         {dir: ".codex/skills/bees", want: "codex"},
		"the shared folder":      {dir: ".agents/skills/bees", want: "agentskills"},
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

func TestDepth(t *testing.T) {
	for _, c := range []struct {
		dir   string
		depth int
		root  string
	}{
		{"a/skills/bees", 1, "a/skills"}, {"a/skills/farm/bees", 2, "a/skills"}, {"skills/a/Skills/bees", 1, "skills/a/Skills"},
		{"a/farm/bees", 1, "a/farm"}, {"skills", 1, "."}, {".", 1, "."},
	} {
		if depth, root := profile.Depth(c.dir); depth != c.depth || root != c.root {
			t.Errorf("%s: got %d below %s, want %d below %s", c.dir, depth, root, c.depth, c.root)
		}
	}
}
