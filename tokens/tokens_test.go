package tokens

import (
	"strings"
	"testing"
)

const sampleSkill = "# Trip planner\n\n" +
	"Ask for the city and the dates first, because fares depend on both. Don't book until they're confirmed.\n\n" +
	"| Operator | Fare |\n|----------|------|\n| Trenitalia | €49.90 |\n\n" +
	"```python\ndef cheapest_itinerary(fares: list[Fare]) -> Fare:\n    return min(fares, key=lambda f: f.priceInCents)\n```\n\n" +
	"See [refunds](references/refunds.md) for **non-refundable** tickets.\n"

func TestParseEncoding(t *testing.T) {
	for _, want := range encodings {
		if got, err := ParseEncoding(want.String()); got != want || err != nil {
			t.Errorf("ParseEncoding(%q) = %v, %v", want, got, err)
		}
	}
	if _, err := ParseEncoding("gpt2"); err == nil || !strings.Contains(err.Error(), "o200k_base or cl100k_base") {
		t.Errorf("ParseEncoding(gpt2) gave %v, want an error that names the choices", err)
	}
}

func TestCountPanicsOnUnknownEncoding(t *testing.T) {
	defer func() {
		if got, want := recover(), "tokens: unknown Encoding(7)"; got != want {
			t.Errorf("panicked with %v, want %q", got, want)
		}
	}()
	Count("text", Encoding(7))
}

// A quadratic merge would take many minutes on this.
func TestCountOnMegabyteWord(t *testing.T) {
	const length, lettersPerToken = 1 << 20, 8
	for _, encoding := range encodings {
		if got := Count(strings.Repeat("a", length), encoding); got != length/lettersPerToken {
			t.Errorf("%s: got %d tokens, want %d", encoding, got, length/lettersPerToken)
		}
	}
}

func TestCountDoesNotAllocateOnOrdinaryText(t *testing.T) {
	if allocations := testing.AllocsPerRun(10, func() { Count(sampleSkill, O200kBase) }); allocations != 0 {
		t.Errorf("got %v allocations, want none", allocations)
	}
}

func BenchmarkCount(b *testing.B) {
	inputs := []struct{ name, text string }{
		{"skill", strings.Repeat(sampleSkill, 20)},
		{"japanese", strings.Repeat("一週間の夕食の献立を考えたいときに使います。\n", 120)},
		{"one word", strings.Repeat("a", 100_000)},
	}
	for _, encoding := range encodings {
		for _, input := range inputs {
			b.Run(encoding.String()+"/"+input.name, func(b *testing.B) {
				Count("", encoding)
				b.SetBytes(int64(len(input.text)))
				for b.Loop() {
					Count(input.text, encoding)
				}
			})
		}
	}
}

func BenchmarkReference(b *testing.B) {
	encoders, err := references()
	if err != nil {
		b.Fatal(err)
	}
	text := strings.Repeat(sampleSkill, 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		encoders[O200kBase].EncodeOrdinary(text)
	}
}
