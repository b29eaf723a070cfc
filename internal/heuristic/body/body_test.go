package body

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func parse(text string) *markdown.Doc {
	doc, _ := markdown.Parse(text, 0)
	return doc
}

func TestMisnumberings(t *testing.T) {
	for headings, want := range map[string]string{
		"## Step 1: A|## Step 2: B|## Step 2: Model context": "2 twice",
		"## 1. A|### 1. B|### 2. C|## 3. D":                  "",
		"## 1. A|## 3. D":                                    "",
		"## 1. A|## 2. B|## 2. C":                            "2 twice",
		"## Step 1: A|## Step 1 sub-step: B":                 "",
		"## Phase 1 — A|### Notes|## Phase 4 — B":            "no 2",
		"## ステップ1：準備|## ステップ1：実行":                            "1 twice",
		"## Step 1|**Step 2:** by hand|## Step 3":            "",
		"## Steps 1-2: A|## Step 3: B|## Step 3.5: C":        "",
		"## Step 2 (macOS): A|## Step 2 (Linux): B":          "",
		"# A|## Step 1: A|# B|## Step 1: A":                  "",
		"## Step A1: A|## Step A2: B":                        "",
		"## 🚀 Step 1: A|## ✅ Step 3: B":                      "no 2",
		"## Étape 1 : A|## Étape 1 : B":                      "1 twice",
		"## Step 4a: A|## Step 4b: B|## Step 4b: C":          "4 twice",
		"## Step 2.1: A|## Step 2.2: B|## Step 3.2: C":       "",
		"## Step 2b (macOS): A|## Step 2b (Linux): B":        "",
		"## Phases 2.5 – 2.8: A|## Phase 2.5: B":             "",
		"## Paso 2: Opción A|## Paso 2: Opción B":            "",
		"## Step 1: A|## Phase 1: B":                         "",
		"## 1. A|## 1. B|## 10. C|## 2024 plans|## 404":      "",
	} {
		text, got := strings.ReplaceAll(headings, "|", "\n\n"), ""
		for _, slip := range Misnumberings(text, parse(text).Headings) {
			got += fmt.Sprintf(map[bool]string{true: "%d twice", false: "no %d"}[slip.IsRepeat], slip.Number)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", headings, got, want)
		}
	}
}

func TestPrompts(t *testing.T) {
	long := strings.Repeat("Water the beans.\n", 200)
	for text, want := range map[string]int{
		"# Insert instructions below":                           1,
		"1. First step\n2. Second step":                         2,
		"A brief description of what this skill does.":          1,
		"Add your instructions here.\n\nTODO: write examples":   2,
		"[Step-by-step instructions go here]":                   1,
		"## Steps\n\nTODO: write them":                          1,
		"Water the beans.\nTODO: add the peas":                  0,
		"Add the seeds from the other skill.":                   0,
		"Do not guess when this skill has no answer.":           0,
		long + "[TODO: add the fares]":                          1,
		long + "Explain what this skill did.":                   0,
		"Describe the soil.\nTODO comments are fine.\nGo here.": 0,
		"```\n[TODO: x]\n```\n<!--\n[TODO: y]\n-->":             0,
		"## Report template\n\n### Summary\n\n[TODO: one line]": 0,
	} {
		if got := Prompts(text, source.Span{End: len(text)}, parse(text)); len(got) != want {
			t.Errorf("%q: %d prompts, want %d", text[max(0, len(text)-60):], len(got), want)
		}
	}
}

func TestStub(t *testing.T) {
	for text, want := range map[string]bool{
		"# Beans\n\nComing soon.":                   true,
		"## Use\r\n\r\n...\r\n## More\r\n- *TBD*":   true,
		"# {{NAME}}\n\n{{INSTRUCTIONS}}":            true,
		"（待补充）":                                     true,
		"Water the beans.\n\n## Peas\n\nTBD":        false,
		"# Beans\n\n{{input}}":                      false,
		`{{ include "shared/instructions.md" }}`:    false,
		"Replace this text with your instructions.": true,
		"Replace this with the word \"beans\".":     false,
		"# Beans\n\n---":                            false,
	} {
		if _, got := Stub(text, source.Span{End: len(text)}); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestStrayMarker(t *testing.T) {
	for text, want := range map[string]string{
		"Sow.\r\n>>>>>>> origin/main\r\nWater.":          ">>>>>>> origin/main",
		"<<<<<<< HEAD\nSow.\n=======\nWater.":            "<<<<<<< HEAD",
		"<<<<<<< HEAD\nSow.\n=======\nWater.\n>>>>>>> a": "",
		">>>>>>> 1a2b3c4 (Sow later)":                    ">>>>>>> 1a2b3c4 (Sow later)",
		"<<<<<<< SEARCH\na\n+++++++ REPLACE":             "",
		"A conflict opens with\n\n<<<<<<< HEAD":          "",
		"Look for:\n\n```\n<<<<<<< HEAD\n```":            "",
		"Look for `<<<<<<< HEAD`.\n>>>>>>> Done <<<<<<<": "",
	} {
		got := ""
		if marker, found := StrayMarker(text, 0); found {
			got = marker.Of(text)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// In these texts, a tilde stands for a fence.
func TestMispairings(t *testing.T) {
	for text, want := range map[string]string{
		"~sh|a||Then:||~sh|b|~":                "open",
		"~|# Form|~sh|a|~|~||Fill it in.|":     "nested",
		"~md|# Form|~sh|a|~|~":                 "nested",
		"~sh|cat <<'END'|~js|END|~":            "",
		"~|Form|~sh|a|~||Then:||~|b|~||Done.|": "open",
	} {
		text, got := strings.NewReplacer("~", "```", "|", "\n").Replace(text), ""
		for _, m := range Mispairings(text, parse(text).Fences) {
			got += map[bool]string{true: "nested", false: "open"}[m.Meant.End > 0]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestHoldsProse(t *testing.T) {
	for text, want := range map[string]bool{"Book the cheapest.": true, "2. Pay": true, "FROM fares": false, "for fare in fares:": false} {
		if HoldsProse(text) != want {
			t.Errorf("HoldsProse(%q) = %v", text, !want)
		}
	}
}

func TestIsTemplate(t *testing.T) {
	for dir, want := range map[string]bool{"repo/template": true, "skills/_skill-template": true, "examples/trip": true, "skills/email-templates": false, "skills/trip": false} {
		if IsTemplate(dir) != want {
			t.Errorf("IsTemplate(%q) = %v", dir, !want)
		}
	}
}

func FuzzBody(f *testing.F) {
	f.Add("```md\n```sh\na\n```\n```\n\nb\n\n- a\n  ```sh\nb\n  ```\n\n```sh\n```")
	f.Add("```sh\na\n\n```sh\nb\n```")
	f.Add("<<<<<<< HEAD\n## Step 1\n=======\n## Step 1\n>>>>>>> a\n[TODO: a]")
	f.Fuzz(func(t *testing.T, text string) {
		doc := parse(text)
		spans := Prompts(text, source.Span{End: len(text)}, doc)
		for _, m := range Mispairings(text, doc.Fences) {
			if m.Meant != (source.Span{}) { // empty for a block that was simply left open
				spans = append(spans, m.Meant)
			}
			if m.HidesText(text, doc) {
				spans = append(spans, m.Inner)
			}
		}
		for _, conflict := range Conflicts(text, 0) {
			spans = append(spans, source.Span{Start: conflict.Opening.Start, End: conflict.Closing.End})
		}
		for _, slip := range Misnumberings(text, doc.Headings) {
			spans = append(spans, source.Span{Start: slip.Previous.Start, End: slip.Heading.Start})
		}
		for _, span := range spans {
			if span.Start >= span.End || span.End > len(text) {
				t.Errorf("malformed span %v", span)
			}
		}
	})
}
