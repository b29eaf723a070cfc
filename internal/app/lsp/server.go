// Package lsp is the language server. It lays the editor's open files over the disk and asks the linter, so it holds no rule logic.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// ErrNoShutdown means that the editor left without asking for a shutdown, for which the protocol wants exit code 1.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type phase int

const (
	starting phase = iota
	serving
	shutDown
)

// server belongs to the goroutine in serve. Paths are those of a disk.FS.
type server struct {
	sender
	version string
	analyse func(ctx context.Context, documents map[string]document, roots []string, previous *analysis) *analysis

	phase     phase
	client    clientAbilities
	roots     []string
	documents map[string]document

	running  *run
	outdated bool // something has changed since the last run started
	// diskChanged means that the next run can keep nothing of the latest.
	diskChanged bool
	latest      *analysis
	queries     []query

	published      map[string]json.RawMessage // by URI
	shownProblems  map[string]bool
	shownFixFaults map[string]bool
}

// Serve talks to an editor until it sends exit or closes in.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	return newServer(out, version).serve(ctx, in)
}

func newServer(out io.Writer, version string) *server {
	return &server{
		sender: sender{out: out}, version: version, analyse: analyse,
		documents: map[string]document{}, latest: new(analysis), shownFixFaults: map[string]bool{},
	}
}

type frame struct {
	body []byte
	err  error
}

func readFrames(ctx context.Context, in *bufio.Reader, frames chan<- frame) {
	for {
		body, err := readFrame(in)
		select {
		case frames <- frame{body, err}:
		case <-ctx.Done():
			return
		}
		if err != nil {
			return
		}
	}
}

func (s *server) serve(ctx context.Context, in io.Reader) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	frames := make(chan frame)
	go readFrames(ctx, bufio.NewReader(in), frames)
	for s.err == nil {
		s.startRun(ctx)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case result := <-s.runResult():
			s.finishRun(ctx, result)
		case next := <-frames:
			if next.err != nil && !errors.Is(next.err, io.EOF) {
				return fmt.Errorf("cannot read from the editor: %w", next.err)
			}
			if next.err != nil || !s.receive(ctx, next.body) {
				return s.exit()
			}
		}
	}
	return fmt.Errorf("cannot write to the editor: %w", s.err)
}

func (s *server) exit() error {
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// receive handles one message, and reports whether to go on.
func (s *server) receive(ctx context.Context, body []byte) bool {
	var m message
	switch err := json.Unmarshal(body, &m); {
	case err != nil:
		s.refuse(null, codeParseError, err.Error())
	case m.Method == "exit":
		return false
	case m.Method == "": // the answer to our one request, on which nothing depends
	case m.ID != nil:
		s.request(ctx, m)
	case s.phase == serving:
		s.notification(m)
	}
	return true
}

func (s *server) request(ctx context.Context, m message) {
	switch {
	case s.phase == starting && m.Method == "initialize":
		s.initialize(m)
	case s.phase == starting:
		s.refuse(m.ID, codeNotInitialized, "initialize must come first")
	case s.phase == shutDown:
		s.refuse(m.ID, codeInvalidRequest, "the server has shut down")
	case m.Method == "initialize":
		s.refuse(m.ID, codeInvalidRequest, "the server is already initialized")
	case m.Method == "shutdown":
		s.settle(ctx)
		s.phase = shutDown
		s.reply(m.ID, null)
	case m.Method == "textDocument/hover", m.Method == "textDocument/codeLens", m.Method == "textDocument/codeAction":
		s.takeQuery(ctx, m)
	default:
		s.refuse(m.ID, codeMethodNotFound, "skillcheck has no method "+m.Method)
	}
}

func (s *server) notification(m message) {
	switch m.Method {
	case "initialized":
		if s.client.DidChangeWatchedFiles.DynamicRegistration {
			s.send(message{ID: encode("watch"), Method: "client/registerCapability", Params: json.RawMessage(watchEverything)})
		}
	case "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose":
		s.syncDocument(m)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		s.outdated, s.diskChanged = true, true // the run under way goes on, or a busy build could keep every run from ending
	case "$/cancelRequest":
		s.cancelQuery(m)
	}
}

func (s *server) initialize(m message) {
	var params initializeParams
	if err := json.Unmarshal(m.Params, &params); err != nil {
		s.refuse(m.ID, codeInvalidParams, err.Error())
		return
	}
	for _, folder := range append(params.WorkspaceFolders, workspaceFolder{params.RootURI}) {
		if root, ok := pathOf(folder.URI); ok {
			s.roots = append(s.roots, root)
		}
	}
	s.phase, s.client = serving, params.Capabilities.Workspace
	s.reply(m.ID, encode(initializeResult{json.RawMessage(capabilities), serverInfo{"skillcheck", s.version}}))
}
