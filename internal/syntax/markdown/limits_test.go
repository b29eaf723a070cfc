package markdown

import (
	"strings"
	"testing"
)

func fill(unit string) string { return strings.Repeat(unit, 1<<20/len(unit)) }

func staircase(levels int) string {
	var text strings.Builder
	for level := range levels {
		text.WriteString(strings.Repeat("  ", level) + "- a\n")
	}
	return text.String()
}

func growingRuns() string {
	var text strings.Builder
	for length := 1; text.Len() < 1<<20; length++ {
		text.WriteString("a" + strings.Repeat("`", length))
	}
	return text.String()
}

type outsizedInput struct{ name, text, limit string }

// A quadratic parse of any of these would take minutes.
func outsizedInputs() []outsizedInput {
	const depth, blocks, lines = "levels", "blocks", "lines"
	return []outsizedInput{
		{"deepest quote", strings.Repeat(">", maxDepth) + " a", ""},
		{"quote too deep", strings.Repeat(">", maxDepth+1) + " a", depth},
		{"deepest list", staircase(maxDepth), ""},
		{"list too deep", staircase(maxDepth + 1), depth},
		{"quotes", fill(">"), depth},
		{"lists", fill("- ") + "a", depth},
		{"quotes and lists", fill("> 1. "), depth},
		{"most blocks", strings.Repeat("a\n\n", maxBlocks), ""},
		{"too many blocks", strings.Repeat("#\n", maxBlocks+1), blocks},
		{"blank lines in a deep list", staircase(maxDepth) + fill("\n"), lines},
		{"lazy lines in a deep quote", strings.Repeat(">", maxDepth) + fill("lazy\n"), ""},
		{"spaces in a deep list", staircase(maxDepth) + fill(" ") + "a", ""},
		{"tabs in a deep list", staircase(maxDepth) + fill("\t") + "a", ""},
		{"quotes in a fence", "```\n" + fill(">"), ""},
		{"rule", fill("- "), ""},
		{"one word", fill("a"), ""},
		{"spaces", "a" + fill(" ") + "a", ""},
		{"unbroken CJK", fill("旅行計画"), ""},
		{"emphasis", fill("*a_ "), ""},
		{"open links", fill("[a]("), ""},
		{"open angle brackets", fill("[a](<"), ""},
		{"open titles", fill("[a](b ("), ""},
		{"links", fill("[a](b)"), ""},
		{"nested brackets", strings.Repeat("[", 1<<19) + strings.Repeat("]", 1<<19), ""},
		{"nested images", strings.Repeat("![", 1<<17) + strings.Repeat("](a)", 1<<17), ""},
		{"definitions", fill("[a]: b\n"), ""},
		{"open comments", "a" + fill("<!--"), ""},
		{"comment block", fill("<!--\n"), ""},
		{"comment on one line", fill("<!-- "), ""},
		{"code spans", fill("`a"), ""},
		{"escaped backticks", fill("\\``"), ""},
		{"unmatched backticks", growingRuns(), ""},
		{"table", fill("| ` | [\n"), ""},
		{"long heading", fill("word\n") + "===", ""},
	}
}

func TestOutsizedInput(t *testing.T) {
	for _, test := range outsizedInputs() {
		t.Run(test.name, func(t *testing.T) {
			doc, limit := Parse(test.text, 0)
			if (limit == nil) != (test.limit == "") || limit != nil && !strings.Contains(limit.What, test.limit) {
				t.Fatalf("limit = %v, want one on %q", limit, test.limit)
			}
			checkDoc(t, test.text, 0, doc, limit)
		})
	}
}

func TestLimitNamesItsPlace(t *testing.T) {
	const before = "# Fares\n\n"
	_, limit := Parse(before+strings.Repeat(">", 2*maxDepth), 0)
	if want := len(before) + maxDepth; limit == nil || limit.Offset != want {
		t.Errorf("limit = %+v, want one at %d", limit, want)
	}
}

func BenchmarkOutsizedInput(b *testing.B) {
	for _, test := range outsizedInputs() {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Parse(test.text, 0)
			}
		})
	}
}
