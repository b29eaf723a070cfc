package runtimes_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The answers are those of the release at commit 8c3c685.
func TestWhatTheFirstReleaseKnew(t *testing.T) {
	const (
		agents, claude, plugin, github, plain = ".agents/skills", ".claude/skills", "farm/skills", ".github/skills", "skills"
		twoPlugins                            = "barn/skills"

		described = "description: Use when the user asks how to smoke a beehive.\n"
	)
	with := func(header string) string { return "---\nname: bees\n" + header + "---\nSmoke first.\n" }
	everywhere := []string{agents, claude, plugin, github, plain}
	for _, c := range []struct {
		rule, text    string
		known, missed []string
	}{
		{"frontmatter-missing", "Smoke first.\n", everywhere, nil},
		{"frontmatter-syntax", with(described + "and wax\n"), everywhere, nil},
		{"frontmatter-syntax", with("description: \u00a0Keeps hives: and wax\n"), nil, []string{github, plain}},
		{"description-missing", with(""), everywhere, nil},
		{"description-too-long", with("description: " + strings.Repeat("bee ", 400) + "\n"), everywhere, nil},
		{"description-too-long", with("description: a" + strings.Repeat("<", 1100) + "\n"), []string{github, plain}, []string{claude}},
		{"description-too-long", with("description: " + strings.Repeat("bee ", 300) + "\n"), []string{github, plain}, []string{twoPlugins}},
		{"body-substitution", with(described) + "Run $SKILL_DIR/smoke.sh.\n", []string{claude}, nil},
		{"body-substitution", with(described) + "Mind `${SKILL_DIR}`. Run $SKILL_DIR/smoke.sh.\n", nil, []string{claude}},
		{"file-encoding", "\ufeff" + with(described), []string{agents, claude, plain}, nil},
		{"frontmatter-field", with(described + "user-invocable: maybe\n"), []string{claude, plugin}, []string{agents, github}},
		{"frontmatter-field", with(described + "argument-hint: [hive]\n"), nil, []string{agents, github}},
		{"name-invalid", "---\n" + described + "---\nSmoke first.\n", []string{agents}, []string{".gemini/skills"}},
		{"skill-undiscovered", with(described), []string{claude + "/insects"}, []string{".gemini/skills/insects"}},
		{"name-collision", "---\nname: wasps\n" + described + "---\nSmoke first.\n", []string{github, plain}, []string{agents}},
	} {
		for _, root := range slices.Concat(c.known, c.missed) {
			fsys := fstest.MapFS{
				"farm/.claude-plugin/plugin.json": {Data: []byte(`{"name": "farm"}`)},
				"barn/.claude-plugin/plugin.json": {Data: []byte(`{"name": "barn"}`)},
				"barn/.codex-plugin/plugin.json":  {Data: []byte(`{"name": "barn"}`)},
				root + "/bees/SKILL.md":           {Data: []byte(c.text)},
				root + "/wasps/SKILL.md":          {Data: []byte("---\nname: wasps\ndescription: Use when a nest must be moved.\n---\nRun.\n")},
			}
			linter, err := lint.New(lint.Options{Only: []string{c.rule}, SkipTokens: true})
			if err != nil {
				t.Fatal(err)
			}
			var found []lint.Finding
			for result, err := range linter.Run(t.Context(), slices.Values([]lint.Input{{FS: fsys, Dir: root + "/bees"}, {FS: fsys, Dir: root + "/wasps", ContextOnly: true}})) {
				if err != nil {
					t.Fatal(err)
				}
				found = append(found, result.Findings...)
			}
			if len(found) != 1 || found[0].Severity == rules.Info || found[0].Engine.NewlyCaught != slices.Contains(c.missed, root) {
				t.Errorf("%s under %s, for %.60q: got %+v", c.rule, root, c.text, found)
			}
		}
	}
}
