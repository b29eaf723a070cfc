package plugin_test

import (
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/profile/claudecode"
	"github.com/skillcheck-dev/skillcheck/internal/profile/codex"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemini"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

const (
	claudePlugin = ".claude-plugin/plugin.json"
	claudeMarket = ".claude-plugin/marketplace.json"
	codexPlugin  = ".codex-plugin/plugin.json"
)

type files = map[string]string

// usualSkills are those of the plugin in every probe.
var usualSkills = []string{"skills/a", "skills/c", "skills/group/deep", "extra/b"}

// repository returns the folder of a repository that has files, and the usual skills in the folder root.
func repository(root string, given files) *bundle.Folder {
	fsys := fstest.MapFS{}
	for _, skill := range usualSkills {
		fsys[path.Join("repo", root, skill, "SKILL.md")] = &fstest.MapFile{}
	}
	for name, text := range given {
		fsys["repo/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return bundle.Open(bundle.Location{FS: fsys, Dir: "repo", Repository: "repo", Shared: new(bundle.Shared)})
}

func loaded(system *plugin.System, root string, given files) string {
	top := repository(root, given)
	var names []string
	for _, skill := range append(slices.Clone(usualSkills), ".", "skills") {
		folder := plugin.Open(top, path.Join("repo", root, skill))
		if plugin.IsSkill(folder, ".") && system.Ship(folder).Status == plugin.Loads {
			names = append(names, path.Base(skill))
		}
	}
	return strings.Join(names, " ")
}

func named(keys string) string { return `{"name": "p", ` + keys + `}` }

func market(entry string) string {
	return `{"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "p", ` + entry + `}]}`
}

// The answers are those of Claude Code 2.1.358.
func TestClaudeCodeLoads(t *testing.T) {
	for want, manifests := range map[string][]string{
		"a c": {
			`{"name": "日本"}`, "\ufeff" + `{"name": "p"}`, `{"name": "z", "name": "p"}`, named(`"author": "x"`), named(`"repository": {}`), named(`"category": 1`),
			named(`"skills": "."`), named(`"skills": "./gone"`), named(`"skills": "./extra/b/SKILL.md"`), named(`"skills": "./Extra"`),
			named(`"skills": ["./extra/*"]`), named(`"skills": "./../x"`), named(`"hooks": {"a": "b"}`), named(`"commands": {}`),
		},
		"a c b":    {named(`"skills": "./extra"`), named(`"skills": "./extra/b"`), named(`"skills": "./extra/../extra"`)},
		"a c deep": {named(`"skills": "./skills/group"`)},
		"": {
			"", "[]", `{"name": "p"} // x`, `{}`, `{"name": "a b"}`, `{"name": "a:b"}`, `{"name": 1}`, named(`"version": 1`), named(`"skills": "extra"`),
			named(`"skills": [{"path": "./extra"}]`), named(`"skills": null`), named(`"agents": "./agents"`), named(`"hooks": "./hooks"`), named(`"commands": "."`),
			named(`"dependencies": {"a": "1"}`), named(`"userConfig": {"k": {"description": "d"}}`), named(`"mcpServers": {"z": {"url": "x"}}`),
			named(`"mcpServers": {"mcpServers": {"a": {"command": "x"}}}`), named(`"lspServers": {"a": {"command": "x"}}`), named(`"hooks": {"PreToolUse": "x"}`),
			named(`"commands": {"a": {"description": "x"}}`), named(`"userConfig": {"a": {"description": "d", "type": "string", "title": "t", "enum": []}}`),
		},
	} {
		for _, manifest := range manifests {
			if got := loaded(claudecode.Plugins, ".", files{claudePlugin: manifest}); got != want {
				t.Errorf("%s loads %q, want %q", manifest, got, want)
			}
		}
	}
	for _, c := range []struct {
		root  string
		files files
		want  string
	}{
		{".", files{claudePlugin: `{"name": "p"}`, "SKILL.md": ""}, "a c"},
		{".", files{claudePlugin: named(`"skills": "./"`), "SKILL.md": ""}, "a c ."},
		{".", files{claudePlugin: `{"name": "p"}`, "skills/SKILL.md": ""}, "skills"},
		{".", files{claudePlugin: `{"name": "p"}`, "hooks/hooks.json": `{,`}, "a c"},
		{".", files{claudePlugin: `{"name": "p"}`, "hooks/hooks.json": `{"hooks": []}`}, ""},
		{".", files{claudePlugin: `{"name": "p"}`, "hooks/hooks.json": `{"hooks": {"Stop": [{"command": "x"}]}}`}, "a c"},
		{".", files{claudePlugin: `{"name": "p"}`, "hooks/hooks.json": `{"hooks": {"PreToolUse": [{"command": "x"}]}}`}, ""},
		{"p", files{claudeMarket: market(`"source": "./p"`)}, "a c"},
		{"p", files{claudeMarket: market(`"source": "p"`)}, ""},
		{"p", files{claudeMarket: market(`"source": "./p", "author": "x"`)}, ""},
		{"p", files{claudeMarket: `{"name": "m", "plugins": [{"name": "p", "source": "./p"}]}`}, ""},
		{"p", files{claudeMarket: `{"name": "m", "owner": {"name": "o"}, "metadata": {"pluginRoot": "./"}, "plugins": [{"name": "p", "source": "p"}]}`}, "a c"},
		{"p", files{claudeMarket: market(`"source": "./p", "strict": false, "skills": ["./extra/b"]`)}, "a c b"},
		{"p", files{claudeMarket: market(`"source": "./p/extra/b"`)}, "b"},
		{"p", files{claudeMarket: market(`"source": "./p/extra"`)}, ""},
		{"p", files{claudeMarket: market(`"source": "./p", "skills": ["./extra/b"]`), "p/" + claudePlugin: named(`"skills": "./skills/group"`)}, "a c deep b"},
		{".", files{claudeMarket: market(`"source": "./", "skills": ["./skills/c"]`)}, "c"},
		{".", files{claudeMarket: market(`"source": "./", "skills": ["./extra/b"]`), claudePlugin: named(`"skills": "./skills/group"`)}, "b"},
		{".", files{claudeMarket: market(`"source": "./", "skills": ["./gone"]`)}, "a c"},
		{".", files{claudeMarket: market(`"source": "./", "skills": ["./"]`)}, "a c"},
	} {
		if got := loaded(claudecode.Plugins, c.root, c.files); got != c.want {
			t.Errorf("%v loads %q, want %q", c.files, got, c.want)
		}
	}
}

// Which manifests are refused is as Codex 0.177.3 answers to an install.
func TestCodexLoads(t *testing.T) {
	for want, manifests := range map[string][]string{
		"a c deep": {`{}`, `{"name": ""}`, named(`"author": "x"`), named(`"version": "1.0+x"`), named(`"hooks": 1`), named(`"interface": {"defaultPrompt": 1}`)},
		"b":        {named(`"skills": "./extra"`)},
		"": {
			"\ufeff{}", `{"name": "p", "name": "p"}`, `{"name": "a b"}`, named(`"version": ""`), named(`"version": "1 2"`),
			named(`"keywords": "x"`), named(`"apps": ["./a.json"]`), named(`"interface": {"capabilities": "x"}`),
		},
	} {
		for _, manifest := range manifests {
			for _, name := range []string{codexPlugin, claudePlugin} {
				if got := loaded(codex.Plugins, ".", files{name: manifest}); got != want {
					t.Errorf("%s in %s loads %q, want %q", manifest, name, got, want)
				}
			}
		}
	}
}

func TestGeminiLoads(t *testing.T) {
	for manifest, want := range map[string]string{
		named(`"version": "1"`): "a c", `{"name": "p"}`: "", `{"name": "a_b", "version": "1"}`: "", "\ufeff" + named(`"version": "1"`): "",
	} {
		if got := loaded(gemini.Plugins, ".", files{"gemini-extension.json": manifest}); got != want {
			t.Errorf("%s loads %q, want %q", manifest, got, want)
		}
	}
}

func TestALinkShipsASkill(t *testing.T) {
	top := repository("p", files{"p/" + claudePlugin: `{"name": "boats"}`, "store/x/SKILL.md": ""})
	folder := plugin.Open(top, "repo/store/x")
	if got := claudecode.Plugins.Ship(folder); got.Status != plugin.NotShipped {
		t.Errorf("with no link it is %+v", got)
	}
	folder.Aliases = []string{"repo/p/skills/x"}
	if got := claudecode.Plugins.Ship(folder); got.Status != plugin.Loads || got.Name != "boats" {
		t.Errorf("with a link it is %+v", got)
	}
}

func TestReaders(t *testing.T) {
	top := repository(".", files{claudePlugin: "{}", "agents/a.md": "agent", "commands/git/c.md": "command", "hooks/start.sh": "hook", "README.md": "no"})
	if got := claudecode.Plugins.Readers(plugin.Open(top, "repo/skills/a")); !slices.Equal(got, []string{"agent", "command", "hook", "{}"}) {
		t.Errorf("the readers are %q", got)
	}
}

// FuzzCheck puts one text in every manifest at once.
func FuzzCheck(f *testing.F) {
	f.Add(named(`"skills": ["./extra/b", "./x"], "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/a.sh"}]}]}`))
	f.Add(market(`"source": "./", "strict": false, "version": "2", "skills": ["./skills/a"]`))
	f.Add(`{"plugins": [1, {"source": {"source": "local"}}, {"source": "./extra"}], "userConfig": {"a": 1}, "commands": {"a": []}}`)
	f.Add("interface:\n  icon_small: ./a\npolicy: 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		systems, given := []*plugin.System{claudecode.Plugins, codex.Plugins, gemini.Plugins}, files{"SKILL.md": "", "hooks/hooks.json": text, "agents/a.md": text}
		for _, system := range systems {
			for _, name := range system.Paths() {
				given[name] = text
			}
		}
		top := repository(".", given)
		for _, system := range systems {
			system.Ship(plugin.Open(top, "repo/skills/a"))
			for _, name := range system.Paths() {
				file, err := top.Read(name)
				if err != nil {
					t.Skip(err)
				}
				for _, problem := range system.Check(top, file) {
					if problem.Start < 0 || problem.Start > problem.End || problem.End > len(file.Text) || problem.Will == "" {
						t.Fatalf("%s gives %+v", name, problem)
					}
				}
			}
		}
	})
}

func TestACheckIsTheSameAfterASkillWasShipped(t *testing.T) {
	for _, skillIsFirst := range []bool{false, true} {
		top := repository(".", files{claudePlugin: `{"name": "p", "commands": "./built"}`})
		skill := plugin.Open(top, "repo/skills/a")
		skill.Ignored = func(string) bool { return false } // it knows only its own folder
		top.Ignored = func(name string) bool { return name == "repo/built" }
		if skillIsFirst {
			claudecode.Plugins.Ship(skill)
		}
		file, _ := top.Read(claudePlugin)
		if problems := claudecode.Plugins.Check(top, file); len(problems) > 0 {
			t.Errorf("with the skill first (%v): %s", skillIsFirst, problems[0].Cause)
		}
	}
}
