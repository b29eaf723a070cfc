package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func (e *editor) expectRefusal(id json.RawMessage, code int) {
	e.t.Helper()
	if m := e.await(id); m.Error == nil || m.Error.Code != code {
		e.t.Errorf("got %s and %+v, want code %d", m.Result, m.Error, code)
	}
}

func TestLifeCycle(t *testing.T) {
	e := connect(t, nil)
	e.expectRefusal(e.ask("shutdown", nil), codeNotInitialized)
	e.initialize(`{"didChangeWatchedFiles": {"dynamicRegistration": true}}`)
	e.expectRefusal(e.ask("initialize", nil), codeInvalidRequest)
	e.expectRefusal(e.ask("textDocument/rename", nil), codeMethodNotFound)
	e.expectRefusal(e.ask("textDocument/hover", encode(1)), codeInvalidParams)
	_, _ = fmt.Fprint(e.out, "content-length: 1\r\nContent-Type: text/plain\r\n\r\n{")
	e.expectRefusal(null, codeParseError)
	if !slices.Equal(e.asked, []string{"client/registerCapability"}) {
		t.Errorf("the server asked %v", e.asked)
	}

	e.open(trip, linked)
	lens, shutdown := e.query("codeLens", trip, queryParams{}), e.ask("shutdown", nil)
	if got := e.await(lens); got.Error != nil {
		t.Errorf("a request before shutdown got %+v", got.Error)
	}
	if got := e.await(shutdown); string(got.Result) != "null" {
		t.Errorf("shutdown got %+v", got)
	}
	e.expectRefusal(e.query("hover", trip, queryParams{}), codeInvalidRequest)
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestEndsWithoutShutdown(t *testing.T) {
	for input, want := range map[string]error{
		"": ErrNoShutdown,
		"Content-Length: 17\r\n\r\n{\"method\":\"exit\"}": ErrNoShutdown,
		"Content-Length: 99999999999\r\n\r\n{}":           io.ErrUnexpectedEOF,
		"Content-Length: -1\r\n\r\n":                      errNoLength,
		"hello\n":                                         errNoLength,
	} {
		if err := Serve(t.Context(), strings.NewReader(input), io.Discard, "test"); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", input, err, want)
		}
	}
}

func TestChangeCancelsTheStaleRun(t *testing.T) {
	// The first run ends only when it is cancelled, and then still hands in its findings.
	e := start(t, nil, func(s *server) {
		s.analyse = func(ctx context.Context, documents map[string]document, roots []string, previous *analysis) *analysis {
			s.analyse = analyse
			<-ctx.Done()
			return analyse(context.WithoutCancel(ctx), documents, roots, previous)
		}
	})
	e.open(trip, linked)
	stale, withdrawn := e.query("hover", trip, queryParams{}), e.query("hover", trip, queryParams{})
	e.notify("$/cancelRequest", encode(cancelParams{withdrawn}))
	e.expectRefusal(withdrawn, codeRequestCancelled)
	e.change(trip, clean)
	e.expectRefusal(stale, codeContentModified)
	e.expect(trip)
	if len(e.history) != 1 || *e.history[0].Version != 2 {
		t.Errorf("published %+v, want version 2 alone", e.history)
	}
}

func TestURIs(t *testing.T) {
	for uri, want := range map[string]string{
		"file:///a%20b/%E6%8A%80%23/SKILL.md": "a b/技#/SKILL.md",
		"file:///a b/技/SKILL.md":              "a b/技/SKILL.md",
		"file:///c%3A/a+b/100%25":             "c:/a+b/100%",
		"file://localhost/a/../b":             "b",
	} {
		got, _ := pathOf(uri)
		if again, _ := pathOf(uriOf(got)); got != want || again != want {
			t.Errorf("%s: got %q and then %q, want %q", uri, got, again, want)
		}
	}
}

func TestDiagnosticsKeepTheEditorsSpellingOfAURI(t *testing.T) {
	e := start(t, nil)
	uri := strings.Replace(e.uri(trip), "trip", "%74rip", 1)
	e.notify("textDocument/didOpen", encode(syncParams{TextDocument: documentItem{URI: uri, Text: linked}}))
	if e.catchUp(); len(e.diagnostics) != 1 || len(e.diagnostics[uri]) != 1 {
		t.Errorf("got %+v", e.diagnostics)
	}
}
