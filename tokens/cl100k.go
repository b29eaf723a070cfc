package tokens

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/pkoukk/tiktoken-go"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
	"github.com/skillcheck-dev/skillcheck/tokens/internal/split"
)

// cl100kCounter hands tiktoken-go one piece at a time, and keeps back the long
// ones, on which its merge is quadratic.
type cl100kCounter struct {
	ranks   map[string]int
	encoder *tiktoken.Tiktoken
}

// cl100kTokens holds OpenAI's cl100k_base vocabulary: each token's length in one byte and then the token, in rank order.
// tiktoken-go's own loaders either download it, or embed three more vocabularies that nothing here reads.
//
//go:embed cl100k_base.bin
var cl100kTokens string

var loadCl100k = sync.OnceValue(func() cl100kCounter {
	ranks := make(map[string]int, 1<<17)
	for rest := cl100kTokens; rest != ""; {
		end := 1 + int(rest[0])
		rank := len(ranks)
		ranks[rest[1:end]], rest = rank, rest[end:]
	}
	const wholeInputAsOnePiece = `(?s).+`
	core, err := tiktoken.NewCoreBPE(ranks, nil, wholeInputAsOnePiece)
	if err != nil {
		panic(fmt.Errorf("tokens: building the cl100k_base encoder: %w", err))
	}
	return cl100kCounter{ranks: ranks, encoder: tiktoken.NewTiktoken(core, nil, nil)}
})

func (c cl100kCounter) count(text string) int {
	var long longMerger
	count := 0
	for start := 0; start < len(text); {
		end := split.Cl100k(text, start)
		switch piece := text[start:end]; {
		case c.rank(piece, len(piece)) != ranktable.NoRank:
			count++
		case len(piece) <= maxShortPiece:
			count += len(c.encoder.EncodeOrdinary(piece))
		default:
			count += long.merge(piece, len(piece), c.rank)
		}
		start = end
	}
	return count
}

func (c cl100kCounter) rank(text string, length int) uint32 {
	if rank, found := c.ranks[text[:length]]; found {
		return uint32(rank)
	}
	return ranktable.NoRank
}
