package neighbour

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func unknownsIn(text string) []Unknown {
	fsys := fstest.MapFS{
		"repo/boats/agents/deck-hand.md":             {},
		"repo/boats/skills/trip/SKILL.md":            {},
		"repo/boats/skills/book-ferry-seat/SKILL.md": {},
		"repo/food/skills/01/SKILL.md":               {Data: []byte("---\nname: \"Picnic Baskets\"\n---\n")},
		"repo/food/skills/bread-baking/SKILL.md":     {},
	}
	return unknownsOf(bundle.Open(bundle.Location{FS: fsys, Dir: "repo/boats/skills/trip", Repository: "repo"}), text)
}

func unknownsOf(folder *bundle.Folder, text string) []Unknown {
	doc, _ := markdown.Parse(text, 0)
	return Unknowns(folder, &source.File{Path: "SKILL.md", Text: text}, func() *markdown.Doc { return doc })
}

func TestUnknowns(t *testing.T) {
	for text, want := range map[string]string{
		"Use the `bread-bakeing` skill.":                                          "bread-bakeing>bread-baking",
		"It is for the `baking` skill, not for this one.":                         "baking>bread-baking",
		"Then run `/reserve-ferry-seat`.":                                         "reserve-ferry-seat>book-ferry-seat",
		"Read skills/bread-bakin/SKILL.md, not skills/a-b/c.md.":                  "bread-bakin>bread-baking",
		"Use the bread-bakng skill.":                                              "bread-bakng>bread-baking",
		"**SUB-SKILL:** Use boats:tide-tables":                                    "tide-tables>",
		"It needs some bread-buying skill.":                                       "",
		"Run `/boats:tides`, from commands/boats/tides.toml.":                     "",
		"Run `/boats:tides`.":                                                     "tides>",
		"Run `/book-ferry-seat`, then `/pack-bags`.":                              "pack-bags>",
		"```\nlate? → See `night-trains` skill\n```":                              "night-trains>",
		"Afterwards (/book-ferry-cabin) it is done.":                              "book-ferry-cabin>book-ferry-seat",
		"Then /book-ferry-car-deck is next.":                                      "book-ferry-car-deck>",
		"Send POST /book-ferry-car-deck to the host.":                             "",
		"Read [the rules](/book-ferry-car-deck).":                                 "",
		"Then run `/unpack`.":                                                     "",
		"Run `/bread-baking`, then `/unpack`.":                                    "unpack>",
		"Run `/bread-baking`, then `/compact`, and use `/tmp`.":                   "",
		"GET /trips lists them. Run `/bread-baking`, then `/unpack`.":             "",
		"Adapted from the `night-trains` skill.":                                  "",
		"It is a **read-only** skill.":                                            "",
		"The **fail-safe skill** is this one.":                                    "",
		"Use the `your-own-tool` skill or the `other-1` skill.":                   "",
		"Such as the `night-trains` skill.\n\nThen see the `night-trains` skill.": "night-trains>",
		"Install the `night-trains` skill.\n\nThen see the `night-trains` skill.": "",
		"`night-trains` 스킬":                                                       "night-trains>",
		"Then /bread-bakinç is next.":                                             "",
		"Run `/pack-bags`.":                                                       "pack-bags>",
		"It is like the `/pack-bags` command.":                                    "",
		"The `/pack-bags` slash command does it.":                                 "pack-bags>",
		"Call `/is-valid` or `/baking`.":                                          "",
		"Use the `picnic-baskets` skill or the `deck-hand` skill":                 "",
		"Use the `office:sheets` skill and the `pdf` skill.":                      "",
		"Use the `baking` skill or a cookery book.":                               "",
		"Use the `baking` skill or the `pdf` skill.":                              "baking>bread-baking",
		"Use the `baking` skill, and fall back on a shop.":                        "",
		"A sample reply:\n\n```\nTry the `baking` skill.\n```":                    "",
		"For example, a `night-trains` skill.":                                    "",
		"This skill **does** it; the file-type skill does not.":                   "",
		"```md\nUse the `night-trains` skill.\n```":                               "",
	} {
		got := ""
		for _, unknown := range unknownsIn(text) {
			got += unknown.Of(text) + ">" + unknown.Nearest
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzUnknowns(f *testing.F) {
	f.Add("## Related skills\n\n- `a-b`\n/boats:c-d Skill(e-f)\n")
	f.Add("- `/trip`, `/book-ferry-seat`\n| a-b | book-ferry-seat |\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, unknown := range unknownsIn(text) {
			if name := unknown.Of(text); unknown.Evidence != Company && !slices.Contains(Mentions(text, 0, name), unknown.Span) && len(name) < longestName {
				t.Errorf("%q is unknown, but is no mention", name)
			}
		}
	})
}

func TestAnotherFirstLetterIsNoSureSlip(t *testing.T) {
	for text, want := range map[string]bool{"Use the `bread-bakimg` skill.": true, "Use the `tread-baking` skill.": false} {
		if got := unknownsIn(text); len(got) != 1 || got[0].IsSure != want {
			t.Errorf("%q: got %+v", text, got)
		}
	}
}

func TestACommentIsNoPartOfADeclaredName(t *testing.T) {
	for _, line := range []string{"name: sea-ferry # as it is called", "name: 'sea-ferry'\t# quoted\r", "name:\tsea-ferry"} {
		folder := bundle.Open(bundle.Location{Dir: "skills/trip", FS: fstest.MapFS{
			"skills/trip/SKILL.md":       {},
			"skills/sea-ferrys/SKILL.md": {Data: []byte("---\n" + line + "\n---\n")},
		}})
		if got := unknownsOf(folder, "Use the `sea-ferry` skill."); len(got) > 0 {
			t.Errorf("%q: got %+v", line, got)
		}
	}
}

func TestWhichNamesAreSure(t *testing.T) {
	folder := bundle.Open(bundle.Location{Dir: "repo/sea-boats/skills/trip", Repository: "repo", FS: fstest.MapFS{
		"repo/sea-boats/.claude-plugin/plugin.json": {Data: []byte(`{"name": "sea-boats"}`)},
		"repo/sea-boats/skills/trip/SKILL.md":       {},
		"repo/sea-boats/skills/book-ferry/SKILL.md": {},
		"repo/sea-boats/skills/tide-maps/SKILL.md":  {},
		"repo/docs/tide-map.md":                     {},
	}})
	for text, want := range map[string]string{
		"Then type `/sea-boats:skill-name`.":        "",
		"Use the `tide-map` skill.":                 "",
		"Use the `ferry` skill.":                    "sure",
		"Then `/book-fery-x` is next.":              "unsure",
		"Use sea-boats:car-deck for that.":          "sure",
		"More is in sea-boats:car-deck these days.": "unsure",
		"More is in sea-boats:book-fery, too.":      "sure",
		"Afterwards `/sea-boats:car-deck` helps.":   "sure",
		"Run `/boats:book-ferry`.":                  "sure",
		"Afterwards `/boats:book-ferry` helps.":     "unsure",
		"Run `/trains:book-ferry`.":                 "unsure",
		"```\nNow run /boats:book-ferry\n```":       "sure",
		"```\nNext: /sea-boats:car-deck\n```":       "unsure",
	} {
		got := ""
		for _, unknown := range unknownsOf(folder, text) {
			got += map[bool]string{true: "sure", false: "unsure"}[unknown.IsSure]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
