package runtimes

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
)

func declaring(name string) string {
	return header("name: Bees\nworkflows:\n  - path: workflows/" + name)
}

func TestFilesWithNodes(t *testing.T) {
	s := open(t, beesFile, sound, files{
		"workflows/a.yml": "nodes: [{type: sleep}]", "workflows/b.md": "``` llm-workflow\nnodes: []\n```\n",
		"workflows/c.workflow": "workflow:\n  nodes:\n    - type: note\n", "workflows/tabs.yaml": "nodes:\n\t- type: set\n",
		"workflows/broken-ci.yaml": "nodes:\n\t- type: x\n", "workflows/ci.yaml": "nodes: [{type: http}, {type: x}, {type: y}]",
	})
	want := []string{"workflows/a.yml", "workflows/b.md", "workflows/c.workflow", "workflows/tabs.yaml"}
	if got := s.FilesWithNodes(gemihub.Host.Dialect); !slices.Equal(got, want) {
		t.Errorf("the workflows are %q, want %q", got, want)
	}
}

func TestHostByContent(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"a.yaml", "nodes: [{type: note}]", "gemihub"},
		{"a.md", "```workflow\nnodes: [{type: sleep}]\n```\n", "obsidian"},
		{"a.workflow.yaml", "nodes: [{type: sleep}]", "gemihub"},
		{"a.workflow.yaml", "nodes: [{type: drive-file}]", "gemihub"},
		{"a.workflow.yaml", "nodes: [{type: note}, {type: drive-file}]", "gemihub-desktop"},
		{"a.workflow.yaml", "nodes: [{type: script, code: return variables.size}]", "gemihub-desktop"},
		{"a.workflow", "workflow: {nodes: [{type: sleep}]}", "gemihub-desktop"},
	} {
		if got := hostByContent(open(t, beesFile, declaring(tt.name), files{"workflows/" + tt.name: tt.text})); got.Name != tt.want {
			t.Errorf("%s with %q is for %s, want %s", tt.name, tt.text, got.Name, tt.want)
		}
	}
}

func TestToolIDs(t *testing.T) {
	for host, want := range map[*profile.Host]string{
		gemihub.Host: "bees/feed.workflow", obsidian.Host: "Bees/workflows_feed.workflow.yaml", desktop.Host: "Bees/workflows_feed",
	} {
		if got := host.ToolID("bees", "Bees", "workflows/feed.workflow.yaml", ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCallPaths(t *testing.T) {
	const feed, nodes = "workflows/feed.yaml", "nodes: [{type: sleep}]"
	for _, tt := range []struct {
		path, reaches string
		wrong         bool
	}{
		{"skills/bees/workflows/feed.yaml", feed, false},
		{"skills/bees/workflows/feed", feed, false},
		{"skills/bees/workflows/{{task}}.yaml", feed, false},
		{"skills/wasps/workflows/move.yaml", "../wasps/workflows/move.yaml", false},
		{"library/feed.yaml", "../../library/feed.yaml", false},
		{"skills/ants/workflows/march.yaml", "", false},
		{"elsewhere/other.yaml", "", false},
		{"{{anything}}", "", false},
		{"workflows/feed.yaml", feed, true},
		{"./feed.yaml", feed, true},
		{"/skills/bees/workflows/feed.yaml", feed, true},
		{"skills/Bees/workflows/feed.yaml", feed, true},
		{"skills/bees/workflows/feed.yml", feed, true},
		{"skills/bees/workflows/fed.yaml", feed, true},
		{"workflows/{{task}}.yaml", feed, true},
		{"skills/bees/workflows/harvest.yaml", "", true},
		{"skills/wasps/workflows/feed.yaml", "", true},
	} {
		s := open(t, beesFile, declaring("main.yaml"), files{
			"workflows/main.yaml": "nodes: [{type: workflow, path: '" + tt.path + "'}]", feed: nodes,
			"../wasps/workflows/move.yaml": nodes, "../../library/feed.yaml": nodes,
		})
		w, err := gemihub.Host.Workflow(s, "workflows/main.yaml")
		if err != nil {
			t.Fatal(err)
		}
		callee := w.Nodes[0].Callee
		var reached []string
		for _, called := range callee.Workflows {
			reached = append(reached, called.File.Path)
		}
		if strings.Join(reached, " ") != tt.reaches || (callee.Wrong != nil) != tt.wrong {
			t.Errorf("%s reaches %q, and is wrong in %+v", tt.path, reached, callee.Wrong)
		}
	}
}

func TestCallsInACircleEnd(t *testing.T) {
	call := func(name string) string { return "nodes: [{type: workflow, path: skills/bees/workflows/" + name + "}]" }
	s := open(t, beesFile, declaring("a.yaml"), files{"workflows/a.yaml": call("b.yaml"), "workflows/b.yaml": call("a.yaml")})
	if usage := gemihub.Host.Usage(s); len(usage.Workflows) != 2 || !usage.Workflows[0].MaySetAnything() {
		t.Errorf("got %+v", usage)
	}
}

func TestCallPathInAFolderOfAnotherName(t *testing.T) {
	s := open(t, "vault/agent/bees/SKILL.md", declaring("a.md"), files{
		"workflows/a.md": "```workflow\nnodes: [{type: workflow, path: agent/bees/workflows/b}]\n```\n",
		"workflows/b.md": "```workflow\nnodes: [{type: sleep}]\n```\n",
	})
	w, err := obsidian.Host.Workflow(s, "workflows/a.md")
	if err != nil || len(w.Nodes[0].Callee.Workflows) != 1 || w.Nodes[0].Callee.Wrong != nil {
		t.Errorf("got %+v, %v", w.Nodes[0].Callee, err)
	}
}
