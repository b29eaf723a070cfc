package markdown

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// compareSkipping parses text with and without skipping, from a budget that is already spent so far.
func compareSkipping(t *testing.T, text string, spent budget) {
	t.Helper()
	got, gotLimit := parse(text, 0, spent)
	spent.countsEachLine = true
	want, wantLimit := parse(text, 0, spent)
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotLimit, wantLimit) {
		t.Fatalf("%q gives %+v and %v, but line by line %+v and %v", text, got, gotLimit, want, wantLimit)
	}
}

func TestSkippingChangesNothing(t *testing.T) {
	starts := []string{"", "", "", "", "- ", "- ", "  - ", "    - ", "* ", "1. ", "2. ", "10. ", "1) ", "   1. ", "  ", "   ", "    ", "\t", "-\t", "-  ", "> ", "- - ", "> - ", "-"}
	middles := []string{
		"", "a", "a", "a `b", "`c` d", "**e**", "**`f`", "**", "***", "* *", "| `g |", "[h]: i", "[j](k", "l)", "é", `"m"`, "```", "````", "```n", "o ```", "~~~",
		"# p", "# p", "#", "===", "---", "_", "<!--", "q -->", "r <!--", "1", "\r",
	}
	ends := []string{"\n", "\n", "\n", "\n", "\r\n", " \n", "\n\n", ""}
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 30_000 {
		var text strings.Builder
		start := ""
		for range 1 + random.IntN(10) {
			if random.IntN(2) == 0 {
				start = pick(starts)
			}
			text.WriteString(start + pick(middles) + pick(ends))
		}
		compareSkipping(t, text.String(), budget{blocks: maxBlocks - random.IntN(80), nestedLines: maxNestedLines - random.IntN(80)})
	}
}

func FuzzSkipping(f *testing.F) {
	f.Add("- a `b\n- c` d\n  e\n```\nf\n```\ng\nh\n===\n")
	f.Fuzz(func(t *testing.T, text string) { compareSkipping(t, text, budget{}) })
}
