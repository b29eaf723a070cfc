package rules

import (
	"errors"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var inputLimit = Rule{
	ID:       "input-limit",
	Summary:  "A file is too big or too deeply nested to check.",
	Severity: Error,
	Doc:      "The file is past one of skillcheck's limits, which are set well above real use, and was not checked. For a reference this is info.",
	Engine: analysis.Rule{AnyState: true, Check: checkLimits, Example: analysis.Example{
		Bad: withBody(strings.Repeat(">", 60) + " " + exampleBody), Good: withBody("> " + exampleBody),
	}},
}

func checkLimits(p *analysis.Pass) {
	s := p.Skill
	report := func(file *source.File, limit *source.Limit, level Severity) {
		if limit != nil {
			p.Report(analysis.Diagnostic{
				File: file, Span: source.At(limit.Offset), Severity: level, Subject: limit.What,
				Message: "this file was not checked in full, because it has " + limit.What,
				Help:    "Make it smaller or flatter. A model cannot make use of so much either.",
			})
		}
	}
	if s.State != skill.Parsed {
		report(s.File, s.Limit, Error)
		return
	}
	report(s.File, s.MarkdownLimit(), Error)
	unread := func(names []string, level Severity) {
		for _, name := range names {
			_, err := s.Folder.Read(name)
			limit, _ := errors.AsType[*source.Limit](err)
			report(&source.File{Path: name}, limit, level)
		}
	}
	unread(s.Documents(), Info)
	if p.Target.Host == nil {
		return
	}
	if block := s.Capabilities().Block; block != nil {
		if _, err := s.YAML(block.Content, false); err != nil {
			report(s.File, err.Limit, Error)
		}
	}
	unread(p.Target.Host.Usage(s).Files, Error)
	for _, use := range p.Workflows() {
		report(use.File, use.Limit, Error)
	}
}
