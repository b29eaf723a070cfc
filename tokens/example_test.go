package tokens_test

import (
	"fmt"
	"log"

	"github.com/skillcheck-dev/skillcheck/tokens"
)

func ExampleCount() {
	fmt.Println(tokens.Count("Use when the user asks to plan a trip.", tokens.O200kBase))
	// Output: 10
}

func ExampleParseEncoding() {
	encoding, err := tokens.ParseEncoding("cl100k_base")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tokens.Count("hello world", encoding), "tokens in", encoding)
	// Output: 2 tokens in cl100k_base
}
