package report

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestDiff(t *testing.T) {
	for name, test := range map[string]struct{ path, before, after, want string }{
		"CRLF and no final newline": {"a.md", "x\r\ny", "w\r\ny", "--- a/a.md\n+++ b/a.md\n@@ -1,2 +1,2 @@\n-x\r\n+w\r\n y\n\\ No newline at end of file\n"},
		"a space in the path":       {"a b", "x\n", "y\n", "--- a/a b\t\n+++ b/a b\t\n@@ -1 +1 @@\n-x\n+y\n"},
		"a line end in the path":    {"a\nb", "x\n", "y\n", "--- \"a/a\\012b\"\n+++ \"b/a\\012b\"\n@@ -1 +1 @@\n-x\n+y\n"},
	} {
		if got, exact := Diff(test.path, test.before, test.after); got != test.want || !exact {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestDiffMasksACredentialOnlyWhereItShows(t *testing.T) {
	const key = "ghp" + "_" + "Zk3Vb8Qm1Xw7Rt5Y" + "c2Ln9Hs4Jd6Gf0PaEuWi\n"
	if got, exact := Diff("a", "x\n"+key, "y\n"+key); exact || strings.Contains(got, key[10:]) {
		t.Errorf("got %q", got)
	}
	if got, exact := Diff("a", strings.Join(strings.Split(key, ""), "\x00"), key); exact || got != "" {
		t.Errorf("UTF-16 gives %q", got)
	}
	if got, exact := Diff("a", "x\n1\n2\n3\n"+key, "y\n1\n2\n3\n"+key); !exact {
		t.Errorf("a key outside the diff spoils it: %q", got)
	}
}

func TestLineEditsGiveTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(lines int) string {
		var out strings.Builder
		for range lines {
			out.WriteString([]string{"a\n", "b\n", "\n", "a\r\n", "旅\n", "\xff\n", "c"}[random.IntN(7)])
		}
		return out.String()
	}
	pairs := [][2]string{{strings.Repeat("a\r\n", mostSearched), strings.Repeat("a\n", mostSearched)}}
	for range 500 {
		pairs = append(pairs, [2]string{text(random.IntN(12)), text(random.IntN(12))})
	}
	for _, pair := range pairs {
		if got, err := udiff.Apply(pair[0], lineEdits(pair[0], pair[1])); err != nil || got != pair[1] {
			t.Fatalf("%q to %q gives %q, %v", pair[0], pair[1], got, err)
		}
	}
}
