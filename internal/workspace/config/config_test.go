package config

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillcheck-dev/skillcheck/rules"
)

func findIn(text string) (*Config, error) {
	return Find(fstest.MapFS{"repo/.skillcheck.yaml": {Data: []byte(text)}}, "repo/skills/trip")
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	const text = "targets: codex\nrules:\n  secret: Off\nlimits: {body-lines: 9}\nbaseline: ci/accepted.json\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, strings.TrimSpace(text), "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "---\n" + text, wide} {
		c, err := findIn(saved)
		if err != nil {
			t.Fatalf("%q: %v", saved, err)
		}
		if o := c.Options; !slices.Equal(o.Targets, []string{"codex"}) || o.Rules["secret"] != rules.Off || o.MaxBodyLines != 9 || c.Baseline != "repo/ci/accepted.json" {
			t.Errorf("%q reads as %+v", saved, c)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"# ours\nexlude: [a]":                       `2:1: unknown key "exlude"; the nearest is "exclude"`,
		"limits:\n  body_lines: 3":                  `2:3: unknown limit "body_lines"; the nearest is "body-lines"`,
		"limits:\n  body-lines: many":               "2:15: body-lines should be a whole number",
		"ignore: [a]":                               `1:1: unknown key "ignore"; the nearest is "edition", and the keys are edition, targets, listing, exclude,`,
		"exclude: ['']":                             "1:11: this should be text, but is empty",
		"exclude: [*-draft]":                        `1:10: the value of "exclude" has an item that starts with *`,
		"rules:\n  secret: false":                   `2:11: "false" is not a severity`,
		"rules: [secret]":                           `1:8: this should be "rule: value" lines`,
		"targets:\n  - gemihub\n  - obsidian":       "3:5: gemihub and obsidian",
		"exclude: [“old”]":                          `1:11: "“old”" has a curly quote`,
		"exclude: ['a[']":                           "1:11: \"a[\" is not a valid glob",
		"exclude:\n  - **/old":                      "2:3: a value here starts with",
		"overrides:\n  - rules: {secret: off}":      "2:5: this override has no paths",
		"overrides:\n  - paths: a\n    exclude: []": `3:5: unknown key "exclude"`,

		"<<<<<<< HEAD\nedition: 2\n=======\nedition: 1\n>>>>>>> b": "2:1: a merge conflict starts above",
		"exclude: [\n<<<<<<< HEAD\na,\n=======\nb,\n>>>>>>> b\n]":  "6:1: this line is a marker of a merge conflict",
	} {
		if _, err := findIn(text); err == nil || !strings.Contains(err.Error(), "repo/.skillcheck.yaml:"+want) {
			t.Errorf("%q: the error is %v, want %q", text, err, want)
		}
	}
}

func TestFieldsMayBeWrittenAsTargetsAre(t *testing.T) {
	if c, err := findIn("fields: owner, team"); err != nil || !slices.Equal(c.Options.Fields, []string{"owner", "team"}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestGlobsWorkAsInGitignore(t *testing.T) {
	c, err := findIn("exclude: [vendor/, /top, 'skills/*-old', '*.draft.md', repo, cafe\u0301]")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"repo/a/vendor/x/SKILL.md": true, "repo/vendored": false,
		"beside/vendor/x": true, // a file given with --config may lie anywhere
		"repo/café":       true,
		"repo/top/x":      true, "repo/a/top": false,
		"repo/skills/trip-old/SKILL.md": true, "repo/a/skills/trip-old": false,
		"repo/skills/trip/references/a.draft.md": true,
		"repo/a":                                 false, // the folders above the file are not matched
	} {
		if c.Excludes(name) != want {
			t.Errorf("%s is excluded: %v", name, !want)
		}
	}
}

func TestLiteralRulesOutNoMatch(t *testing.T) {
	for _, c := range []struct{ written, literal, name string }{
		{"skills/trip", "skills/trip", "repo/skills/trip/SKILL.md"},
		{"skills/**", "skills", "repo/skills"},
		{"skills/**/night-train", "night-train", "repo/skills/night-train"},
		{"**/old/*.md", "old", "repo/old/a.md"},
		{"../../beside", "beside", "beside/a"},
		{"a/{trains,ferries}", "a", "repo/a/ferries"},
		{"a[bcdefg]", "a", "repo/ab"},
		{"caf\u00e9s", "caf", "repo/cafe\u0301s"},
		{"*", "", "repo/a"},
	} {
		dir := "repo"
		if strings.HasPrefix(c.written, "../") {
			dir = "repo/inner"
		}
		if g := newGlob(c.written); g.literal != c.literal || !matches(dir, []glob{g}, c.name) {
			t.Errorf("%s has the literal %q, want %q and a match with %s", c.written, g.literal, c.literal, c.name)
		}
	}
}
