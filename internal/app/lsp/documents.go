package lsp

import (
	"encoding/json"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// document is a file that is open in the editor.
type document struct {
	documentItem
	// showsMark is set once the editor has sent a byte-order mark as text. Most keep it to themselves.
	showsMark bool
}

// syncDocument follows the editor as it opens, changes and closes a file.
func (s *server) syncDocument(m message) {
	var params syncParams
	if json.Unmarshal(m.Params, &params) != nil {
		return // a notification cannot be refused
	}
	item := params.TextDocument
	name, ok := pathOf(item.URI)
	if !ok {
		return
	}
	known, isOpen := s.documents[name]
	switch changes := params.ContentChanges; {
	case m.Method == "textDocument/didOpen":
		s.documents[name] = document{item, strings.HasPrefix(item.Text, source.BOM)}
	case m.Method == "textDocument/didClose":
		delete(s.documents, name)
	case isOpen && len(changes) > 0:
		item.Text = changes[len(changes)-1].Text
		s.documents[name] = document{item, known.showsMark || strings.HasPrefix(item.Text, source.BOM)}
	default:
		return
	}
	s.refuseQueries(codeContentModified, "the text has changed", func(q query) bool { return q.file == name })
	s.abandonRun()
}

// identify names a file as the editor does, which for an open one is with its own spelling of the URI.
func (s *server) identify(name string) versionedDocument {
	if open, ok := s.documents[name]; ok {
		return versionedDocument{open.URI, &open.Version}
	}
	return versionedDocument{URI: uriOf(name)}
}
