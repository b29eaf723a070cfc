package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
)

// query is a request about one file. It waits until the file's present text has been checked.
type query struct {
	queryParams
	id     json.RawMessage
	method string
	file   string
}

func (s *server) takeQuery(ctx context.Context, m message) {
	q := query{id: m.ID, method: m.Method}
	if err := json.Unmarshal(m.Params, &q.queryParams); err != nil {
		s.refuse(m.ID, codeInvalidParams, err.Error())
		return
	}
	q.file, _ = pathOf(q.TextDocument.URI) // with no path it has no findings
	s.queries = append(s.queries, q)
	if s.running == nil {
		s.answerQueries(ctx)
	}
}

func (s *server) answerQueries(ctx context.Context) {
	for _, q := range s.queries {
		var result json.RawMessage
		if err := ordered.Guard(q.file, func() error { result = s.answer(ctx, q); return nil }); err != nil {
			s.refuse(q.id, codeInternalError, report.Visible(err.Error()))
		} else {
			s.reply(q.id, result)
		}
	}
	s.queries = nil
}

func (s *server) answer(ctx context.Context, q query) json.RawMessage {
	switch q.method {
	case "textDocument/hover":
		return encode(hoverAt(s.latest.findings[q.file], q.Position))
	case "textDocument/codeLens":
		return encode(lensesFor(s.latest.owners[q.file], q.file))
	default:
		return encode(s.actionsFor(ctx, q))
	}
}

func (s *server) cancelQuery(m message) {
	var params cancelParams
	if json.Unmarshal(m.Params, &params) == nil {
		s.refuseQueries(codeRequestCancelled, "cancelled", func(q query) bool { return bytes.Equal(q.id, params.ID) })
	}
}

func (s *server) refuseQueries(code int, reason string, chosen func(query) bool) {
	for _, q := range s.queries {
		if chosen(q) {
			s.refuse(q.id, code, reason)
		}
	}
	s.queries = slices.DeleteFunc(s.queries, chosen)
}
