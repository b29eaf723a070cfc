package neighbour

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func seaSkills() fstest.MapFS {
	return fstest.MapFS{
		"repo/skills/sea-trip/SKILL.md":   {},
		"repo/skills/sea-charts/SKILL.md": {},
		"repo/skills/sea-tides/SKILL.md":  {},
		"repo/skills/sea-knots/SKILL.md":  {Data: []byte("---\ndisable-model-invocation: true\n---\n")},
		"repo/skills/pack/SKILL.md":       {},
		"repo/docs/deck-plan.md":          {},
	}
}

func TestNamesInCompany(t *testing.T) {
	for text, want := range map[string]string{
		"- `sea-charts`: maps\n- **sea-tides** water\n- `fog-horn`: noise\n":         "fog-horn",
		"- `sea-charts`: maps\n- `sea-tides`: water\n\n- `fog-horn`: noise\n":        "",
		"- `sea-charts`: maps\n- `fog-horn`: noise\n":                                "",
		"- `sea-charts`\n- `sea-tides`\n- `deck-plan`\n":                             "",
		"- `sea-charts`\n- `sea-tides`\n- `fog`\n":                                   "",
		"- `/pack`: first\n- `/stow`: second\n":                                      "stow",
		"- `/pack`: first\n- `/clear`: second\n":                                     "",
		"| a | sea-charts |\n| low-tide | `sea-tides` |\n| c | fog-horn |\n":         "fog-horn",
		"Works with `sea-charts`, `fog-horn` and `sea-tides`.":                       "fog-horn",
		"Order: sea-charts → fog-horn → sea-tides.":                                  "fog-horn",
		"Order: `sea-charts` → `sea-tides` → double-check.":                          "",
		"After sea-charts or sea-tides, double-check the route.":                     "",
		"Works with `sea-charts` and `sea-tides`, and sets `max-width`.":             "",
		"Works with `sea-charts`, `sea-tides` and `fog-horn`, if that is installed.": "",
		"```\n- `sea-charts`\n- `sea-tides`\n- `fog-horn`\n```":                      "",
		"For storms, see `sea-weather`.":                                             "sea-weather",
		"Use `sea-client` to make the request.":                                      "",
	} {
		folder := bundle.Open(bundle.Location{FS: seaSkills(), Dir: "repo/skills/sea-trip", Repository: "repo"})
		doc, _ := markdown.Parse(text, 0)
		var got []string
		for _, unknown := range Unknowns(folder, &source.File{Path: "SKILL.md", Text: text}, func() *markdown.Doc { return doc }) {
			got = append(got, unknown.Of(text))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestCallOfAManualSkill(t *testing.T) {
	for text, want := range map[string]bool{
		"Then use the `sea-knots` skill.":          true,
		"For a mooring, use `sea-knots`.":          true,
		"Invoke `/sea-knots` next.":                true,
		`Skill("sea-knots")`:                       true,
		"Then use the `sea-tides` skill.":          false,
		"Run `/sea-knots` when you are ready.":     false,
		"Tell the user to invoke `sea-knots`.":     false,
		"Do not use `sea-knots` for this.":         false,
		"Load `../sea-knots/SKILL.md` and follow.": false,
		"The `sea-knots` skill comes first.":       false,
	} {
		folder := bundle.Open(bundle.Location{FS: seaSkills(), Dir: "repo/skills/sea-trip", Repository: "repo"})
		doc, _ := markdown.Parse(text, 0)
		found := Unknowns(folder, &source.File{Path: "SKILL.md", Text: text}, func() *markdown.Doc { return doc })
		if got := len(found) == 1 && found[0].Evidence == Manual; got != want {
			t.Errorf("%q: got %+v", text, found)
		}
	}
}

func TestParagraphsEndAlikeWithAnyLineEnd(t *testing.T) {
	for _, gap := range []string{"\n\n", "\r\n\r\n", "\n \t\n"} {
		text := "Use `fog-horn`." + gap + "First `sea-charts`," + gap[:strings.IndexByte(gap, '\n')+1] + "then `sea-tides`." + gap + "Use `bell-buoy`."
		var got []string
		for row := range rowsAround(text, []int{strings.Index(text, "sea-tides")}) {
			got = append(got, row[0].name)
		}
		if strings.Join(got, " ") != "sea-charts sea-tides" {
			t.Errorf("%q: got %q", gap, got)
		}
	}
}

func TestKin(t *testing.T) {
	k := knownTo(bundle.Open(bundle.Location{FS: fstest.MapFS{
		"repo/skills/sea-trip/SKILL.md": {}, "repo/skills/sea-tides/SKILL.md": {},
		"repo/skills/fog-horn-test/SKILL.md": {}, "repo/commands/fog-horn-test.md": {},
	}, Dir: "repo/skills/sea-trip", Repository: "repo"}))
	for name, want := range map[string]bool{"sea-legs": true, "fog-horn-blow": true, "fog-bank": false, "fog-horn": false, "seal-watch": false, "sea": false} {
		if got := k.hasKin(name); got != want {
			t.Errorf("%q: got %v", name, got)
		}
	}
}
