package rules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/skillcheck-dev/skillcheck/internal/cli"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The examples go through the command line, as they do for a reader who types them out.
func TestExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			example := rule.Engine.Example
			if raised := lintFiles(t, example.Flags, example.Beside+example.Bad); !slices.Equal(slices.Compact(raised), []string{rule.ID}) {
				t.Errorf("the bad example raises %q", raised)
			}
			if raised := lintFiles(t, example.Flags, example.Beside+example.Good); len(raised) > 0 {
				t.Errorf("the good example raises %q", raised)
			}
		})
	}
}

// lintFiles writes an archive into a folder named skills, and returns the rule of each finding.
func lintFiles(t *testing.T, flags, archive string) (raised []string) {
	t.Helper()
	t.Chdir(t.TempDir())
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(filepath.Base(skillsDir), files)
	}
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	cli.Run(t.Context(), append([]string{"lint", "--format", "json"}, strings.Fields(flags)...), nil, &stdout, &stderr)
	var report struct{ Findings []struct{ Rule string } }
	if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil || stderr.Len() > 0 {
		t.Fatalf("no clean report (%v): %s", err, stderr.String())
	}
	for _, finding := range report.Findings {
		raised = append(raised, finding.Rule)
	}
	return raised
}
