package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// TestFile is the verdicts of one file of workflow tests.
type TestFile struct {
	Path     string
	Verdicts []flowtest.Verdict
	// Faults say why the file could not be used.
	Faults []flowtest.Fault
}

// Tests is one run of the test command.
type Tests struct {
	Files    []TestFile
	Requests trigger.Outcome
}

// Counts returns how many workflow tests passed and failed.
func (t Tests) Counts() (passed, failed int) {
	for _, file := range t.Files {
		for _, verdict := range file.Verdicts {
			if verdict.Passed() {
				passed++
			} else {
				failed++
			}
		}
	}
	return passed, failed
}

// WriteJSON writes the results as one document.
func (t Tests) WriteJSON(out io.Writer) {
	type test struct {
		Path     string   `json:"path"`
		Line     int      `json:"line"`
		Name     string   `json:"name"`
		Status   string   `json:"status"`
		Failures []string `json:"failures"`
	}
	var tests []test
	for _, file := range t.Files {
		for _, verdict := range file.Verdicts {
			status := "failed"
			if verdict.Passed() {
				status = "passed"
			}
			tests = append(tests, test{file.Path, verdict.Line, verdict.Name, status, differenceLines(verdict)})
		}
	}
	_, _ = fmt.Fprintf(out, `{"version": %d`, jsonVersion)
	writeItems(out, "tests", tests)
	writeItems(out, "requests", jsonRequests(t.Requests))
	_, _ = io.WriteString(out, "}\n")
}

func differenceLines(verdict flowtest.Verdict) []string {
	lines := []string{}
	for _, difference := range verdict.Differences {
		lines = append(lines, differenceLine(difference))
	}
	return lines
}

func differenceLine(d flowtest.Difference) string {
	if d.Want == d.Got {
		return d.Problem
	}
	return fmt.Sprintf("%s: it is %s, and should be %s", d.Problem, js.JSON(js.String(mask(d.Got))), js.JSON(js.String(mask(d.Want))))
}

// Text shows each failed test with its differences, and then the counts.
func (t Tests) Text(style Style) string {
	var out strings.Builder
	unread := 0
	for _, file := range t.Files {
		unread += min(1, len(file.Faults))
		out.WriteString(file.failures(style))
	}
	passed, failed := t.Counts()
	if failed > 0 {
		out.WriteString("To see a test's steps: skillcheck run WORKFLOW-FILE --test NAME\n")
	}
	switch {
	case unread > 0:
		fmt.Fprintf(&out, "Ran %s: %d passed, %d failed. %s could not be read.\n", Plural(passed+failed, "workflow test"), passed, failed, Plural(unread, "file"))
	case passed+failed > 0:
		fmt.Fprintf(&out, "Ran %s: %d passed, %d failed.\n", Plural(passed+failed, "workflow test"), passed, failed)
	case len(t.Requests.Results) == 0:
		out.WriteString("No tests found. skillcheck run WORKFLOW --save NAME writes a first one.\n")
	}
	return out.String() + requestsText(t.Requests, style)
}

func (f TestFile) failures(style Style) string {
	var out strings.Builder
	for _, verdict := range f.Verdicts {
		if !verdict.Passed() {
			fmt.Fprintf(&out, "%s %s %s\n%s\n", style.paint(fmt.Sprintf("%s:%d:", Visible(f.Path), verdict.Line), color.Bold),
				style.paint("failed:", color.Bold, color.FgRed), Visible(verdict.Name), differences(verdict, style))
		}
	}
	return out.String()
}

func differences(verdict flowtest.Verdict, style Style) string {
	var out strings.Builder
	for _, d := range verdict.Differences {
		if d.Line != verdict.Line {
			d.Problem = fmt.Sprintf("line %d: %s", d.Line, d.Problem)
		}
		fmt.Fprintf(&out, "  - %s\n", Visible(d.Problem))
		if d.Want != d.Got {
			out.WriteString(textDifference(mask(d.Want), mask(d.Got), style))
		}
		if d.Help != "" {
			fmt.Fprintf(&out, "    %s %s\n", style.paint("help:", color.Bold), Visible(d.Help))
		}
	}
	return out.String()
}

// textDifference is a diff of the lines. It quotes both texts where they are one line, or where a diff would hide what differs.
func textDifference(want, got string, style Style) string {
	if !strings.Contains(want+got, "\n") || strings.Join(strings.Fields(want), " ") == strings.Join(strings.Fields(got), " ") {
		return fmt.Sprintf("    expected: %s\n    got:      %s\n", Visible(js.JSON(js.String(want))), Visible(js.JSON(js.String(got))))
	}
	want, got = want+"\n", got+"\n"
	diff, _ := udiff.ToUnified("expected", "got", want, lineEdits(want, got), contextLines) // the edits are made to fit
	var out strings.Builder
	for line := range strings.Lines(DiffForScreen(diff, style)) {
		out.WriteString("    " + line)
	}
	return out.String()
}
