package claudecode

import (
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

func TestNamesInAPlugin(t *testing.T) {
	for _, c := range []struct{ dir, name, command, label, alias string }{
		{"skills/ferry", "BoatTimes", "/p:ferry", "p:ferry", "p:BoatTimes"},
		{"skills/ferry", "Boat Times", "/p:ferry", "p:ferry", ""},
		{"skills/Ferry Times", "ferry", "/p:Ferry-Times", "p:Ferry Times", "p:ferry"},
		{"skills/v1.2", "v1.2", "/p:v1-2", "p:v1.2", ""},
		{"skills/x😀y", "smile", "/p:x--y", "p:x😀y", "p:smile"},
		{"skills", "ferry", "/p:ferry", "p:ferry", ""},
		{"skills", "p:ferry", "/p:ferry", "p:p:ferry", "p:ferry"},
		{"skills", "Café (new)", "/p:Caf---new-", "p:Café-(new)", ""},
	} {
		fsys := fstest.MapFS{
			"p/" + pluginPath:          {Data: []byte(`{"name": "p"}`)},
			"p/" + c.dir + "/SKILL.md": {Data: []byte("---\nname: " + c.name + "\ndescription: Finds ferries\n---\nAsk for the port.\n")},
		}
		s, err := skill.Open(bundle.Location{FS: fsys, Dir: "p/" + c.dir})
		if err != nil {
			t.Fatal(err)
		}
		view := Profile.Load(s)
		if view.Command != c.command || view.Label != c.label || view.Alias != c.alias {
			t.Errorf("%s named %q is %s, listed as %q (%q), want %s, %q (%q)", c.dir, c.name, view.Command, view.Label, view.Alias, c.command, c.label, c.alias)
		}
	}
}
