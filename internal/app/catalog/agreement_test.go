package catalog_test

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// inMemory puts the probe's files under root, and returns its skills.
func (p probe) inMemory(root string) (locations []bundle.Location) {
	fsys := fstest.MapFS{}
	for name, text := range p.Files {
		fsys[path.Join(root, name)] = &fstest.MapFile{Data: []byte(text)}
	}
	for name, data := range p.Base64 {
		fsys[path.Join(root, name)] = &fstest.MapFile{Data: data}
	}
	for name, destination := range p.Links {
		fsys[path.Join(root, name)] = &fstest.MapFile{Data: []byte(destination), Mode: fs.ModeSymlink}
	}
	for name := range fsys {
		if strings.EqualFold(path.Base(name), "SKILL.md") && strings.HasPrefix(name, root) {
			locations = append(locations, bundle.Location{FS: fsys, Dir: path.Dir(name)})
		}
	}
	slices.SortFunc(locations, func(a, b bundle.Location) int { return strings.Compare(a.Dir, b.Dir) })
	return locations
}

func findings(t *testing.T, linter *lint.Linter, locations []bundle.Location) map[string][]lint.Finding {
	t.Helper()
	var inputs []lint.Input
	for _, location := range locations {
		inputs = append(inputs, lint.Input{FS: location.FS, Dir: location.Dir})
	}
	byDir := map[string][]lint.Finding{}
	for result, err := range linter.Run(t.Context(), slices.Values(inputs)) {
		if err != nil {
			t.Fatal(err)
		}
		byDir[result.Dir] = result.Findings
	}
	return byDir
}

// loadingRules are those that say why a skill is not loaded. No other may stand in for them.
var loadingRules = strings.Fields(`skill-file-name skill-file-missing skill-undiscovered file-encoding input-limit frontmatter-missing frontmatter-syntax
	frontmatter-field name-invalid name-mismatch name-collision runtime-misread description-missing description-too-long description-truncated body-empty`)

func newLinter(t *testing.T, target string) *lint.Linter {
	t.Helper()
	linter, err := lint.New(lint.Options{Targets: []string{target}, Only: loadingRules, SkipTokens: true})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func TestLintReportsWhatListDoesNotLoad(t *testing.T) {
	_, probes := readProbes(t)
	for _, text := range []string{"", "---\nname: bees\ndescription: Keeps hives\n---\n", strings.Repeat("bee ", 1<<19), "---\nName: bees\ndesc: Keeps hives\n---\nGo.\n"} {
		probes = append(probes, probe{ID: "extra", Files: map[string]string{"bees/SKILL.md": text, "wasps/skill.md": text}})
	}
	type setting struct{ target, root string }
	settings := []setting{{"gemihub", "gemihub/agent-plugins/farm/skills"}}
	for _, target := range runtimes.All() {
		settings = append(settings, setting{target.Name, "skills"})
	}
	for _, at := range settings {
		linter, notLoaded := newLinter(t, at.target), 0
		for _, p := range probes {
			locations := p.inMemory(at.root)
			found := findings(t, linter, locations)
			for _, e := range load(t, at.target, catalog.Root{Dir: at.root}, locations) {
				isTemplate := slices.ContainsFunc(e.View.Problems, func(problem profile.Problem) bool { return problem.Effect == profile.PassedOver })
				// A root that is named joins its subfolders in one listing, and lint is given no root.
				if e.Loaded() || isTemplate || e.OverriddenBy != "" && path.Dir(path.Dir(e.OverriddenBy)) != path.Dir(e.Dir) {
					continue
				}
				if notLoaded++; !slices.ContainsFunc(found[e.Dir], func(f lint.Finding) bool { return f.Severity > rules.Info }) {
					t.Errorf("%s on %s: lint passes it, though %s", p.ID, at.target, e.View.Rejected)
				}
			}
		}
		if notLoaded == 0 {
			t.Errorf("%s loads every probe", at.target)
		}
	}
}

func TestOneFaultOnFiveAgentsIsOneFinding(t *testing.T) {
	linter := newLinter(t, runtimes.Auto)
	for name, text := range map[string]string{
		"no frontmatter":  "Smoke first.\n",
		"no description":  "---\nname: bees\n---\nSmoke first.\n",
		"no name":         "---\ndescription: Keeps hives\n---\nSmoke first.\n",
		"a colon":         "---\nname: bees\ndescription: Keeps: hives\n---\nSmoke first.\n",
		"a hash":          "---\nname: bees\ndescription: Keeps hive #2 warm\n---\nSmoke first.\n",
		"a stray line":    "---\nname: bees\ndescription: Keeps hives\nand wax\n---\nSmoke first.\n",
		"a list":          "---\nname: bees\ndescription: [hives, wax]\n---\nSmoke first.\n",
		"a slip":          "---\nname: bees\ndescrption: Keeps hives\n---\nSmoke first.\n",
		"a long name":     "---\nname: " + strings.Repeat("b", 65) + "\ndescription: Keeps hives\n---\nSmoke first.\n",
		"a long one":      "---\nname: bees\ndescription: " + strings.Repeat("b", 1025) + "\n---\nSmoke first.\n",
		"byte-order mark": "\ufeff---\nname: bees\ndescription: Keeps hives\n---\nSmoke first.\n",
		"a bad byte":      "---\nname: bees\ndescription: Keeps hives\n---\nCaf\xe9.\n",
	} {
		found := findings(t, linter, probe{Files: map[string]string{"bees/SKILL.md": text}}.inMemory(".agents/skills"))[".agents/skills/bees"]
		if len(found) != 1 || found[0].Severity != rules.Error {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}
