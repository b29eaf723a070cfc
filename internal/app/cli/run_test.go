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

func TestBadBytesInACaseOrATestAreNoted(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "new", "inn", "--description", "Use when the user asks to book a room for the night.", "--workflow", "book")
	for name, text := range map[string]string{
		"latin.yaml":               "# Lund\ninputs: {request: caf\xe9}\n",
		"plain.yaml":               "inputs: {request: caf\ufffd}\n",
		"inn/tests/book.test.yaml": "tests:\n  - name: books\n    workflow: workflows/book.yaml\n    inputs: {request: caf\xe9}\n",
	} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if out := mustRun(t, "run", "inn/workflows/book.yaml", "--case", "latin.yaml"); !strings.Contains(out, "latin.yaml:2: this line is not UTF-8") {
		t.Error(out)
	}
	if out := mustRun(t, "run", "inn/workflows/book.yaml", "--case", "plain.yaml"); strings.Contains(out, "UTF-8") {
		t.Error(out)
	}
	if out := mustRun(t, "test"); !strings.Contains(out, "inn/tests/book.test.yaml:4: this line is not UTF-8") {
		t.Error(out)
	}
}
