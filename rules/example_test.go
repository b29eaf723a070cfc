package rules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/skillcheck-dev/skillcheck/internal/app/cli"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The examples go through the command line, as they do for a reader who types them out.
func TestExamples(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			example := rule.Engine.Example
			if raised, _ := lintFiles(t, example.Flags, example.Beside+example.Bad); !slices.Equal(slices.Compact(raised), []string{rule.ID}) {
				t.Errorf("the bad example raises %q", raised)
			}
			if raised, _ := lintFiles(t, example.Flags, example.Beside+example.Good); len(raised) > 0 {
				t.Errorf("the good example raises %q", raised)
			}
		})
	}
}

// Users keep fingerprints in their baselines, so a changed one brings an accepted finding back. -update only adds to the file.
func TestFingerprintsStay(t *testing.T) {
	name, err := filepath.Abs("../testdata/fingerprints.txt")
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(name) // without it, every rule is reported below
	pinned := string(data)
	for _, rule := range rules.All() {
		example := rule.Engine.Example
		_, fingerprints := lintFiles(t, example.Flags, example.Beside+example.Bad)
		line := rule.ID + " " + strings.Join(fingerprints, " ") + "\n"
		if *update && !strings.Contains("\n"+pinned, "\n"+rule.ID+" ") {
			pinned += line
			if err := os.WriteFile(name, []byte(pinned), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if !strings.Contains("\n"+pinned, "\n"+line) {
			t.Errorf("testdata/fingerprints.txt does not have %s", line)
		}
	}
}

// lintFiles writes an archive into a folder named skills, and returns the rule and the fingerprint of each finding.
func lintFiles(t *testing.T, flags, archive string) (raised, fingerprints []string) {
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
	cli.Run(t.Context(), append([]string{"lint", "--format", "json", "--edition", strconv.Itoa(rules.NewestEdition)}, strings.Fields(flags)...), nil, &stdout, &stderr)
	var report struct {
		Findings []struct{ Rule, Fingerprint string }
	}
	if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil || stderr.Len() > 0 {
		t.Fatalf("no clean report (%v): %s", err, stderr.String())
	}
	for _, finding := range report.Findings {
		raised, fingerprints = append(raised, finding.Rule), append(fingerprints, finding.Fingerprint)
	}
	return raised, fingerprints
}
