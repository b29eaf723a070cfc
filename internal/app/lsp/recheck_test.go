package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	hotel     = "skills/hotel/SKILL.md"
	hotelText = "---\nname: hotel\ndescription: Use when the user asks which seeds to sow or when to prune.\n---\n\nSee [rooms](rooms.md).\n"
)

// A file is deleted without a word to the server, so its skill gets a finding only when it is checked again.
func TestAKeyRechecksOnlyWhatItCanChange(t *testing.T) {
	e := start(t, map[string]string{trip: clean, hotel: hotelText, "skills/hotel/rooms.md": "Rooms.\n", "README.md": ""})
	e.open(trip, clean)
	e.open(hotel, hotelText)
	e.open("README.md", "")
	e.expect(hotel)
	if err := os.Remove(filepath.Join(e.root, "skills/hotel/rooms.md")); err != nil {
		t.Fatal(err)
	}
	e.change("README.md", "x")
	e.change(trip, linked)
	e.expect(trip, "reference-missing")
	e.expect(hotel)
	e.change(trip, strings.Replace(clean, "plan", "make", 1))
	e.expect(hotel, "reference-missing")
}

func TestFindingsAboutTheListingOutliveAKeyInTheBody(t *testing.T) {
	e := start(t, map[string]string{trip: clean, "skills/journey/SKILL.md": clean})
	e.open(trip, clean)
	e.expect(trip, "name-collision")
	e.change(trip, linked)
	e.expect(trip, "name-collision", "reference-missing")
	e.change(trip, strings.Replace(hotelText, "See [rooms](rooms.md)", "Sow", 1))
	e.expect(trip)
}

func TestALoneCREndsALine(t *testing.T) {
	e := start(t, nil)
	e.open(trip, header+"x\ry\n[a](references/a.md)\n")
	if found := e.found(trip); len(found) != 1 || found[0].Range.Start != (position{6, 4}) {
		t.Errorf("got %+v", found)
	}
}

func TestTheEditionComesFromTheConfiguration(t *testing.T) {
	for settings, want := range map[string]int{"": levelInfo, "edition: 2": levelError} {
		const manifest = ".claude-plugin/plugin.json"
		e := start(t, map[string]string{"commands/go.md": "Go.\n", manifest: `{"name": "trips"}`, ".skillcheck.yaml": settings})
		e.open(manifest, `{"name": "trips"}`)
		e.catchUp()
		e.change(manifest, `{"name": "trips",}`)
		if found := e.found(manifest); len(found) == 0 || found[0].Severity != want {
			t.Errorf("%q: got %+v, want the severity %d", settings, found, want)
		}
	}
}
