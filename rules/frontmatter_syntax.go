package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

var frontmatterSyntax = Rule{
	ID:       "frontmatter-syntax",
	Summary:  "The frontmatter is not valid YAML.",
	Severity: Error,
	FixDoc:   "Puts the value in quotes, and turns `* ` bullets into `- `.",
	Doc: "One fault loses the whole frontmatter, and no runtime says so. The usual one is a colon and a space in a description without quotes. " +
		"On a target whose own reader still gets the name and description right, this is info.",
	Engine: analysis.Rule{Check: checkHeaderSyntax, Example: analysis.Example{
		Bad: withDescription("Use when the user plans a trip: fares, seats or hotels."), Good: withDescription(`"Use when the user plans a trip: fares, seats or hotels."`),
	}},
}

func checkHeaderSyntax(p *analysis.Pass) {
	s, h := p.Skill, p.Skill.Header
	switch {
	case !h.Found():
	case h.Err != nil:
		reportInvalidHeader(p)
	case !h.Readable():
		p.Report(analysis.Diagnostic{
			Span:    h.Root().Span,
			Message: "the frontmatter reads as " + h.Root().Kind.String() + `, not as "key: value" lines, so the name and description will be lost`,
			Help:    `Write each line as "key: value", with a space after the colon.`,
		})
	case p.Target.Has.All(profile.StrictYAML):
		if spans := profile.BeyondStrictYAML(h.YAML); len(spans) > 0 {
			p.Report(analysis.Diagnostic{
				Span:    spans[0],
				Message: runtime + " will reject " + quote(spans[0].Of(s.File.Text)) + ", because it takes no [ ], { }, &anchor or !tag in the frontmatter" + repeats(len(spans)),
				Help:    `Write a list as "- item" lines, or put the value in quotes if it is text.`,
			})
		}
	}
}

func reportInvalidHeader(p *analysis.Pass) {
	s, h := p.Skill, p.Skill.Header
	if host := p.Target.Host; host != nil && host.RepairsBullets && h.YAML != nil {
		return
	}
	fault := h.Err
	if _, afterBullets := s.YAML(h.Content, true); afterBullets != nil && p.Target.Host != nil && p.Target.Host.RepairsBullets {
		fault = afterBullets
	}
	d := analysis.Diagnostic{
		Span: fault.Span, Help: fault.Advice,
		Message: "the frontmatter is not valid YAML, so its name and description can be lost: " + fault.Problem,
	}
	repaired, mended := s.Repaired()
	if mended {
		d.Fix = analysis.Now(rewrite(s.File, "Make the frontmatter valid YAML", repaired.File.Text))
	}
	if p.Target.Has.All(profile.Forgiving) && !p.View.HeaderLost && p.View.Description != "" {
		if !mended {
			d.Severity = Warning
		} else if readsAsWritten(p.View, repaired) {
			d.Severity, d.Message = Info, "the frontmatter is not valid YAML, which "+runtime+" will forgive and other runtimes will not: "+fault.Problem
			if !readsAsWritten(p.Target.Load(repaired), repaired) {
				d.Fix = nil
			}
		}
	}
	p.Report(d)
}

func readsAsWritten(view profile.View, s *skill.Skill) bool {
	both := readings(view, s)
	return both[0].agrees() && both[1].agrees()
}
