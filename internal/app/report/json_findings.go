package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/skillcheck-dev/skillcheck/lint"
)

type jsonSkill struct {
	Path    string     `json:"path"`
	Name    string     `json:"name"`
	Targets []string   `json:"targets"`
	Tokens  jsonTokens `json:"tokens"`
}

type jsonTokens struct {
	Listing int `json:"listing"`
	Body    int `json:"body"`
}

type jsonRange struct {
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

type jsonFinding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity"`
	Message  string   `json:"message"`
	Help     string   `json:"help"`
	Targets  []string `json:"targets"`
	Skill    string   `json:"skill"`
	Path     string   `json:"path"`
	jsonRange
	Fingerprint string   `json:"fingerprint"`
	Fix         *jsonFix `json:"fix,omitempty"`
}

type jsonFix struct {
	Title string     `json:"title"`
	Safe  bool       `json:"safe"`
	Path  string     `json:"path"`
	Edits []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Start int `json:"start"`
	End   int `json:"end"`
	jsonRange
	Text string `json:"text"`
}

// jsonFindings streams the findings, and keeps the skills' short lines for the end.
type jsonFindings struct {
	out      io.Writer
	findings *jsonList[jsonFinding]
	skills   jsonList[jsonSkill]
	kept     bytes.Buffer
}

func newJSON(settings Settings) Findings {
	j := &jsonFindings{out: settings.Out, findings: openJSON[jsonFinding](settings.Out, `"findings"`)}
	j.skills.out = &j.kept
	return j
}

func (j *jsonFindings) Add(result lint.Result) {
	if result.Path != "" {
		j.skills.Add(jsonSkill{result.Path, result.Name, result.Targets, jsonTokens{result.ListingTokens, result.BodyTokens}})
	}
	addFindings(j.findings, result)
}

func addFindings(to *jsonList[jsonFinding], result lint.Result) {
	for _, f := range result.Findings {
		item := jsonFinding{f.Rule, f.Severity.String(), f.Message, f.Help, list(f.Targets), cmp.Or(result.Path, result.Dir), f.Path, jsonRange(f.Range), f.Fingerprint, nil}
		if f.Fix != nil {
			item.Fix = &jsonFix{f.Fix.Title, f.Fix.Safe, f.Fix.Path, []jsonEdit{}}
			for _, edit := range f.Fix.Edits {
				item.Fix.Edits = append(item.Fix.Edits, jsonEdit{edit.Start, edit.End, jsonRange(edit.Range), edit.Text})
			}
		}
		to.Add(item)
	}
}

func (j *jsonFindings) Close(Totals) error {
	_ = j.skills.Close() // into memory
	_, err := fmt.Fprintf(j.out, "\n], \"skills\": [%s", &j.kept)
	return err
}
