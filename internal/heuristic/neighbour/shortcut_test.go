package neighbour

import (
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
)

func randomText(random *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(most + 1) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestForeignLettersNeverRuleOutANearName(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		name, skill := randomText(random, 6, "a", "b", "c", "z", "-", "1"), randomText(random, 6, "a", "b", "B", "c", "z", "-", "_", "é")
		if _, edits := suggest.Nearest(name, []string{skill}); hasForeignLetters(skill, name, edits) {
			t.Fatalf("%q is ruled out, though %d edits from %q", skill, edits, name)
		}
	}
}

func TestHeadGivesTheNameThatTheWholeFileDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	found := 0
	for range 5000 {
		text := randomText(random, 1, "\xef\xbb\xbf", "\xff\xfe") + randomText(random, 12, "\n", "\r\n", "\nname:", " ferry", "é", "\xff", "\n\x00n\x00a\x00m\x00e\x00:\x00", "\n\x00")
		fsys := fstest.MapFS{"SKILL.md": {Data: []byte(text)}}
		if got, ok := nameIn(readHead(fsys, "SKILL.md", make([]byte, 32))); ok {
			found++
			if want, _ := nameIn(readOther(fsys, "SKILL.md")); got != want {
				t.Fatalf("%q: %q, want %q", text, got, want)
			}
		}
	}
	if found < 500 {
		t.Errorf("only %d heads held a name", found)
	}
}
