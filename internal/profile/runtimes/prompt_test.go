package runtimes

import (
	"fmt"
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
		"claude-code": "- wasps: Moves a <nest> & isn't stung\n- bees: Keeps hives\n",
		"codex":       "- wasps: Moves a <nest> & isn't stung (file: /skills/wasps/SKILL.md)\n- bees: Keeps hives (file: /skills/bees/SKILL.md)\n",
		"focus": "# Available Skills\n\n- Name: wasps\n  Description: Moves a <nest> & isn't stung\n  Path: skills/wasps/SKILL.md\n  tags: a,b\n" +
			"- Name: bees\n  Description: Keeps hives\n  Path: skills/bees/SKILL.md\n",
		"agentskills": "<available_skills>\n" +
			"<skill>\n<name>\nwasps\n</name>\n<description>\nMoves a &lt;nest&gt; &amp; isn&#x27;t stung\n</description>\n<location>\n/skills/wasps/SKILL.md\n</location>\n</skill>\n" +
			"<skill>\n<name>\nbees\n</name>\n<description>\nKeeps hives\n</description>\n<location>\n/skills/bees/SKILL.md\n</location>\n</skill>\n" +
			"</available_skills>\n",
	} {
		target := named(t, name)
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

// crowd returns the listing of count skills whose descriptions each have 250 two-byte characters.
func crowd(target *profile.Profile, count int) (text string, lines []string) {
	views := make([]profile.View, count)
	for i := range views {
		name := fmt.Sprintf("s%03d", i)
		views[i] = profile.View{ID: name, Label: name, Summary: strings.Repeat("é", 250), Location: "/" + name}
	}
	text = target.Listing(views)
	return text, strings.Split(strings.TrimSpace(strings.TrimPrefix(text, target.Prompt.Heading)), "\n")
}

func TestAbhedStopsAtItsBytesAndCountsTheRest(t *testing.T) {
	// The heading has 11 bytes and an entry 514, so 15 fit in 8,192.
	if _, lines := crowd(abhed, 15); len(lines) != 15 {
		t.Errorf("15 skills give %d lines", len(lines))
	}
	if _, lines := crowd(abhed, 20); len(lines) != 16 || !strings.Contains(lines[15], "5 more") {
		t.Errorf("20 skills give %d lines, the last %q", len(lines), lines[len(lines)-1])
	}
}

func TestClaudeCodeDropsDescriptionsAndKeepsNames(t *testing.T) {
	// A name takes 7 characters and a description 252 more, so 30 of 40 fit in 8,000.
	text, lines := crowd(claudecode.Profile, 40)
	if len(lines) != 40 || strings.Count(text, "é") != 30*250 || lines[39] != "- s039" {
		t.Errorf("got %d lines with %d descriptions", len(lines), strings.Count(text, "é")/250)
	}
}

func TestCodexShrinksEvenlyAndThenLeavesOut(t *testing.T) {
	// An entry takes 23 characters beside its description, so 40 may each have 177 and 347 fit with none.
	text, lines := crowd(codex.Profile, 40)
	if len(lines) != 40 || strings.Count(lines[0], "é") != 177 || strings.Count(lines[39], "é") != 177 || utf8.RuneCountInString(text) > 8000 {
		t.Errorf("got %d lines, the first %q", len(lines), lines[0])
	}
	if _, lines := crowd(codex.Profile, 400); len(lines) != 347 {
		t.Errorf("400 skills give %d lines", len(lines))
	}
}

func TestDeliver(t *testing.T) {
	const body = "Run $SKILL_DIR/a or ${CLAUDE_SKILL_DIR}/a."
	text := strings.Replace(sound, "Smoke first.", "\n"+body, 1)
	for name, want := range map[string]string{
		"abhed":       "Skill: bees\nSkill directory: /hive\n\n" + body,
		"claude-code": "Run $SKILL_DIR/a or /hive/a.",
		"focus":       text,
		"gemihub":     body,
		"generic":     body,
	} {
		target := named(t, name)
		if got := target.Deliver(load(t, target, beesFile, text), "/hive"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
