package neighbour

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
)

func seaSkills(caller string) fstest.MapFS {
	return fstest.MapFS{
		"repo/skills/sea-trip/SKILL.md":   {},
		"repo/skills/sea-charts/SKILL.md": {},
		"repo/skills/sea-tides/SKILL.md":  {Data: []byte(caller)},
		"repo/skills/sea-knots/SKILL.md":  {},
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
		folder := bundle.Open(bundle.Location{FS: seaSkills(""), Dir: "repo/skills/sea-trip", Repository: "repo"})
		doc, _ := markdown.Parse(text, 0)
		var got []string
		for _, unknown := range Unknowns(folder, text, 0, func() *markdown.Doc { return doc }) {
			got = append(got, unknown.Of(text))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFirstCall(t *testing.T) {
	for text, want := range map[string]bool{
		"Then use the `sea-trip` skill.":          true,
		"Invoke `/boats:sea-trip` next.":          true,
		`Skill("sea-trip")`:                       true,
		"Run `/sea-trip` when you are ready.":     false,
		"Tell the user to invoke `sea-trip`.":     false,
		"Do not use `sea-trip` for this.":         false,
		"Load `../sea-trip/SKILL.md` and follow.": false,
		"The `sea-trip` skill comes first.":       false,
		"Use `sea-trip-planner`.":                 false,
	} {
		folder := bundle.Open(bundle.Location{FS: seaSkills("# Tides\n" + text), Dir: "repo/skills/sea-trip", Repository: "repo"})
		if call, got := FirstCall(folder); got != want || got && call != (Call{"sea-tides", 2}) {
			t.Errorf("%q: got %v, %v", text, call, got)
		}
	}
}
