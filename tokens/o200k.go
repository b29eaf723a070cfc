package tokens

import (
	_ "embed"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
	"github.com/skillcheck-dev/skillcheck/tokens/internal/split"
)

//go:generate go run generate.go

// o200kTable holds OpenAI's o200k_base vocabulary.
//
//go:embed o200k_base.bin
var o200kTable ranktable.Table

func countO200k(text string) int {
	var long longMerger
	count := 0
	for start := 0; start < len(text); {
		end := split.O200k(text, start)
		switch rest, length := text[start:], end-start; {
		case o200kTable.Rank(rest, length) != ranktable.NoRank:
			count++
		case length <= maxShortPiece:
			count += mergeShort(rest, length, o200kTable)
		default:
			count += long.merge(rest, length, o200kTable.Rank)
		}
		start = end
	}
	return count
}
