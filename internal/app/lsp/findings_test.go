package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

const (
	trip     = "skills/trip/SKILL.md"
	fares    = "skills/trip/references/fares.md"
	booking  = "skills/trip/workflows/book.yaml"
	header   = "---\nname: trip\ndescription: Use when the user asks to plan a trip or book a hotel.\n---\n"
	clean    = header + "\nAsk for the dates first.\n"
	linked   = header + "\n🧳 é See [fares](references/fares.md).\n"
	miscased = header + "\n🧳 é See [fares](references/Fares.md).\n"
	declared = header + "\n```skill-capabilities\nworkflows:\n  - path: workflows/book.yaml\n    description: Book a hotel in a city\n" +
		"    inputVariables: [city]\n```\n\nRun the book workflow and list the hotels.\n"
	workflow = "nodes:\n  - id: find\n    type: command\n    prompt: \"List hotels in {{city}}\"\n    saveTo: hotels\n"
)

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestFindingsFollowUnsavedText(t *testing.T) {
	e := start(t, map[string]string{trip: clean})
	e.open(trip, clean)
	e.expect(trip)
	e.change(trip, linked)
	e.expect(trip, "reference-missing")
	e.change(trip, clean)
	e.expect(trip)
	e.change(trip, linked)
	e.expect(trip, "reference-missing")
	e.close(trip)
	e.expect(trip)
}

func TestRangesCountUTF16(t *testing.T) {
	for name, text := range map[string]string{"LF": miscased, "CRLF": crlf(miscased), "mark": source.BOM + crlf(miscased)} {
		t.Run(name, func(t *testing.T) {
			e := start(t, map[string]string{fares: "# Fares\n"})
			e.open(trip, text)
			found := e.found(trip)
			if _, marked, _ := cut(text, found[len(found)-1].Range); marked != "references/Fares.md" {
				t.Errorf("%q is marked", marked)
			}
		})
	}
}

func TestFirstLineWithByteOrderMark(t *testing.T) {
	const text = "🧳 Pay\U000e0070\U000e0061\U000e0079 now\n"
	for name, sent := range map[string]string{"hidden": text, "sent": source.BOM + text} {
		t.Run(name, func(t *testing.T) {
			e := start(t, map[string]string{trip: linked, fares: source.BOM + text})
			e.open(fares, sent)
			e.expect(fares, "hidden-text")
			if _, marked, _ := cut(sent, e.found(fares)[0].Range); marked != "\U000e0070\U000e0061\U000e0079" {
				t.Errorf("%q is marked", marked)
			}
		})
	}
}

func TestNeverSavedFiles(t *testing.T) {
	e := start(t, nil)
	e.open(trip, linked)
	e.expect(trip, "reference-missing")
	e.open(fares, "# Fares\n")
	e.expect(trip)
	e.write(trip, linked)
	e.diskChanged()
	e.expect(trip)
	e.close(fares)
	e.expect(trip, "reference-missing")
}

func TestNeighboursAreOnlyContext(t *testing.T) {
	const twin = "skills/journey/SKILL.md"
	for name, files := range map[string]map[string]string{"saved": {twin: linked, trip: ""}, "never saved": {twin: linked}} {
		t.Run(name, func(t *testing.T) {
			e := start(t, files)
			e.open(trip, clean)
			e.expect(trip, "name-collision")
			e.expect(twin)
		})
	}
}

func TestFindingsInTheSkillsOtherFiles(t *testing.T) {
	e := start(t, map[string]string{trip: declared, booking: workflow})
	e.open(booking, workflow)
	e.expect(trip)
	e.change(booking, strings.Replace(workflow, "{{city}}", "{{city}} on {{date}}", 1))
	e.expect(trip, "input-variables-drift")
	e.close(booking)
	e.expect(trip)

	e.write(booking, "nodes: [")
	e.open(trip, declared)
	e.expect(booking, "workflow-syntax")
	if err := os.Remove(filepath.Join(e.root, booking)); err != nil {
		t.Fatal(err)
	}
	e.diskChanged()
	e.expect(booking)
	e.expect(trip, "workflow-missing")
}

func TestFilesOfNoSkillAreLeftAlone(t *testing.T) {
	e := start(t, map[string]string{trip: linked, ".skillcheck.yaml": "rules: ["})
	e.open("README.md", linked)
	e.notify("textDocument/didOpen", encode(syncParams{TextDocument: documentItem{URI: "untitled:SKILL.md", Text: linked}}))
	e.expect("README.md")
	e.expect(trip)
	if len(e.shown) > 0 {
		t.Errorf("shown: %q", e.shown)
	}
}

func TestConfiguration(t *testing.T) {
	for settings, want := range map[string]int{
		"":                                    levelError,
		"rules: {reference-missing: warning}": levelWarning,
		"overrides: [{paths: [trip], rules: {reference-missing: info}}]": levelInfo,
		"exclude: [trip]": 0,
	} {
		e := start(t, map[string]string{trip: clean, ".skillcheck.yaml": "exclude: [skills]", "skills/.skillcheck.yaml": settings})
		e.open(trip, linked)
		got := 0
		for _, d := range e.found(trip) {
			got = d.Severity
		}
		if got != want || len(e.shown) > 0 {
			t.Errorf("%q: severity %d, want %d; shown: %q", settings, got, want, e.shown)
		}
	}
}

func TestASkillCannotBringItsOwnConfiguration(t *testing.T) {
	e := start(t, map[string]string{trip: clean, "skills/trip/.skillcheck.yaml": "rules: {reference-missing: off}"})
	e.open(trip, linked)
	e.expect(trip, "reference-missing")
}

func TestBadSettingsAreShownOnce(t *testing.T) {
	for settings, want := range map[string]string{"rulez: {}": " .skillcheck.yaml:1:1: ", "baseline: gone.json": "gone.json"} {
		e := start(t, map[string]string{".skillcheck.yaml": settings})
		e.open(trip, clean)
		e.open("skills/other/SKILL.md", "")
		e.expect(trip)
		e.change(trip, linked)
		e.expect(trip)
		e.write(".skillcheck.yaml", "")
		e.diskChanged()
		e.expect(trip, "reference-missing")
		if len(e.shown) != 1 || !strings.Contains(e.shown[0], want) {
			t.Errorf("%q: shown %q, want one message with %q", settings, e.shown, want)
		}
	}
}

func TestBaselineHidesOnlyWhatItAccepted(t *testing.T) {
	e := start(t, map[string]string{trip: linked, ".skillcheck.yaml": "baseline: accepted.json"})
	linter, err := lint.New(lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	root := disk.Path(e.root)
	accepted := baseline.New(root + "/accepted.json")
	for result, err := range linter.Run(t.Context(), func(yield func(lint.Input) bool) { yield(lint.Input{FS: new(disk.FS), Dir: root + "/skills/trip"}) }) {
		if err != nil {
			t.Fatal(err)
		}
		accepted.Accept(result.Findings)
	}
	e.write("accepted.json", accepted.String())

	e.open(trip, strings.Replace(linked, "🧳", "Moved.\n\n🧳", 1))
	e.expect(trip)
	e.change(trip, linked+"\nSee [visas](references/visas.md).\n")
	e.expect(trip, "reference-missing")
	if got := e.found(trip)[0].Message; !strings.Contains(got, "visas") {
		t.Errorf("got %q", got)
	}
}

func TestHover(t *testing.T) {
	e := start(t, nil)
	e.open(trip, linked)
	at := func(p position) *hover {
		return decode[*hover](t, e.await(e.query("hover", trip, queryParams{Position: p})).Result)
	}
	if got := at(position{5, 20}); got == nil || !strings.Contains(got.Contents.Value, "\n## reference-missing\n") {
		t.Errorf("on the finding: %+v", got)
	}
	if got := at(position{5, 2}); got != nil {
		t.Errorf("beside the finding: %+v", got)
	}
}

func TestHoverKeepsASkillsTextInItsFence(t *testing.T) {
	f := lint.Finding{Message: "a\n```\n![b](c)", Help: "```\r<b>"}
	got := hoverAt([]placedFinding{{Finding: f, diagnostic: diagnosticFor(f, textRange{})}}, position{}).Contents.Value
	if !strings.HasPrefix(got, "```text\n") || strings.Index(got, "\n```") != len(got)-len("\n```\n") || strings.Contains(got, "\r") {
		t.Errorf("got %q", got)
	}
}

func TestLensCountsTheUnsavedBody(t *testing.T) {
	e := start(t, map[string]string{trip: clean})
	const body = "Ask for the dates first, and then for the number of guests."
	count := tokens.Count(body, tokens.O200kBase)
	lenses := func(name string) []codeLens {
		return decode[[]codeLens](t, e.await(e.query("codeLens", name, queryParams{})).Result)
	}
	e.open(trip, header+body)
	e.open(fares, "# Fares\n")
	if got, want := lenses(trip), fmt.Sprintf("body: %d tokens,", count); len(got) != 1 || !strings.HasPrefix(got[0].Command.Title, want) {
		t.Errorf("got %+v, want %q", got, want)
	}
	if got := lenses(fares); len(got) > 0 {
		t.Errorf("a reference has %+v", got)
	}
}
