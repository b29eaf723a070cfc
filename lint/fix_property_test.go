package lint_test

import (
	"flag"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/skillcheck-dev/skillcheck/lint"
)

// The description is typed without quotes, so the words that were drawn are what its author meant.
// The result is read by yaml.v3 itself, which shares no code with the fixes or their proof.
func TestSafeFixesKeepWhatWasTyped(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "600", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	linter, err := lint.New(lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	spaces := rapid.SampledFrom([]string{" ", " ", " ", "\u00a0", "\u3000", "\u2009", "\u202f", " \u00a0"})
	words := rapid.SampledFrom([]string{
		"plan", "旅行", "поездка", "رحلة", "यात्रा", "e\u0301", "🚆", "it's", `"fast"`, "'slow'", "“curly”", `C:\new`, "[a]", "{b}", "50%", "a,b", "*", "&c",
	})
	phrase := func(rt *rapid.T) (text string) {
		for range rapid.IntRange(0, 3).Draw(rt, "words") {
			text += spaces.Draw(rt, "space") + words.Draw(rt, "word")
		}
		return text
	}
	cases, fixed := 0, 0
	rapid.Check(t, func(rt *rapid.T) {
		edge := rapid.SampledFrom([]string{"", "\u00a0", "\u3000", "\u2009\u00a0"})
		meant := "Use" + phrase(rt) + rapid.SampledFrom([]string{" for: trips", " in #travel"}).Draw(rt, "fault") + phrase(rt) + " now."
		above := rapid.SampledFrom([]string{"", "\ufeff", "\n"}).Draw(rt, "start")
		const keys, body = "name: trip  # short\nmetadata:\n  by: \"Zo\\u00eb\"\n# last\n", "\n\nAsk\u00a0first.  \n\n* 旅\n"
		text := above + "---\ndescription: " + edge.Draw(rt, "before") + meant + edge.Draw(rt, "after") + "\n" + keys + "---" + body
		newline := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(rt, "line end")
		fsys := fstest.MapFS{"trip/SKILL.md": {Data: []byte(strings.ReplaceAll(text, "\n", newline))}}
		changes, err := linter.Fix(t.Context(), lint.Input{FS: fsys, Dir: "trip"}, lint.FixOptions{})
		if cases++; err != nil {
			rt.Fatal(err)
		}
		if len(changes) == 0 {
			return
		}
		after := changes[0].After
		if newline == "\r\n" && strings.Count(after, "\n") != strings.Count(after, "\r\n") {
			rt.Fatalf("the line ends are mixed in %q", after)
		}
		header, rest, _ := strings.Cut(strings.TrimLeft(strings.ReplaceAll(after, "\r\n", "\n"), "\ufeff\n"), "\n---")
		if rest != body || !strings.Contains(header+"\n", keys) {
			rt.Fatalf("the other keys or the body have changed in %q", after)
		}
		if strings.Contains(text, header[len("---\n"):]) {
			return // only the start of the file or its line ends were mended
		}
		var read struct{ Description string }
		if err := yaml.Unmarshal([]byte(header), &read); err != nil || strings.TrimSpace(read.Description) != meant {
			rt.Fatalf("%q reads as %q, %v; want %q", header, read.Description, err, meant)
		}
		fixed++
	})
	if fixed < cases/2 {
		t.Errorf("only %d of %d descriptions were mended, which is too few to show anything", fixed, cases)
	}
}
