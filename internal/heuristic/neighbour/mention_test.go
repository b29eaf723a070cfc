package neighbour

import "testing"

func TestMentions(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       int
	}{
		{"ferry", "Use the `ferry` skill, the ferry skill or the **boats:ferry** skill.", 3},
		{"ferry", "Call Skill(ferry), the skill `ferry` or `/ferry`.", 3},
		{"ferry", "Read ../ferry/SKILL.md and skills/ferry/references/a.md.", 2},
		{"ferry", "`ferry`スキルを使う。", 1},
		{"ferry", "Take the ferry. Run `ferry`, read ferry.md and docs/ferry, use the `car-ferry` skill.", 0},
		{"car-ferry", "See `car-ferry`, /car-ferry and $car-ferry.", 3},
		{"car-ferry", "Run boats:car-ferry, not `npm run boats:car-ferry` or `rake boats:car-ferry`.", 1},
		{"car-ferry", "A car-ferry sails from https://example.com/car-ferry to `car-ferry.md`.", 0},
	} {
		if got := Mentions(test.text, 0, test.name); len(got) != test.want {
			t.Errorf("%q has %d mentions of %s, want %d", test.text, len(got), test.name, test.want)
		}
	}
}
