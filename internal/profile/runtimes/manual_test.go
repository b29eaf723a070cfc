package runtimes

import (
	"os"
	"strings"
	"testing"
)

func readManual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/runtimes.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestManualNamesEachTargetsSource(t *testing.T) {
	page := readManual(t)
	for _, target := range All() {
		if row := "| `" + target.Name + "` | " + target.Evidence + " |"; !strings.Contains(page, row) {
			t.Errorf("docs/runtimes.md lacks the row\n%s", row)
		}
	}
}

func TestManualsPortableSkillLoadsEverywhere(t *testing.T) {
	_, example, _ := strings.Cut(readManual(t), "```markdown\n")
	example, _, _ = strings.Cut(example, "```")
	for _, target := range All() {
		view := load(t, target, "skills/ferry-times/SKILL.md", example)
		if view.Rejected != "" || !strings.Contains(example, "\nname: "+view.Label+"\ndescription: "+view.Summary+"\n") {
			t.Errorf("%s reads it as %q", target.Name, outcome(view))
		}
	}
}
