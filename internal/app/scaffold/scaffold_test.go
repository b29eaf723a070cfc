package scaffold

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func TestFirstDraftIsCleanOnEveryTarget(t *testing.T) {
	for _, name := range runtimes.Names() {
		for _, workflows := range [][]string{nil, {"book"}, {"book", "cancel"}} {
			skill := Skill{Name: "trip", Description: "Use when the user asks to plan a trip or book a hotel.", Workflows: workflows, Targets: []string{name}}
			drafts, err := skill.Drafts()
			if refused := workflows != nil && !slices.Contains([]string{"auto", "gemihub", "gemihub-desktop", "obsidian"}, name); refused != (err != nil) {
				t.Fatalf("%+v: the error is %v", skill, err)
			} else if refused {
				continue
			}
			files := fstest.MapFS{}
			for _, file := range drafts[0] {
				files["skills/trip/"+file.Path] = &fstest.MapFile{Data: []byte(file.Text)}
			}
			linter, err := lint.New(lint.Options{Targets: skill.Targets, Edition: rules.NewestEdition})
			if err != nil {
				t.Fatal(err)
			}
			for result, err := range linter.Run(t.Context(), slices.Values([]lint.Input{{FS: files, Dir: "skills/trip"}})) {
				if err != nil || len(result.Findings) > 0 {
					t.Errorf("%+v: %v, %+v", skill, err, result.Findings)
				}
			}
		}
	}
}

func FuzzDescriptionStaysText(f *testing.F) {
	for _, text := range []string{"a: b", "a #b", "- a", "?", "[a]", "{a}", "*a", "&a b", "!a", "|", "true", "1.0", "null", `"a" 'b' \n`, "a\nname: b", "---", "a\n---\nb", "\x1b", "%s", "旅行: 計画", "a\x7f", "a\u0090", "\ufeffa", "a\uffff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		drafts, err := Skill{Name: "trip", Description: text}.Drafts()
		if err != nil {
			return
		}
		for _, files := range drafts {
			header, _, _ := strings.Cut(files[0].Text, "\n---\n")
			var keys map[string]string
			if err := yaml.Unmarshal([]byte(header), &keys); err != nil || len(keys) != 2 || keys["name"] != "trip" || keys["description"] != source.OneLine(text) {
				t.Errorf("%q is read as %q, %v", header, keys, err)
			}
		}
	})
}

func TestFailedCreateLeavesNothing(t *testing.T) {
	root := t.TempDir()
	_, err := Create(filepath.Join(root, "skills", "trip"), []File{{"workflows/a", "one"}, {"workflows/a", "two"}})
	if left, _ := os.ReadDir(root); err == nil || len(left) > 0 {
		t.Errorf("the error is %v, and %v is left", err, left)
	}
}
