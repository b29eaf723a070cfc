package catalog_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// probe is one line of testdata/runtimes/probes.jsonl, which the README there describes.
type probe struct {
	ID      string
	Files   map[string]string
	Base64  map[string][]byte
	Links   map[string]string
	Offered map[string][][2]string
}

func readProbes(t *testing.T) (versions map[string]string, probes []probe) {
	t.Helper()
	data, err := os.ReadFile("../../../testdata/runtimes/probes.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	var head struct{ Agents map[string]string }
	for err = decoder.Decode(&head); err == nil && decoder.More(); {
		var p probe
		err = decoder.Decode(&p)
		probes = append(probes, p)
	}
	if err != nil {
		t.Fatal(err)
	}
	return head.Agents, probes
}

// unpack writes the probe into the skills folder of a new repository, and returns that folder and the skills in it.
func (p probe) unpack(t *testing.T) (root string, locations []bundle.Location) {
	t.Helper()
	top := t.TempDir()
	files := map[string][]byte{"../.git/HEAD": nil}
	maps.Copy(files, p.Base64)
	for name, text := range p.Files {
		files[name] = []byte(text)
	}
	place := func(name string) string {
		name = filepath.Join(top, "skills", name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		return name
	}
	for name, data := range files {
		if err := os.WriteFile(place(name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for name, destination := range p.Links {
		if err := os.Symlink(destination, place(name)); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	root = path.Join(disk.Path(top), "skills")
	locations, failures := discover.Find(new(disk.FS), []string{root}, discover.Options{WorkingDir: disk.Path(top), AsRuntime: true})
	if len(failures) > 0 {
		t.Fatal(failures)
	}
	return root, locations
}

func load(t *testing.T, target string, root catalog.Root, locations []bundle.Location) []catalog.Entry {
	t.Helper()
	choice, err := runtimes.Choose([]string{target})
	if err != nil {
		t.Fatal(err)
	}
	entries, failures := catalog.Load(t.Context(), locations, catalog.Options{
		Roots: []catalog.Root{root}, Targets: choice.For,
	})
	if len(failures) > 0 {
		t.Fatal(failures)
	}
	return entries
}

// unmodelled are the probes on which some agents are known to differ from their targets.
var unmodelled = map[string]string{
	"marked-twice":      "gemini-cli",
	"merged-scalar":     "claude-code",
	"key-list-key":      "codex",
	"key-big-number":    "copilot",
	"key-comment-glued": "openclaw",
	"mix-58":            "claude-code",            // with CRLF, its repair fails beside keys in braces
	"long-angles":       "claude-code",            // it cuts in the middle of an escape
	"link-beside":       "claude-code",            // of two names for one folder it takes the first
	"place-in-modules":  "codex opencode copilot", // skillcheck does not search inside node_modules
}

func TestTargetsOfferWhatTheAgentsDid(t *testing.T) {
	flat := func(offers [][2]string) (lines []string) {
		for _, offer := range offers {
			lines = append(lines, offer[0]+" = "+source.OneLine(offer[1]))
		}
		return slices.Sorted(slices.Values(lines))
	}
	_, probes := readProbes(t)
	for _, p := range probes {
		t.Run(p.ID, func(t *testing.T) {
			root, locations := p.unpack(t)
			for agents, want := range p.Offered {
				for agent := range strings.FieldsSeq(agents) {
					var got [][2]string
					for _, e := range load(t, agent, catalog.Root{Dir: root, Exact: true}, locations) {
						if e.Offer.Shown() {
							got = append(got, [2]string{e.Offer.Name, e.Offer.Description})
						}
					}
					switch agrees, excused := slices.Equal(flat(got), flat(want)), slices.Contains(strings.Fields(unmodelled[p.ID]), agent); {
					case !agrees && !excused:
						t.Errorf("%s offered %.100q, and its target %.100q", agent, flat(want), flat(got))
					case agrees && excused:
						t.Errorf("%s now agrees; take it out of unmodelled", agent)
					}
				}
			}
		})
	}
}

func TestTargetsNameTheVersionsThatWereRecorded(t *testing.T) {
	versions, _ := readProbes(t)
	for _, target := range runtimes.All() {
		if version, recorded := versions[target.Name]; recorded != strings.Contains(target.Evidence, "recorded") || !strings.Contains(target.Evidence, version) {
			t.Errorf("%s follows %q, and the probes are of %q", target.Name, target.Evidence, version)
		}
	}
}
