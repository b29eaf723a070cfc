package lsp

import (
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func TestQuickFix(t *testing.T) {
	e := start(t, map[string]string{fares: "# Fares\n"})
	e.open(trip, crlf(miscased))
	action := e.onlyAction(trip, 5, kindQuickFix)
	change := action.Edit.DocumentChanges[0]
	if got := applied(crlf(miscased), change.Edits); got != crlf(linked) || !action.IsPreferred || *change.TextDocument.Version != 1 {
		t.Errorf("%+v gives %q", action, got)
	}
	if got := e.actions(trip, 1, kindQuickFix); len(got) > 0 {
		t.Errorf("another line has %+v", got)
	}
}

func TestUnsafeFixIsLabelledAndLeftOutOfFixAll(t *testing.T) {
	e := start(t, nil)
	e.open(trip, clean+"Pay.\U000e0070\U000e0061\U000e0079\n")
	if action := e.onlyAction(trip, 6, kindQuickFix); action.IsPreferred || !strings.Contains(action.Title, "unsafe") {
		t.Errorf("got %+v", action)
	}
	if got := e.actions(trip, 6, "source"); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestFixAllReachesAClosedFile(t *testing.T) {
	stored := strings.Replace(declared, "[city]", "[]", 1) + "\n🧳 See [fares](references/Fares.md).\n"
	e := connect(t, map[string]string{trip: stored, fares: "# Fares\n"})
	e.initialize("{}")
	e.open(booking, workflow)
	e.expect(trip, "input-variables-drift", "reference-missing")
	e.open(trip, applied(stored, e.onlyAction(booking, 0, kindFixAll).Edit.Changes[e.uri(trip)]))
	e.expect(trip)
}

func TestByteOrderMarkThatTheEditorSends(t *testing.T) {
	e := start(t, map[string]string{trip: source.BOM + clean})
	e.open(trip, source.BOM+clean)
	e.change(trip, applied(source.BOM+clean, e.onlyAction(trip, 0, kindQuickFix).Edit.DocumentChanges[0].Edits))
	e.expect(trip)
}

func TestByteOrderMarkThatTheEditorHides(t *testing.T) {
	e := start(t, map[string]string{trip: source.BOM + miscased, fares: "# Fares\n"})
	e.open(trip, miscased)
	e.expect(trip, "file-encoding", "reference-missing")
	if got := e.actions(trip, 0, kindQuickFix); len(got) > 0 {
		t.Errorf("no edit can remove the mark, but got %+v", got)
	}
	for _, kind := range []string{kindQuickFix, kindFixAll} {
		if got := applied(miscased, e.onlyAction(trip, 5, kind).Edit.DocumentChanges[0].Edits); got != linked {
			t.Errorf("%s gives %q", kind, got)
		}
	}
}
