package ranktable

import (
	"strings"
	"testing"
)

func TestRankFindsOnlyTokens(t *testing.T) {
	long := strings.Repeat("x", MaxTokenLength)
	inOrder := []string{"a", "ab", "a\x00", "sixteen bytes ok", "seventeen bytes ok"[:17], long}
	ranks := map[string]int{}
	for rank, token := range inOrder {
		ranks[token] = rank
	}
	table, err := Build(ranks)
	if err != nil {
		t.Fatal(err)
	}

	if got, want := table.PairRank('a', 'b'), table.Rank("ab", 2); got != want {
		t.Errorf("PairRank(a, b) = %d, want %d", got, want)
	}
	if got := table.PairRank('b', 'a'); got != NoRank {
		t.Errorf("PairRank(b, a) = %d, but that is no token", got)
	}
	for _, following := range []string{"", "bytes that belong to later pieces"} {
		var previous uint32
		for _, token := range inOrder {
			rank := table.Rank(token+following, len(token))
			if rank == NoRank || rank <= previous {
				t.Errorf("%q before %q has rank %d, after %d", token, following, rank, previous)
			}
			previous = rank
		}
		for _, other := range []string{"b", "abc", "a\x00\x00", "seventeen bytes X", long[1:], long + "x"} {
			if rank := table.Rank(other+following, len(other)); rank != NoRank {
				t.Errorf("%q before %q has rank %d, but is no token", other, following, rank)
			}
		}
	}
}

func TestBuildRefusesBadVocabularies(t *testing.T) {
	for name, ranks := range map[string]map[string]int{
		"empty token":   {"": 0},
		"long token":    {strings.Repeat("x", MaxTokenLength+1): 0},
		"repeated rank": {"a": 0, "b": 0},
		"gap":           {"a": 0, "b": 2},
	} {
		if _, err := Build(ranks); err == nil {
			t.Errorf("%s: got no error", name)
		}
	}
}
