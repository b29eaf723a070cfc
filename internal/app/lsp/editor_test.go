package lsp

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// editor is a client on the other end of two pipes, with a repository of its own.
type editor struct {
	sender
	t        *testing.T
	root     string
	incoming chan message
	ended    chan error
	lastID   int
	versions map[string]int

	diagnostics map[string][]diagnostic // by URI
	history     []publishParams
	shown       []string
	asked       []string // the methods of the server's requests
}

// connect starts a server over files. adjust may change the server first.
func connect(t *testing.T, files map[string]string, adjust ...func(*server)) *editor {
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	e := &editor{
		sender: sender{out: editorOut}, t: t, root: filepath.Join(t.TempDir(), "my 技能 #1"),
		incoming: make(chan message, 1000), ended: make(chan error, 1), versions: map[string]int{}, diagnostics: map[string][]diagnostic{},
	}
	e.write(".git/HEAD", "")
	for name, text := range files {
		e.write(name, text)
	}
	s := newServer(serverOut, "test")
	for _, change := range adjust {
		change(s)
	}
	go func() {
		e.ended <- s.serve(t.Context(), serverIn)
		_ = serverOut.Close()
	}()
	go func() {
		defer close(e.incoming)
		for in := bufio.NewReader(editorIn); ; {
			var m message
			if body, err := readFrame(in); err != nil || json.Unmarshal(body, &m) != nil {
				return
			}
			e.incoming <- m
		}
	}()
	t.Cleanup(func() { _ = editorOut.Close() })
	return e
}

func start(t *testing.T, files map[string]string, adjust ...func(*server)) *editor {
	e := connect(t, files, adjust...)
	e.initialize(`{"workspaceEdit": {"documentChanges": true}, "didChangeWatchedFiles": {"dynamicRegistration": true}}`)
	return e
}

func (e *editor) initialize(abilities string) {
	e.await(e.ask("initialize", json.RawMessage(`{"rootUri": "`+e.uri(".")+`", "capabilities": {"workspace": `+abilities+`}}`)))
	e.notify("initialized", json.RawMessage("{}"))
}

func (e *editor) uri(name string) string { return uriOf(disk.Path(filepath.Join(e.root, name))) }

func (e *editor) write(name, text string) {
	e.t.Helper()
	name = filepath.Join(e.root, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		e.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) item(name, text string) documentItem {
	e.versions[name]++
	return documentItem{e.uri(name), e.versions[name], text}
}

func (e *editor) open(name, text string) {
	e.notify("textDocument/didOpen", encode(syncParams{TextDocument: e.item(name, text)}))
}

func (e *editor) change(name, text string) {
	e.notify("textDocument/didChange", encode(syncParams{e.item(name, ""), []contentChange{{text}}}))
}

func (e *editor) close(name string) {
	e.notify("textDocument/didClose", encode(syncParams{TextDocument: e.item(name, "")}))
}

// diskChanged waits for the run under way first, since a change on the disk does not cancel it.
func (e *editor) diskChanged() {
	e.catchUp()
	e.notify("workspace/didChangeWatchedFiles", json.RawMessage(`{"changes": []}`))
}

func (e *editor) ask(method string, params json.RawMessage) json.RawMessage {
	e.lastID++
	e.send(message{ID: encode(e.lastID), Method: method, Params: params})
	return encode(e.lastID)
}

// await takes in what the server sends, up to the response to id.
func (e *editor) await(id json.RawMessage) message {
	e.t.Helper()
	for m := range e.incoming {
		switch m.Method {
		case "textDocument/publishDiagnostics":
			params := decode[publishParams](e.t, m.Params)
			e.diagnostics[params.URI], e.history = params.Diagnostics, append(e.history, params)
		case "window/showMessage":
			e.shown = append(e.shown, decode[showMessageParams](e.t, m.Params).Message)
		case "":
			if string(m.ID) != string(id) {
				e.t.Fatalf("got the response to %s, want that to %s", m.ID, id)
			}
			return m
		default:
			e.asked = append(e.asked, m.Method)
			e.reply(m.ID, null)
		}
	}
	e.t.Fatal("the server stopped")
	return message{}
}

func decode[T any](t *testing.T, data json.RawMessage) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %q", err, data)
	}
	return value
}

func (e *editor) query(method, name string, params queryParams) json.RawMessage {
	params.TextDocument.URI = e.uri(name)
	return e.ask("textDocument/"+method, encode(params))
}

// catchUp relies on a query being answered only after the diagnostics for the present text are out.
func (e *editor) catchUp() { e.await(e.query("codeLens", "none", queryParams{})) }

func (e *editor) found(name string) []diagnostic {
	e.catchUp()
	return e.diagnostics[e.uri(name)]
}

func (e *editor) expect(name string, rules ...string) {
	e.t.Helper()
	var got []string
	for _, d := range e.found(name) {
		got = append(got, d.Code)
	}
	if !slices.Equal(got, rules) {
		e.t.Fatalf("%s has %v, want %v; messages: %q", name, got, rules, e.shown)
	}
}

func (e *editor) actions(name string, line int, only ...string) []codeAction {
	at := position{Line: line}
	return decode[[]codeAction](e.t, e.await(e.query("codeAction", name, queryParams{Range: textRange{at, at}, Context: actionContext{only}})).Result)
}

func (e *editor) onlyAction(name string, line int, kind string) codeAction {
	e.t.Helper()
	actions := e.actions(name, line, kind)
	if len(actions) != 1 {
		e.t.Fatalf("got %+v, want one action", actions)
	}
	return actions[0]
}

// cut splits text around a range, counting as an editor does.
func cut(text string, r textRange) (before, inside, after string) {
	offset := func(at position) int {
		lines := strings.SplitAfter(text, "\n")
		units := utf16.Encode([]rune(lines[at.Line]))[:at.Character]
		return len(strings.Join(lines[:at.Line], "") + string(utf16.Decode(units)))
	}
	return text[:offset(r.Start)], text[offset(r.Start):offset(r.End)], text[offset(r.End):]
}

func applied(text string, edits []textEdit) string {
	for _, edit := range slices.Backward(edits) {
		before, _, after := cut(text, edit.Range)
		text = before + edit.NewText + after
	}
	return text
}
