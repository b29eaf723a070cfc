package tokens

import (
	"fmt"
	"sync"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
	"github.com/skillcheck-dev/skillcheck/tokens/internal/split"
)

// cl100kCounter hands tiktoken-go one piece at a time, and keeps back the long
// ones, on which its merge is quadratic.
type cl100kCounter struct {
	ranks   map[string]int
	encoder *tiktoken.Tiktoken
}

// loadCl100k avoids tiktoken.GetEncoding, whose loader is a global that downloads by default.
var loadCl100k = sync.OnceValue(func() cl100kCounter {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("cl100k_base.tiktoken")
	if err != nil {
		panic(fmt.Errorf("tokens: reading the embedded cl100k_base vocabulary: %w", err))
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
