package review

import (
	"testing"

	"github.com/skillcheck-dev/skillcheck/lint"
)

func TestAnOverlapIsNewOnlyIfOneOfTheTwoWasEdited(t *testing.T) {
	in := func(dir string) *item {
		it := new(item)
		it.Dir = dir
		return it
	}
	ferry, boats, bread := &pair{before: in("s/ferry"), after: in("s/ferry")}, &pair{before: in("s/boats"), after: in("s/boats")}, &pair{after: in("s/bread")}
	c := &comparison{pairs: []*pair{ferry, boats, bread}}
	for rival, want := range map[string]int{"boats": 0, "bread": 1} {
		overlap := lint.Finding{Rule: "description-overlap", Path: "s/ferry/SKILL.md", Scope: "s/ferry", Message: `it is much like "` + rival + `"`}
		if _, fresh := c.matchListed(nil, []pairFinding{{Finding: overlap, pair: ferry}}); len(fresh) != want {
			t.Errorf("an overlap with %s gives %d new findings, want %d", rival, len(fresh), want)
		}
	}
}
