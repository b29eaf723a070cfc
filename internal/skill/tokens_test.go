package skill

import (
	"cmp"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

func TestBodyFitsAgreesWithTheCount(t *testing.T) {
	pieces := []string{"\n", "\n", "\r\n", " ", "\t", "/", "#", "- ", ".", "'s", "Fares", "42", "旅", "\u00a0", "```"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var body strings.Builder
		for range random.IntN(60) {
			body.WriteString(pieces[random.IntN(len(pieces))])
		}
		s := new(Skill)
		s.parse(&source.File{Text: "---\nname: a\n---\n" + body.String()})
		want, limit := tokens.Count(s.BodyText(), tokens.O200kBase), random.IntN(50)
		if fits := s.BodyFits(limit); fits != (want <= limit) || s.BodyTokens() != want {
			t.Fatalf("%q fits %d: %t, with %d tokens; it has %d", &body, limit, fits, s.BodyTokens(), want)
		}
	}
}

func TestANeighbourIsReadOnlyAsFarAsItsListingNeeds(t *testing.T) {
	const header, line = "---\ndescription: Keeps hives\n---\n", "Smoke the hive first.\n"
	long := strings.Repeat(line, 200)
	for name, test := range map[string]struct {
		text, beside string
		whole        bool
	}{
		"a long body":      {text: header + long},
		"CRLF":             {text: strings.ReplaceAll(header+long, "\n", "\r\n")},
		"a short one":      {text: header + "No line end", whole: true},
		"a long header":    {text: "---\n" + strings.ReplaceAll(long, "Smoke", "#") + header[4:] + line, whole: true},
		"blank lines":      {text: header + strings.Repeat("\n", 4000) + line, whole: true},
		"a block":          {text: header + "```skill-capabilities\n" + long, whole: true},
		"workflows beside": {text: header + long, beside: "workflows/a.yaml", whole: true},
	} {
		files := fstest.MapFS{"a/SKILL.md": {Data: []byte(test.text)}, "a/" + cmp.Or(test.beside, "notes.md"): {}}
		s, err := OpenTop(bundle.Location{FS: files, Dir: "a"})
		if err != nil {
			t.Fatal(err)
		}
		if field, _ := s.Field("description"); field.Text != "Keeps hives" || (s.File.Text == test.text) != test.whole {
			t.Errorf("%s: read %d of %d bytes, and the description %q", name, len(s.File.Text), len(test.text), field.Text)
		}
	}
}
