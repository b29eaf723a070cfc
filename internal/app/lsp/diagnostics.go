package lsp

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func diagnosticFor(f lint.Finding, at textRange) diagnostic {
	d := diagnostic{Range: at, Severity: levelInfo, Code: f.Rule, Source: "skillcheck", Message: report.Visible(f.Message)}
	switch f.Severity {
	case rules.Error:
		d.Severity = levelError
	case rules.Warning:
		d.Severity = levelWarning
	}
	if f.Help != "" {
		d.Message += "\nhelp: " + report.Visible(f.Help)
	}
	return d
}

// publish sends the diagnostics that differ from those that the editor has.
func (s *server) publish() {
	const method = "textDocument/publishDiagnostics"
	current := map[string]json.RawMessage{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(s.documents)), maps.Keys(s.latest.findings)) {
		id, diagnostics := s.identify(name), []diagnostic{}
		for _, f := range s.latest.findings[name] {
			diagnostics = append(diagnostics, f.diagnostic)
		}
		current[id.URI] = encode(publishParams{id.URI, id.Version, diagnostics})
	}
	// Clearing goes first, since the editor and uriOf may spell one file's URI in two ways.
	for _, uri := range slices.Sorted(maps.Keys(s.published)) {
		if current[uri] == nil {
			s.notify(method, encode(publishParams{URI: uri, Diagnostics: []diagnostic{}}))
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(current)) {
		if !bytes.Equal(current[uri], s.published[uri]) {
			s.notify(method, current[uri])
		}
	}
	s.published = current
}

// showProblems tells of each problem once, for as long as it lasts.
func (s *server) showProblems() {
	lasting := map[string]bool{}
	for _, problem := range s.latest.problems {
		if !s.shownProblems[problem] && !lasting[problem] {
			s.showError(problem)
		}
		lasting[problem] = true
	}
	s.shownProblems = lasting
}

func (s *server) showError(text string) {
	s.notify("window/showMessage", encode(showMessageParams{levelError, "skillcheck: " + report.Visible(text)}))
}
