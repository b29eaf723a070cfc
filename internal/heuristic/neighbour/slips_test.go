package neighbour

import (
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

func TestASlipForASiblingNeedsNoLabel(t *testing.T) {
	fsys := fstest.MapFS{"skills/sea-charts/notes.md": {}}
	for _, name := range []string{"trip", "hotel-booking", "visa-check", "map-ecs", "rail-2024"} {
		fsys["skills/"+name+"/SKILL.md"] = &fstest.MapFile{}
	}
	for text, want := range map[string]string{
		"Hand over to `hotel-boking`.":                      "hotel-booking, sure",
		"For a room, see `hotle-booking`.":                  "hotel-booking, sure",
		"For a room, see `hotel-bookings`.":                 "hotel-booking",
		"| Rooms | hotel-boking |\n| Papers | visa-check |": "hotel-booking, sure",
		"Run $hotel-bookings first.":                        "hotel-booking, sure",
		"住宿请使用 `hotel-bookings` 技能。":                        "hotel-booking, sure",
		"Use `visa-chick` for that.":                        "visa-check",
		"The rooms are what `hotel-boking` is about.":       "hotel-booking",

		"Set color: $hotel-bookings; there.":      "",
		"Use the `hotel-bookings` table.":         "",
		"- `hotel-bookings` has a row for each":   "",
		"Send GET /hotel-bookings for the list.":  "",
		"See `map-eks` and `rail-2025`.":          "",
		"See `motel-booking` and `sea-chart`.":    "",
		"A typo such as `hotel-boking` is found.": "",
		"```\nsee `hotel-boking`\n```":            "",
	} {
		got := ""
		for _, u := range unknownsOf(bundle.Open(bundle.Location{FS: fsys, Dir: "skills/trip"}), text) {
			if got += u.Nearest; u.IsSure {
				got += ", sure"
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
