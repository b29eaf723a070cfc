package runtimes

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/claudecode"
	"github.com/skillcheck-dev/skillcheck/internal/profile/codex"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
)

func TestListing(t *testing.T) {
	const wasps = "---\nname: wasps\ndescription: Moves a <nest> & isn't stung\ntags: [a, b]\n---\nRun.\n"
	for name, want := range map[string]string{
		"generic":     "wasps: Moves a <nest> & isn't stung\nbees: Keeps hives\n",
		"abhed":       "## Skills\n\n- `bees` — Keeps hives\n- `wasps` — Moves a <nest> & isn't stung\n",
		"claude-code": "- wasps: Moves a &lt;nest&gt; & isn't stung\n- bees: Keeps hives\n",
		"codex":       "- bees: Keeps hives (file: r1/bees/SKILL.md)\n- wasps: Moves a <nest> & isn't stung (file: r1/wasps/SKILL.md)\n",
		"openclaw": "<available_skills>\n" +
			"  <skill>\n    <name>bees</name>\n    <description>Keeps hives</description>\n    <location>skills/bees/SKILL.md</location>\n  </skill>\n" +
			"  <skill>\n    <name>wasps</name>\n    <description>Moves a &lt;nest&gt; &amp; isn&apos;t stung</description>\n    <location>skills/wasps/SKILL.md</location>\n  </skill>\n" +
			"</available_skills>\n",
		"focus": "# Available Skills\n\n- Name: wasps\n  Description: Moves a <nest> & isn't stung\n  Path: skills/wasps/SKILL.md\n  tags: a,b\n" +
			"- Name: bees\n  Description: Keeps hives\n  Path: skills/bees/SKILL.md\n",
		"agentskills": "<available_skills>\n" +
			"<skill>\n<name>\nwasps\n</name>\n<description>\nMoves a &lt;nest&gt; &amp; isn&#x27;t stung\n</description>\n<location>\nskills/wasps/SKILL.md\n</location>\n</skill>\n" +
			"<skill>\n<name>\nbees\n</name>\n<description>\nKeeps hives\n</description>\n<location>\nskills/bees/SKILL.md\n</location>\n</skill>\n" +
			"</available_skills>\n",
	} {
		target, wasps := named(t, name), wasps
		if target == agentskills {
			wasps = strings.Replace(wasps, "tags: [a, b]\n", "", 1) // which it refuses
		}
		if got := target.Listing([]profile.View{load(t, target, "skills/wasps/SKILL.md", wasps), load(t, target, beesFile, sound)}); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestEntries(t *testing.T) {
	tools := described("Keeps hives\nworkflows:\n  - {path: a.yaml, description: Weigh one, inputVariables: [hive, day]}\n  - path: workflows/b.yaml")
	for _, c := range []struct {
		target *profile.Profile
		text   string
		want   []string
	}{
		{gemihub.Profile, tools, []string{"Keeps hives", "bees/a", "Weigh one", "hive, day", "workflows/b.yaml"}},
		{obsidian.Profile, sound, []string{"bees", "Keeps hives"}},
		{focus, header("dir: hives"), []string{"- Name: bees\n  Path: skills/hives/SKILL.md"}},
	} {
		entry := c.target.Prompt.Entry(load(t, c.target, beesFile, c.text))
		for _, want := range c.want {
			if !strings.Contains(entry, want) {
				t.Errorf("%s: %q is not in\n%s", c.target.Name, want, entry)
			}
		}
	}
}

func TestManualSkillIsListedOnlyWhereTheKeyIsUnknown(t *testing.T) {
	for target, listed := range map[*profile.Profile]bool{claudecode.Profile: false, generic: false, abhed: true, codex.Profile: true} {
		view := load(t, target, beesFile, described("Keeps hives\ndisable-model-invocation: true"))
		if got := target.Listing([]profile.View{view}); strings.Contains(got, "bees") != listed {
			t.Errorf("%s lists %q", target.Name, got)
		}
	}
}

// manyViews returns count skills whose descriptions each have 250 two-byte characters.
func manyViews(count int) []profile.View {
	views := make([]profile.View, count)
	for i := range views {
		name := fmt.Sprintf("s%03d", i)
		views[i] = profile.View{ID: name, Label: name, Summary: strings.Repeat("é", 250), Location: "/" + name}
	}
	return views
}

func crowd(target *profile.Profile, count int) (lines []string) {
	text := target.Listing(manyViews(count))
	return strings.Split(strings.TrimSpace(strings.TrimPrefix(text, target.Prompt.Heading)), "\n")
}

func TestAbhedStopsAtItsBytesAndCountsTheRest(t *testing.T) {
	// The heading has 11 bytes and an entry 514, so 15 fit in 8,192.
	if lines := crowd(abhed, 15); len(lines) != 15 {
		t.Errorf("15 skills give %d lines", len(lines))
	}
	if lines := crowd(abhed, 20); len(lines) != 16 || !strings.Contains(lines[15], "5 more") {
		t.Errorf("20 skills give %d lines, the last %q", len(lines), lines[len(lines)-1])
	}
}

func TestWhatBecomesOfAListingOverItsBudget(t *testing.T) {
	for _, c := range []struct {
		target string
		count  int
		want   map[profile.Standing]int
		length int // of the first description
	}{
		// A name takes 7 characters and a description 252 more, so 90 of 120 fit in 23,600.
		{"claude-code", 120, map[profile.Standing]int{profile.Whole: 90, profile.NameOnly: 30}, 250},
		// An entry takes 23 bytes beside its description, so 50 may each have 412, and 989 fit with none.
		{"codex", 50, map[profile.Standing]int{profile.Cut: 50}, 206},
		{"codex", 1000, map[profile.Standing]int{profile.NameOnly: 989, profile.Dropped: 11}, 0},
		// An entry takes 355 characters, so 42 fit in 15,000.
		{"copilot", 50, map[profile.Standing]int{profile.Whole: 42, profile.NameOnly: 8}, 250},
		{"openclaw", 51, map[profile.Standing]int{profile.Cut: 51}, 220},
		{"openclaw", 160, map[profile.Standing]int{profile.Cut: 150, profile.Dropped: 10}, 11},
		{"gemini-cli", 1000, map[profile.Standing]int{profile.Whole: 1000}, 250},
	} {
		offers, got := named(t, c.target).Offers(manyViews(c.count)), map[profile.Standing]int{}
		for _, offer := range offers {
			if got[offer.Standing]++; (offer.Reason == "") != (offer.Standing == profile.Whole) {
				t.Fatalf("%s: %+v", c.target, offer)
			}
		}
		if length := utf8.RuneCountInString(offers[0].Description); !maps.Equal(got, c.want) || length != c.length {
			t.Errorf("%d on %s: got %v, the first with %d characters", c.count, c.target, got, length)
		}
	}
}

func TestAnEntryHasOneSizeInAnyCheckout(t *testing.T) {
	for _, target := range All() {
		here, there := load(t, target, beesFile, sound), load(t, target, "a/much/longer/way/"+beesFile, sound)
		if size := target.EntrySize(here); size == 0 || size != target.EntrySize(there) {
			t.Errorf("%s: %d and %d", target.Name, size, target.EntrySize(there))
		}
	}
}

func TestDeliver(t *testing.T) {
	const body = "Run $SKILL_DIR/a or ${CLAUDE_SKILL_DIR}/a."
	text := strings.Replace(sound, "Smoke first.", "\n"+body, 1)
	for name, want := range map[string]string{
		"abhed":       "Skill: bees\nSkill directory: /hive\n\n" + body,
		"claude-code": "Base directory for this skill: /hive\n\nRun $SKILL_DIR/a or /hive/a.",
		"focus":       text,
		"gemihub":     text,
		"codex":       text,
		"gemini-cli":  body,
		"generic":     body,
	} {
		target := named(t, name)
		if got := target.Deliver(load(t, target, beesFile, text), "/hive"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestNoRoomForMoreThanTheCutMarkLeavesNamesOnly(t *testing.T) {
	target := &profile.Profile{
		Limits: profile.Limits{Listing: 8},
		Prompt: profile.Prompt{Entry: func(v profile.View) string { return v.Label + v.Summary }, Fit: profile.ShrinkEvenly(220, "...")},
	}
	for _, offer := range target.Offers([]profile.View{{Label: "a", Summary: "Keeps hives"}, {Label: "b", Summary: "Moves nests"}}) {
		if offer.Standing != profile.NameOnly {
			t.Errorf("got %+v", offer)
		}
	}
}
