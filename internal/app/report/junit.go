package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	File    string     `xml:"file,attr"`
	Line    int        `xml:"line,attr,omitempty"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

func noteOf(message, detail string) *junitNote {
	return &junitNote{Visible(message), VisibleLines(detail)}
}

// add puts a case in the suite of its file.
func (r *junitReport) add(path string, c junitCase) {
	path = Visible(path)
	if len(r.Suites) == 0 || r.Suites[len(r.Suites)-1].Name != path {
		r.Suites = append(r.Suites, &junitSuite{Name: path})
	}
	suite := r.Suites[len(r.Suites)-1]
	c.Name, c.Class, c.File = Visible(c.Name), path, path
	suite.Cases = append(suite.Cases, c)
	for _, counts := range []*junitCounts{&r.junitCounts, &suite.junitCounts} {
		switch counts.Tests++; {
		case c.Failure != nil:
			counts.Failures++
		case c.Error != nil:
			counts.Errors++
		case c.Skipped != nil:
			counts.Skipped++
		}
	}
}

// WriteJUnit writes the results as JUnit XML, with a suite for each file. It gives no times, so that equal runs give equal bytes.
func (t Tests) WriteJUnit(out io.Writer) {
	report := junitReport{Name: "skillcheck"}
	for _, file := range t.Files {
		for _, fault := range file.Faults {
			report.add(file.Path, junitCase{Name: fmt.Sprintf("line %d can be read", fault.Line), Line: fault.Line, Error: noteOf(fault.Message, "")})
		}
		for _, verdict := range file.Verdicts {
			c := junitCase{Name: verdict.Name, Line: verdict.Line}
			if !verdict.Passed() {
				c.Failure = noteOf(verdict.Differences[0].Problem, differences(verdict, Style{}))
			}
			report.add(file.Path, c)
		}
	}
	for _, r := range t.Requests.Results {
		c := junitCase{Name: source.OneLine(r.Text) + " " + expectation(r), Line: r.Line}
		switch r.Status {
		case trigger.Failed, trigger.Stale:
			c.Failure = noteOf(requestProblem(r), requestDetail(r))
		case trigger.Unasked:
			c.Skipped = noteOf("no model has been asked", "")
		}
		report.add(r.Path, c)
	}
	encoded, _ := xml.MarshalIndent(report, "", "  ") // it holds only text and numbers
	_, _ = fmt.Fprintf(out, "%s%s\n", xml.Header, encoded)
}
