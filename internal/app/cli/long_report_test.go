package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// linted is a folder in which lint can be run again and again.
type linted struct{ t *testing.T }

func inNewFolder(t *testing.T) linted {
	t.Chdir(t.TempDir())
	return linted{t}
}

func (l linted) write(name, text string) {
	l.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		l.t.Fatal(err)
	}
}

func (l linted) writeSkill(name, body string) {
	l.t.Helper()
	l.write("skills/"+name+"/SKILL.md", "---\ndescription: Use when the user asks to plan a trip or book a hotel.\n---\n\n"+body)
}

// expect runs lint, and returns its output after checking the exit code and some words in it.
func (l linted) expect(code int, flags string, words ...string) string {
	l.t.Helper()
	var out strings.Builder
	got := Run(l.t.Context(), append([]string{"lint"}, strings.Fields(flags)...), nil, &out, &out)
	if got != code || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(out.String(), word) }) {
		l.t.Errorf("lint %s exits %d, want %d and %q:\n%s", flags, got, code, words, &out)
	}
	return out.String()
}

func deadLinks(from, to int) string {
	var body strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&body, "[a](gone%d.md)\n", i)
	}
	return body.String()
}

func TestOnlyTheDisplayStopsAtFiftyFindings(t *testing.T) {
	l := inNewFolder(t)
	l.writeSkill("trip", deadLinks(0, 60))
	if out := l.expect(1, "--format short", "(10 more like it", " 60 errors"); strings.Count(out, "[reference-missing]") != 50 {
		t.Errorf("want 50 findings in\n%s", out)
	}
	l.expect(0, "--write-baseline b.json", "Accepted 60")
	l.writeSkill("trip", deadLinks(3, 60))
	l.expect(0, "--baseline b.json")
	l.writeSkill("trip", deadLinks(3, 61))
	l.expect(1, "--baseline b.json", "gone60.md", " 1 error")
}

func TestOneFaultInManySkillsIsShownTenTimes(t *testing.T) {
	l := inNewFolder(t)
	for i := range 25 {
		l.writeSkill(fmt.Sprint("trip", i), deadLinks(0, 1))
	}
	const only, row = "--only reference-missing ", "25  error    reference-missing  in 25 skills\n"
	if out := l.expect(1, only, "In 15 more skills: error: ", row, " 25 errors"); strings.Count(out, "SKILL.md:5:") != 10 {
		t.Errorf("want 10 findings in\n%s", out)
	}
	if out := l.expect(1, only+"--format short"); strings.Count(out, "\n") != 26 {
		t.Errorf("want a line for each finding and the summary:\n%s", out)
	}
	if out := l.expect(1, only+"--statistics", row); strings.Count(out, "\n") != 2 {
		t.Errorf("want one row and the summary:\n%s", out)
	}
	l.expect(2, "--statistics --format json", "no other format")
}

func TestABodyIsHeldToTheLimitThatItIsOver(t *testing.T) {
	l := inNewFolder(t)
	const limit = "--only body-too-long --max-body-lines 3 "
	l.writeSkill("trip", strings.Repeat("Ask.\n", 5))
	l.expect(0, limit+"--write-baseline b.json")
	l.writeSkill("trip", strings.Repeat("Ask for the dates.\n", 5))
	l.expect(0, limit+"--baseline b.json")
	l.expect(1, limit+"--baseline b.json --max-body-tokens 12", "tokens since the baseline")
	l.writeSkill("trip", strings.Repeat("Go\n", 6))
	l.expect(1, limit+"--baseline b.json", "from 5 to 6 lines")
}

func TestOnlyABaselineIsReadOrReplaced(t *testing.T) {
	l := inNewFolder(t)
	l.writeSkill("trip", "Ask.\n")
	for _, other := range []string{`{"version": 1, "skills": {}}`, `{"version": 1, "findings": [{"rule": "secret"}]}`, `[]`, `{"findings": []}`} {
		l.write("other.json", other)
		l.expect(2, "--write-baseline other.json", "other.json")
		if now, _ := os.ReadFile("other.json"); string(now) != other {
			t.Errorf("%s became %s", other, now)
		}
	}
}

func TestALongPathStaysAcceptedWhenTheOneBeforeItIsMended(t *testing.T) {
	l, long := inNewFolder(t), "[b](/Users/ada/"+strings.Repeat("fares/", 40)+"oslo.md)\n"
	l.writeSkill("trip", "[a](/Users/ada/hotels.md)\n"+long)
	l.expect(0, "--write-baseline accepted.json")
	l.writeSkill("trip", long)
	if out := l.expect(0, "--baseline accepted.json"); strings.Contains(out, "[reference-outside]") {
		t.Errorf("the path is new again:\n%s", out)
	}
}
