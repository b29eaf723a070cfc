//go:build ignore

// This program writes o200k_base.bin from the vocabulary that tiktoken-go's offline loader embeds.
package main

import (
	"log"
	"os"

	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/skillcheck-dev/skillcheck/tokens/internal/ranktable"
)

func main() {
	ranks, err := loader.NewOfflineLoader().LoadTiktokenBpe("o200k_base.tiktoken")
	if err != nil {
		log.Fatal(err)
	}
	table, err := ranktable.Build(ranks)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("o200k_base.bin", []byte(table), 0o644); err != nil {
		log.Fatal(err)
	}
}
