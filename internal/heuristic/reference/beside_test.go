package reference

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

func TestScriptsOfTheProject(t *testing.T) {
	const own = ".claude/skills/trip"
	for _, test := range []struct {
		name, dir, body string
		want            []string
	}{
		{"gone", own, "Run `python tools/gone.py`.", []string{"text tools/gone.py"}},
		{"run by its path", own, "```bash\n.claude/bin/gone.sh all\n```", []string{"text .claude/bin/gone.sh"}},
		{"there", own, "Run `python tools/fares.py`.", nil},
		{"no such folder", own, "Run `python bin/gone.py`.", nil},
		{"a document", own, "Read `tools/plan.md`.", nil},
		{"said to hold something", own, "It is defined in `tools/gone.py`.", []string{"text tools/gone.py"}},
		{"only spoken of", own, "We once had `tools/gone.py`.", nil},
		{"written first", own, "Create `tools/gone.py`.\n\nRun `python tools/gone.py`.", nil},
		{"after a change of folder", own, "```bash\ncd site\npython tools/gone.py\n```", nil},
		{"ignored by git", own, "Run `node tools/built.js`.", nil},
		{"a skill for other projects", "skills/trip", "Run `python tools/gone.py`.", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := describe(skill{body: test.body}.analyzeAt(bundle.Location{
				FS:  fstest.MapFS{"repo/" + test.dir + "/SKILL.md": {}, "repo/tools/fares.py": {}},
				Dir: "repo/" + test.dir, Repository: "repo", Ignored: func(name string) bool { return name == "repo/tools/built.js" },
			}))
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestSkillsElsewhereInTheRepository(t *testing.T) {
	files := fstest.MapFS{
		"repo/travel/skills/trip/SKILL.md":                  {},
		"repo/money/skills/fare-table/SKILL.md":             {},
		"repo/money/skills/fare-table/references/trains.md": {},
		"repo/docs/visas.md":                                {},
	}
	for body, want := range map[string][]string{
		"Load fare-table first.\n\nSee `references/trains.md`.": nil,
		"Read `fare-table/references/trains.md`.":               nil,
		"Read `fare-table/references/buses.md`.":                {"text fare-table/references/buses.md"},
		"See `references/trains.md`.":                           {"text references/trains.md"},
		// The name of the checkout's own folder is no part of a hint.
		"[Visas](../../../../docs/visas.md)": {"link ../../../../docs/visas.md, maybe ../../../docs/visas.md"},
	} {
		got := describe(skill{body: body}.analyzeAt(bundle.Location{FS: files, Dir: "repo/travel/skills/trip", Repository: "repo"}))
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

// The answer must not change once a long run has listed the folders above.
func TestManySearchesAbove(t *testing.T) {
	location := bundle.Location{
		FS:  fstest.MapFS{"repo/.claude/skills/trip/SKILL.md": {}, "repo/scripts/fares.sh": {}, "repo/cafe\u0301/tip.sh": {}, "assets/far.sh": {}},
		Dir: "repo/.claude/skills/trip", Repository: "repo", Shared: &bundle.Shared{},
	}
	for range bundle.FewSearches + 1 {
		var got []string
		for _, m := range (skill{body: "[a](scripts/fares.sh) [b](caf\u00e9/tip.sh) [c](assets/far.sh)"}).analyzeAt(location).Missing {
			got = append(got, m.Path)
		}
		if want := []string{"assets/far.sh"}; !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

// listedFS notes the folders that are listed.
type listedFS struct {
	fstest.MapFS

	listed map[string]bool
}

func (f listedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	f.listed[name] = true
	return f.MapFS.ReadDir(name)
}

func TestOneSkillListsNoFarFolder(t *testing.T) {
	files := listedFS{fstest.MapFS{"home/work/skills/trip/SKILL.md": {}}, map[string]bool{}}
	skill{body: strings.Repeat("Run `scripts/plan.sh`.\n", 30)}.analyzeAt(bundle.Location{FS: files, Dir: "home/work/skills/trip", Shared: &bundle.Shared{}})
	if !files.listed["home/work/skills/trip"] || files.listed["home"] {
		t.Errorf("listed %v, want the skill's folder and not home", files.listed)
	}
}

func TestManySearchesBesideASkillThatIsARepository(t *testing.T) {
	location := bundle.Location{
		FS:  fstest.MapFS{"skills/trip/SKILL.md": {}, "skills/fare-table/SKILL.md": {}, "skills/fare-table/references/trains.md": {}},
		Dir: "skills/trip", Repository: "skills/trip", Shared: &bundle.Shared{},
	}
	for range bundle.FewSearches + 1 {
		missing := skill{body: "Read `fare-table/references/buses.md`."}.analyzeAt(location).Missing
		if len(missing) != 1 || missing[0].Neighbour != "fare-table" {
			t.Fatalf("got %+v, want one file of fare-table", missing)
		}
	}
}

func TestScriptThatABuildMayCopyIn(t *testing.T) {
	for folder, isDoubtful := range map[string]bool{"_shared": true, "notes": false} {
		missing := skill{body: "Run `sh scripts/fares.sh`.", files: files{"scripts/book.sh": "", "../" + folder + "/fares.sh": ""}}.analyze().Missing
		if len(missing) != 1 || missing[0].Doubtful != isDoubtful {
			t.Errorf("%s: got %+v, want one that is doubtful: %t", folder, missing, isDoubtful)
		}
	}
}

func TestLinkAboveBlanks(t *testing.T) {
	skill{body: "Plan: [plan](plan.md)\nOwner: [team]\nDue: [date]"}.expect(t, "")
	skill{body: "Plan: [plan](plan.md)\n\nOwner: [team]\nDue: [date]"}.expect(t, "link plan.md")
}
