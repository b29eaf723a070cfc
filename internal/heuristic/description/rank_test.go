package description

import (
	"slices"
	"testing"
)

func TestRank(t *testing.T) {
	listing := []Entry{
		{"ferry", "Finds sailings and cabins. Do not use for baking or trains."},
		{"bread", "Use when the user bakes a loaf or finds mould."},
		{"invoices", "生成增值税发票。"},
		{"reports", "Создаёт отчёты по продажам."},
		{},
	}
	ranker := NewRanker(listing)
	for request, want := range map[string][]int{
		"Find me two ferries":    {0, 1},
		"Baking with rye":        {1},
		"帮我开一张发票":                {2},
		"Нужен отчёт о продажах": {3},
		"Is it on the train?":    nil,
		"":                       nil,
	} {
		var got []int
		for _, match := range ranker.Rank(request) {
			got = append(got, match.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", request, got, want)
		}
	}
	if got := listing[0].Shared("Which Ferries have a cabin, and which trains?"); !slices.Equal(got, []string{"Ferries", "cabin"}) {
		t.Errorf("got the words %q", got)
	}
}
