package report

import (
	"fmt"
	"strings"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// githubFindings writes each finding as a workflow command, which a runner of GitHub Actions turns into an annotation.
type githubFindings struct {
	Settings
	summary *jobSummary // nil if the runner asks for none
}

func newGitHub(settings Settings) Findings {
	g := githubFindings{Settings: settings}
	if file := settings.Getenv(stepSummary); file != "" {
		g.summary = &jobSummary{file: file}
	}
	return g
}

func (g githubFindings) Add(result lint.Result) {
	for _, finding := range result.Findings {
		_, _ = fmt.Fprintln(g.Out, annotation(finding))
	}
	if g.summary != nil {
		g.summary.add(result)
	}
}

func (g githubFindings) Close(totals Totals) error {
	if _, err := fmt.Fprintln(g.Out, totals); err != nil || g.summary == nil {
		return err
	}
	return appendSummary(g.summary.file, g.summary.markdown(totals))
}

func annotation(f lint.Finding) string {
	command := f.Severity.String()
	if f.Severity == rules.Info {
		command = "notice"
	}
	// The ends are inclusive here, and columns are allowed only within one line.
	var span string
	switch {
	case f.EndLine == f.Line:
		span = fmt.Sprintf("endLine=%d,col=%d,endColumn=%d", f.Line, f.Column, max(f.Column, f.EndColumn-1))
	case f.EndColumn == 1:
		span = fmt.Sprintf("endLine=%d", f.EndLine-1)
	default:
		span = fmt.Sprintf("endLine=%d", f.EndLine)
	}
	// The job's log shows the message alone, so it repeats the place and the rule.
	message := fmt.Sprintf("%s:%d:%d: %s [%s]", Visible(f.Path), f.Line, f.Column, Visible(f.Message), f.Rule)
	if f.Help != "" {
		message += "\nhelp: " + Visible(f.Help)
	}
	if f.Fix != nil {
		message += "\n" + fixLabel(f.Fix) + " " + Visible(f.Fix.Title)
	}
	return fmt.Sprintf("::%s file=%s,line=%d,%s,title=%s::%s", command, commandProperty(Visible(f.Path)), f.Line, span, f.Rule, commandData(message))
}

// commandData escapes a command's message. Visible has already spelt out any carriage return.
func commandData(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "%", "%25"), "\n", "%0A")
}

func commandProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(commandData(text), ":", "%3A"), ",", "%2C")
}
