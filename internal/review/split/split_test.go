package split

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

const (
	header  = "---\nname: trip\ndescription: Use when the user plans a trip.\n---\n\n"
	pointer = "Read [references/fares.md](references/fares.md) when you need this section."
)

func open(t *testing.T, text string) *skill.Skill {
	t.Helper()
	s, err := skill.Open(bundle.Location{Dir: "trip", FS: fstest.MapFS{
		"trip/SKILL.md":            {Data: []byte(text)},
		"trip/references/ports.md": {Data: []byte("See [night](../SKILL.md#night) and [the start](../SKILL.md#start).\n")},
		"trip/references/old.md":   {Data: []byte("Caf\xe9: [night](../SKILL.md#night)\n")},
		"trip/scripts/book it.sh":  {},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestMoves(t *testing.T) {
	for name, c := range map[string]struct{ before, body, reference string }{
		"with its subsections": {
			"## Fares\n\nA.\n\n### Day\n\nB.\n\n\n## End\n", "## Fares\n\n" + pointer + "\n\n\n## End\n", "## Fares\n\nA.\n\n### Day\n\nB.\n",
		},
		"no final newline": {"## Fares\nA.", "## Fares\n\n" + pointer, "## Fares\nA."},
		"headings in a fence or a quote end nothing": {
			"## Fares\n```\n## No\n```\n> ## Nor\n\nEnd\n---\n", "## Fares\n\n" + pointer + "\n\nEnd\n---\n", "## Fares\n```\n## No\n```\n> ## Nor\n",
		},
		"before an underlined heading": {"Fares\n---\n```\nA\n```\nEnd\n---\n", "Fares\n---\n\n" + pointer + "\n\nEnd\n---\n", "Fares\n---\n```\nA\n```\n"},
		"a comment about the next heading": {
			"## Fares\nA.\n\n<!-- skillcheck-ignore body-shouting: a name -->\n## END\n", "## Fares\n\n" + pointer + "\n\n<!-- skillcheck-ignore body-shouting: a name -->\n## END\n", "## Fares\nA.\n",
		},
		"links to files": {
			"## Fares\n[a](./references/ports.md#x) ![b](<scripts/book it.sh>) [c](scripts/book%20it.sh) [d](../up.md) [e](references/) <img src=\"assets/x.png\">\n",
			"## Fares\n\n" + pointer + "\n",
			"## Fares\n[a](ports.md#x) ![b](<../scripts/book it.sh>) [c](../scripts/book%20it.sh) [d](../../up.md) [e](./) <img src=\"../assets/x.png\">\n",
		},
		"what is no link to a file": {
			"## Fares\n[a](https://example.com/x.md) [b](url) [c](/x.md) `[d](scripts/x)` scripts/x [e](#nowhere) costs $5\n",
			"## Fares\n\n" + pointer + "\n",
			"## Fares\n[a](https://example.com/x.md) [b](url) [c](/x.md) `[d](scripts/x)` scripts/x [e](#nowhere) costs $5\n",
		},
		"anchors both ways": {
			"## Start\n[a](#fares) [b](#day-rate) [c](#x)\n\n## Fares\n[d](#start) [e](SKILL.md#day-rate) [f](#fares)\n### `Day` _rate_!\n<a id=\"x\"></a>\n",
			"## Start\n[a](#fares) [b](references/fares.md#day-rate) [c](references/fares.md#x)\n\n## Fares\n\n" + pointer + "\n",
			"## Fares\n[d](../SKILL.md#start) [e](#day-rate) [f](#fares)\n### `Day` _rate_!\n<a id=\"x\"></a>\n",
		},
		"a heading of symbols has no anchor": {
			"[a](#) [b](SKILL.md)\n## Fares\n### 🚆\n", "[a](#) [b](SKILL.md)\n## Fares\n\n" + pointer + "\n", "## Fares\n### 🚆\n",
		},
		"repeated headings are numbered again": {
			"### Tip\n[a](#tip-1) [b](#tip-2)\n## Fares\n### Tip\nA.\n\n## Tip\n",
			"### Tip\n[a](references/fares.md#tip) [b](#tip-1)\n## Fares\n\n" + pointer + "\n\n## Tip\n", "## Fares\n### Tip\nA.\n",
		},
		"labels defined on the other side": {
			"[In]\n\n[out]: references/ports.md\n[unused]: x\n\n## Fares\n[a][out]\n\n[in]: scripts/ \"title\"\n",
			"[In]\n\n[out]: references/ports.md\n[unused]: x\n\n## Fares\n\n" + pointer + "\n\n[in]: scripts/ \"title\"\n",
			"## Fares\n[a][out]\n\n[in]: ../scripts/ \"title\"\n\n[out]: ports.md\n",
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				saved := strings.NewReplacer("\n", newline).Replace
				plan, err := New(open(t, saved(header+c.before)), Request{Heading: "fares"})
				if err != nil {
					t.Fatal(err)
				}
				if got, want := plan.Edited[len(plan.Edited)-1].After, saved(header+c.body); got != want {
					t.Errorf("SKILL.md is\n%q, want\n%q", got, want)
				}
				if got, want := plan.Reference.After, saved(c.reference); got != want {
					t.Errorf("the reference is\n%q, want\n%q", got, want)
				}
			})
		}
	}
}

func TestMendsOtherDocuments(t *testing.T) {
	plan, err := New(open(t, header+"## Start\n\n## Fares\n### Night\nA.\n"), Request{Heading: "## Fares"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := plan.Edited[0].After, "See [night](fares.md#night) and [the start](../SKILL.md#start).\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSaysWhatIsLeftToDo(t *testing.T) {
	plan, err := New(open(t, header+"<!-- skillcheck-ignore-file body-shouting: a name -->\n\n## Fares\n### Night\nA.\n"), Request{Heading: "Fares"})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"Reword the pointer", "line 6 hides body-shouting only in SKILL.md", "references/old.md by hand"}; !slices.EqualFunc(plan.Leftovers, want, strings.Contains) {
		t.Errorf("got %q, want %q", plan.Leftovers, want)
	}
}

func TestTellsOfTheLinksOfNeighbours(t *testing.T) {
	s, err := skill.Open(bundle.Location{Dir: "skills/trip", FS: fstest.MapFS{
		"skills/trip/SKILL.md":         {Data: []byte(header + "## Fares\n### Night\nA.\n## Night\n")},
		"skills/ferry/SKILL.md":        {Data: []byte("# Night\n[a](#night) [b](../trip/SKILL.md#fares) `[c](../trip/SKILL.md#night)`\n[d](../trip/SKILL.md#night)\n")},
		"skills/ferry/references/x.md": {Data: []byte("[e](../../trip/SKILL.md#night-1) [f](../trip/SKILL.md#night)\n")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := New(s, Request{Heading: "Fares"})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"Reword the pointer", "line 3 of ../ferry/SKILL.md to ../trip/references/fares.md#night by", "line 1 of ../ferry/references/x.md to ../../trip/SKILL.md#night by"}
	if len(plan.Edited) != 1 || !slices.EqualFunc(plan.Leftovers, want, strings.Contains) {
		t.Errorf("got %d edited files and %q, want %q", len(plan.Edited), plan.Leftovers, want)
	}
}

func TestNamesTheFile(t *testing.T) {
	for heading, want := range map[string]string{"⚠️ Step 1: `Book` it": "step-1-book-it", "運賃の表": "運賃の表", "Skill": "skill-section", "Agents": "agents-section", "Key ghp_" + "aB3dE5gH7jK9mN1pQ" + "3sT5vW7yZ9bC1dE3fG5": "key-ghp", "???": "section"} {
		plan, err := New(open(t, header+"## "+heading+"\nA.\n"), Request{Heading: heading})
		if err != nil || plan.Reference.Path != "references/"+want+".md" {
			t.Errorf("%s gave %v, %v, want %s", heading, plan, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	fares := Request{Heading: "Fares"}
	for want, c := range map[string]struct {
		text    string
		request Request
	}{
		`no heading "Fares"; its main sections are "A", "B"`: {"## A\n## B\n", fares},
		"on lines 6, 8; choose":                              {"## Fares\nA\n## Fares\nB\n", fares},
		`sections are "B", "C"`:                              {"> ## Fares\n\n## B\n## C\n", fares},
		"comment for the whole file":                         {"## Fares\n<!-- skillcheck-ignore-file body-shouting: a name -->\n", fares},
		"nothing under":                                      {"## Fares\n\n## B\n", fares},
		"ports.md is already there":                          {"## PORTS\nA\n", Request{Heading: "PORTS", File: "Ports"}},
		"cannot be the new file's name":                      {"## Fares\nA\n", Request{Heading: "Fares", File: "../x.md"}},
		"skill-capabilities block":                           {"## Fares\n```skill-capabilities\nworkflows: []\n```\n", fares},
		"starts a merge conflict":                            {"## Fares\n<<<<<<< HEAD\nA\n\n## B\nB\n\n=======\nC\n>>>>>>> t\n", fares},
		"nothing closes":                                     {"## Fares\n```\nA\n## B\n", fares},
		`"$ARGUMENTS"`:                                       {"## Fares\nFor $ARGUMENTS.\n", fares},
		`"$1"`:                                               {"$ARGUMENTS\n## Fares\nFor $1.\n", fares},
		`"${CLAUDE_SKILL_DIR}"`:                              {"## Fares\n```sh\n${CLAUDE_SKILL_DIR}/x\n```\n", fares},
		"\"!`date`\"":                                        {"## Fares\nToday is !`date`.\n", fares},
		`"{baseDir}"`:                                        {"## Fares\nRun {baseDir}/x.\n", fares},
		"the footnote":                                       {"## Fares\nA[^1]\n## B\n[^1]: Note\n", fares},
		`"</rules>"`:                                         {"<rules>\n\n## Fares\nA\n\n</rules>\n", fares},
	} {
		if _, err := New(open(t, header+c.text), c.request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVerifyCatchesADamagedPlan(t *testing.T) {
	s := open(t, header+"## Start\n[a](#day)\n## Fares\n[b](scripts/)\n### Day\nA.\n")
	for old, damaged := range map[string]string{"A.": "B.", "../scripts/": "scripts/", "fares.md#day": "fares.md#night", "## Start": "## Begin"} {
		plan, err := New(s, Request{Heading: "Fares"})
		if err != nil {
			t.Fatal(err)
		}
		m := &move{skill: s, body: document{s.File.Path, s.File.Text, s.Markdown()}, to: plan.Reference.Path}
		if err := m.findSection(Request{Heading: "Fares"}); err != nil {
			t.Fatal(err)
		}
		body := &plan.Edited[len(plan.Edited)-1]
		plan.Reference.After, body.After = strings.Replace(plan.Reference.After, old, damaged, 1), strings.Replace(body.After, old, damaged, 1)
		if m.verify(plan) == nil {
			t.Errorf("%q in place of %q passes", damaged, old)
		}
	}
}

func FuzzNew(f *testing.F) {
	f.Add("## Start\n[a](#day) [l]\n## Fares\n[b](scripts/) <a href='x'>\n\n[l]: <a b>\n### Day\nA.")
	f.Add("\ufeffFares\r\n===\r\n[^1] <b>\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		if plan, err := New(open(t, text), Request{Heading: "Fares"}); err == nil && !strings.Contains(plan.Edited[len(plan.Edited)-1].After, pointer) {
			t.Error("no pointer is left")
		}
	})
}
