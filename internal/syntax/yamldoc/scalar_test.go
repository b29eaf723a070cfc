package yamldoc

import "testing"

func TestWriting(t *testing.T) {
	for _, tt := range []struct{ text, scalar, item string }{
		{"city", "city", "city"},
		{"yes", "yes", "yes"},
		{"都市", "都市", "都市"},
		{"a.b-c", "a.b-c", "a.b-c"},
		{"a, b", "a, b", `"a, b"`},
		{"a[0]", "a[0]", `"a[0]"`},
		{"? a", `"? a"`, `"? a"`},
		{"12", `"12"`, `"12"`},
		{"1e3", `"1e3"`, `"1e3"`},
		{"Null", `"Null"`, `"Null"`},
		{"", `""`, `""`},
		{"a: b", `"a: b"`, `"a: b"`},
		{"a #b", `"a #b"`, `"a #b"`},
		{`"a" b`, `'"a" b'`, `'"a" b'`},
		{"a\nb", `"a\nb"`, `"a\nb"`},
	} {
		if scalar, list := Scalar(tt.text), FlowList([]string{tt.text, "z"}); scalar != tt.scalar || list != "["+tt.item+", z]" {
			t.Errorf("%q is written as %s and %s", tt.text, scalar, list)
		}
	}
	if got := mustParse(t, QuoteWithoutDashes("a --- b")).Root.Text; got != "a --- b" {
		t.Errorf("dashes read back as %q", got)
	}
}

func TestHashIsText(t *testing.T) {
	for _, tt := range []struct {
		before, after string
		want          bool
	}{
		{"Post to ", "general", true},
		{"Close ticket ", " 12", true},
		{"Lines that start with ", " are skipped", true},
		{"Plans trips. ", " shorten this", false},
		{"Plans trips  ", "note", false},
		{"Post to ", " TODO name it", false},
	} {
		if got := HashIsText(tt.before, tt.after); got != tt.want {
			t.Errorf("%s#%s: got %v", tt.before, tt.after, got)
		}
	}
}
