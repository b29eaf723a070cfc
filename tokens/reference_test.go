package tokens

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
)

var encodings = []Encoding{O200kBase, Cl100kBase}

// references are tiktoken-go's stock encoders, with their own patterns and merges.
var references = sync.OnceValues(func() (map[Encoding]*tiktoken.Tiktoken, error) {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoders := map[Encoding]*tiktoken.Tiktoken{}
	for _, encoding := range encodings {
		encoder, err := tiktoken.GetEncoding(encoding.String())
		if err != nil {
			return nil, err
		}
		encoders[encoding] = encoder
	}
	return encoders, nil
})

func checkAgainstReference(t *testing.T, text string) {
	t.Helper()
	encoders, err := references()
	if err != nil {
		t.Fatal(err)
	}
	for _, encoding := range encodings {
		want := len(encoders[encoding].EncodeOrdinary(text))
		if got := Count(text, encoding); got != want {
			t.Fatalf("Count(%+q, %s) = %d, but tiktoken-go counts %d", text, encoding, got, want)
		}
		if !Fits(text, encoding, want) || Fits(text, encoding, want-1) {
			t.Fatalf("Fits(%+q, %s) does not turn at %d", text, encoding, want)
		}
	}
}

// fragments hold every class of character, and every edge in the splitting patterns.
var fragments = []string{
	"a", "e", "z", "the", "ing", "skill", "A", "Z", "HTTP", "Camel", "internationalization",
	"'", "'s", "'T", "'re", "'VE", "'m", "'lL", "'d", "'r", "'l", "'ſ", "’s",
	"0", "42", "2024", "½", "٣", "Ⅷ",
	" ", " ", "  ", "\t", "\n", "\r", "\r\n", "\v", "\f", "\u0085", "\u00a0", "\u2028", "\u3000",
	".", "/", "-", "#", "`", "|", "(", "\"", "_", "\x00", "\x1c", "\x7f", "─", "→", "\u200b", "\ufeff",
	"é", "É", "ß", "ǅ", "ʰ", "\u0301", "\u20e3", "İ", "Привет", "λ", "中文", "の", "カー", "。", "한글", "हिन्दी", "ไทย", "عربي",
	"😀", "👨\u200d👩", "\ufe0f", "\ufffd", "\xff", "\xe4\xb8", "\xed\xa0\x80", "<|endoftext|>",
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(24) {
		fragment := fragments[random.IntN(len(fragments))]
		switch random.IntN(40) {
		case 0:
			text.WriteString(strings.Repeat(fragment, random.IntN(80)))
		case 1:
			text.WriteRune(random.Int32N(unicode.MaxRune))
		case 2, 3:
			text.WriteRune(random.Int32N(0x3400))
		default:
			text.WriteString(fragment)
		}
	}
	return text.String()
}

func TestCountEqualsReferenceOnRandomText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		checkAgainstReference(t, randomText(random))
	}
}

func TestCountEqualsReferenceOnUnbrokenRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, alphabet := range []string{"a", " ", "-", "\n", "ab", "etaoinshr", "-=*#", " \t", "日本語の文章です"} {
		letters := []rune(alphabet)
		for _, length := range []int{maxShortPiece - 1, maxShortPiece, maxShortPiece + 1, 129, 257, 1000} {
			run := make([]rune, length)
			for i := range run {
				run[i] = letters[random.IntN(len(letters))]
			}
			checkAgainstReference(t, string(run))
		}
	}
}

func FuzzCount(f *testing.F) {
	f.Add(sampleSkill)
	for _, fragment := range fragments {
		f.Add("It" + fragment + fragment + " x")
	}
	f.Fuzz(func(t *testing.T, text string) {
		const longestForReference = 2000 // its merge is quadratic
		checkAgainstReference(t, text[:min(len(text), longestForReference)])
	})
}

func TestTableIsCurrent(t *testing.T) {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("o200k_base.tiktoken")
	if err != nil {
		t.Fatal(err)
	}
	table, err := ranktable.Build(ranks)
	if err != nil {
		t.Fatal(err)
	}
	if table != o200kTable {
		t.Fatal("o200k_base.bin is stale: run go generate ./tokens")
	}

	inOrder := make([]string, len(ranks))
	for token, rank := range ranks {
		inOrder[rank] = token
	}
	previous := -1
	for _, token := range inOrder {
		rank := int(o200kTable.Rank(token, len(token)))
		if rank == ranktable.NoRank || rank <= previous {
			t.Fatalf("token %q has rank %d, after %d", token, rank, previous)
		}
		previous = rank
	}
}
