package yamldoc

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a: &a {b: [c, 'd'], e: }\nf:\n  - <<: *a # g\n  - |+\n    h\n\n", "\ufeffa: \"b\\/\\ud83c\"\r\n? c\r\n: !!str d?\r\n",
		"a: b: c\nd: 'e's'\n", "a:\n\t- b\n---\n", "a: >\n  \tb\u2028\n-\tc", "a: {{b}} c\n  d\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			written := "a: " + Scalar(text) + "\nb: " + FlowList([]string{text}) + "\n"
			if doc, err := Parse(written, whole(written)); len(written) < maxBytes &&
				(err != nil || doc.Root.Get("a").Str() != text || doc.Root.Get("b").Items[0].Str() != text) {
				t.Fatalf("%q does not read back", written)
			}
		}
		doc, err := Parse(text, whole(text))
		if err != nil {
			checkFault(t, text, err)
			return
		}
		doc.Root.Walk(func(node *Node) bool {
			if node.Start < 0 || node.End < node.Start || node.End > len(text) || node.TextEnd(text) > len(text) {
				t.Fatalf("the span %v leaves the text", node.Span)
			}
			if node.Style == Plain && node.IsScalar() && utf8.ValidString(text) && !strings.ContainsAny(node.Of(text), "\r\n") && node.Of(text) != node.Text {
				t.Fatalf("the span of %q covers %q", node.Text, node.Of(text))
			}
			return true
		})
	})
}

func checkFault(t *testing.T, text string, err *Error) {
	t.Helper()
	if err.Start < 0 || err.End < err.Start || err.End > len(text) || err.Problem == "" {
		t.Fatalf("bad fault %+v", err)
	}
	for _, raw := range []string{"yaml:", "did not find", "not allowed in this context"} {
		if strings.Contains(err.Problem, raw) && !strings.Contains(text, raw[:4]) {
			t.Fatalf("the parser's own words are shown: %s", err.Problem)
		}
	}
	if repaired, ok := Repair(text, whole(text)); ok {
		unquoted := strings.NewReplacer(`"`, "", "'", "", `\`, "")
		if _, err := Parse(repaired, whole(repaired)); err != nil || unquoted.Replace(repaired) != unquoted.Replace(text) {
			t.Fatalf("the repair %q is invalid, or changes more than quotes", repaired)
		}
	}
}
