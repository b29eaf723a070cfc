package report

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func TestAnnotationRanges(t *testing.T) {
	for want, end := range map[string][2]int{
		"line=2,endLine=2,col=3,endColumn=6,title": {2, 7},
		"line=2,endLine=2,col=3,endColumn=3,title": {2, 3},
		"line=2,endLine=3,title":                   {4, 1},
		"line=2,endLine=4,title":                   {4, 2},
	} {
		f := findingAt("SKILL.md")
		f.EndLine, f.EndColumn = end[0], end[1]
		if got := annotation(f); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s in it", got, want)
		}
	}
}

func TestAnnotationKeepsTextAsText(t *testing.T) {
	f := findingAt("a,line=9::b%0A\n/SKILL.md")
	f.Severity, f.Message, f.Help = rules.Info, "x\r\n::error::y %0A", "##[error]\x1b"
	want := "::notice file=a%2Cline=9%3A%3Ab%250A<U+000A>/SKILL.md,line=2,endLine=2,col=3,endColumn=6,title=body-empty::" +
		`a,line=9::b%250A<U+000A>/SKILL.md:2:3: x<U+000D><U+000A>::error::y %250A [body-empty]%0Ahelp: ##\[error]<U+001B>`
	if got := annotation(f); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSummaryKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"<img src=x> [a](b) **c** &amp; https://example.com @someone": "",
		"`a` `` | b ```": "",
		`a\|b\\|c\`:      `a\ |b\\ |c\`,
		"a\n\n# b":       "a<U+000A><U+000A># b",
	} {
		if want == "" {
			want = text
		}
		f := findingAt("SKILL.md")
		f.Message = text
		var summary jobSummary
		summary.add(resultOf(f))
		page := asGitHubShows(summary.markdown(Totals{}))
		if cell := "<td><code>" + html.EscapeString(want) + "</code></td>\n</tr>"; !strings.Contains(page, cell) {
			t.Errorf("want %s in:\n%s", cell, page)
		}
	}
}

func TestSummaryIsBoundedAndKeepsWhatMatters(t *testing.T) {
	var summary jobSummary
	var totals Totals
	for i := range 300 {
		f := findingAt(strings.Repeat("🧳", 1000))
		f.Message = strings.Repeat("`", 1000)
		result := lint.Result{Path: fmt.Sprint(i, f.Path), ListingTokens: 1, BodyTokens: i, Findings: []lint.Finding{f}}
		if i == 299 {
			result.Findings[0].Severity = rules.Error
		}
		totals.Count(result)
		summary.add(result)
	}
	text := summary.markdown(totals)
	if len(text) > 512<<10 {
		t.Errorf("the summary has %d bytes", len(text))
	}
	for _, want := range []string{"---|\n| error |", "has 200 more", "--:|\n| ` 299", "| 1 | 250 |\n| **Total of 300 skills** | **300** | **44850** |", "the 50 largest"} {
		if !strings.Contains(text, want) {
			t.Errorf("the summary lacks %q", want)
		}
	}
}
