package report

import (
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func TestVisible(t *testing.T) {
	for text, want := range map[string]string{
		"旅 👨\u200d👩\u200d👧 می\u200cخواهم": "旅 👨\u200d👩\u200d👧 می\u200cخواهم",
		"a\x1b[2Jb\r\nc\u009b":            "a<U+001B>[2Jb<U+000D><U+000A>c<U+009B>",
		"a\u202eb\U000E0041\tc":           "a<U+202E>b<U+E0041> c",
		"bad \x9b byte":                   "bad \ufffd byte",
		" ::error::x":                     ` \::error::x`,
		"see ##[error] std::move":         `see ##\[error] std::move`,
	} {
		if got := Visible(text); got != want {
			t.Errorf("Visible(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestFindingMarksItsRangeByWidth(t *testing.T) {
	finding := lint.Finding{Rule: "r", Severity: rules.Error, Message: "m", Path: "p", Range: lint.Range{Line: 10, Column: 4}, Excerpt: lint.Excerpt{Before: "旅\x07 ", Marked: "行a", After: "!"}}
	want := "p:10:4: error: m [r]\n  10 | 旅<U+0007> 行a!\n     |            ^^^\n"
	if got := Finding(finding, Style{}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := Finding(finding, Style{Colour: true}); !strings.Contains(got, "\x1b[31m^^^") {
		t.Errorf("no colour in %q", got)
	}
}

func TestJSONHoldsNothingThatIsObeyed(t *testing.T) {
	for text, want := range map[string]string{"a\u009b£": `"a\u009b£"`, "##[error]": `"##\u005berror]"`, "\x7f": `"\u007f"`} {
		var out strings.Builder
		(&jsonList[string]{out: &out}).Add(text)
		if got := strings.TrimSpace(out.String()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
