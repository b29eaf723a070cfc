package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
)

// reports makes the check of a rule that reports the loader's problems with one cause.
// complete, which may be nil, adds what only the rule knows, such as a fix. It returns false to leave the problem to another rule.
func reports(cause profile.Cause, complete func(*analysis.Pass, profile.Problem, *analysis.Diagnostic) bool) func(*analysis.Pass) {
	return func(p *analysis.Pass) {
		for _, problem := range p.View.Problems {
			if problem.Cause != cause {
				continue
			}
			if d := asDiagnostic(p, problem); complete == nil || complete(p, problem, &d) {
				p.Report(d)
			}
		}
	}
}

func asDiagnostic(p *analysis.Pass, problem profile.Problem) analysis.Diagnostic {
	if problem.IsNewKind {
		problem.Edition = analysis.NextEdition
	}
	return analysis.Diagnostic{
		Span: problem.Span, Message: problem.Message, Help: problem.Help, Severity: problem.Effect.Severity(),
		Kind: problem.Kind, Subject: problem.Subject, Size: problem.Size, Edition: problem.Edition, Revision: problem.Revision,
		AdviceFrom: problem.AdviceFrom, SilentFrom: problem.SilentFrom, Excuse: problem.Excuse,
		NewlyCaught: runtimes.FirstReleaseMissed(p.Skill, p.Target, problem),
	}
}
