package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestReadmeShowsWhatItsCommandPrints(t *testing.T) {
	t.Chdir("../../..")
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(readme), "go run ./cmd/skillcheck ")
	command, _, _ := strings.Cut(rest, "\n")
	var out strings.Builder
	if code := Run(t.Context(), strings.Fields(command), nil, &out, io.Discard); code != exitFindings {
		t.Errorf("the exit code is %d, and the README says 1", code)
	}
	if !strings.Contains(rest, "```text\n"+out.String()+"```\n") {
		t.Errorf("the README does not show this output:\n%s", &out)
	}
}
