package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	if code := Run(t.Context(), args, nil, &out, &out); code != exitClean {
		t.Fatalf("%v exits %d:\n%s", args, code, &out)
	}
	return out.String()
}

func TestExampleSkillsPassTheirTests(t *testing.T) {
	t.Chdir("../../../testdata/examples")
	mustRun(t, "lint", "--edition", "2")
	if out := mustRun(t, "test"); !strings.Contains(out, "3 passed") {
		t.Error(out)
	}
}

func TestWorkflowManualShowsWhatItsCommandsPrint(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/workflows.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	_, rest, _ := strings.Cut(string(manual), "```sh\n")
	commands, rest, _ := strings.Cut(rest, "\n```")
	out := "no command"
	for command := range strings.Lines(commands) {
		args := regexp.MustCompile(`(?:"[^"]*"|\S)+`).FindAllString(command, -1)
		for i, arg := range args {
			args[i] = strings.ReplaceAll(arg, `"`, "")
		}
		out = mustRun(t, args[1:]...)
	}
	if !strings.HasPrefix(rest, "\n\n```text\n"+out+"```\n") {
		t.Errorf("the manual does not show this output:\n%s", out)
	}
}
