package scan

import (
	"strings"
	"testing"
)

func TestShoutsFires(t *testing.T) {
	tests := []struct {
		text, first string
		count       int
	}{
		{strings.Repeat("- You MUST ALWAYS check fares. NEVER skip it.\n", 8), "MUST", 16},
		{strings.Repeat("**DO NOT** guess. DON'T ask.\n\n", 4), "DO NOT", 8},
		{"NEVER guess, because fares change.\n\n" + strings.Repeat("CRITICAL: check the date.\n\n", 9), "CRITICAL", 9},
	}
	for _, test := range tests {
		wall, ok := Shouts(test.text, inCodeOf(test.text))
		if !ok || wall.Of(test.text) != test.first || wall.Count != test.count {
			t.Errorf("Shouts(%q) = %v, %v, want %d from %s", test.text, wall, ok, test.count, test.first)
		}
	}
}

func TestShoutsIsQuiet(t *testing.T) {
	order := "- NEVER skip the fare check.\n"
	for name, text := range map[string]string{
		"a few":            strings.Repeat(order, wallOrders-1),
		"far apart":        strings.Repeat(order+strings.Repeat("Some calm text.\n", 20), 12),
		"reasons":          strings.Repeat("- NEVER skip it, because fares change.\n", 12),
		"reasons by dash":  strings.Repeat("- NEVER skip it — fares change.\n", 12),
		"wrapped reasons":  strings.Repeat("- NEVER skip it,\n  otherwise the fare is stale.\n", 12),
		"code":             fenced(strings.Repeat(order, 12)),
		"small letters":    strings.Repeat("- You must never skip it.\n", 12),
		"other capitals":   strings.Repeat("- MUSTARD, PULL_ALWAYS, NOT NULL, CRITICAL or HIGH\n", 12),
		"specification":    "Key words are as in RFC 2119.\n" + strings.Repeat(order, 12),
		"ordinary content": ordinarySkill,
	} {
		if wall, ok := Shouts(text, inCodeOf(text)); ok {
			t.Errorf("%s: got %v", name, wall)
		}
	}
}
