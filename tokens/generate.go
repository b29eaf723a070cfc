//go:build ignore

// This program writes the two .bin files from the vocabularies that tiktoken-go's offline loader embeds.
package main

import (
	"log"
	"maps"
	"os"
	"slices"

	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
)

func main() {
	table, err := ranktable.Build(load("o200k_base"))
	if err != nil {
		log.Fatal(err)
	}
	save("o200k_base", []byte(table))

	ranks := load("cl100k_base")
	var list []byte
	for _, token := range slices.SortedFunc(maps.Keys(ranks), func(a, b string) int { return ranks[a] - ranks[b] }) {
		list = append(append(list, byte(len(token))), token...)
	}
	save("cl100k_base", list)
}

func load(name string) map[string]int {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe(name + ".tiktoken")
	if err != nil {
		log.Fatal(err)
	}
	return ranks
}

func save(name string, data []byte) {
	if err := os.WriteFile(name+".bin", data, 0o644); err != nil {
		log.Fatal(err)
	}
}
