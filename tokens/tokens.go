// Package tokens counts the tokens in text, exactly and offline.
package tokens

import (
	"fmt"
	"sync"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

// Encoding is a tokenizer's vocabulary and splitting rules. The zero value is O200kBase.
type Encoding int

// The encodings that Count knows.
const (
	O200kBase Encoding = iota
	Cl100kBase
)

// ParseEncoding returns the encoding called name: "o200k_base" or "cl100k_base".
func ParseEncoding(name string) (Encoding, error) {
	for _, encoding := range []Encoding{O200kBase, Cl100kBase} {
		if name == encoding.String() {
			return encoding, nil
		}
	}
	return O200kBase, fmt.Errorf("unknown encoding %q: choose %s or %s", name, O200kBase, Cl100kBase)
}

// String returns the name that ParseEncoding accepts.
func (e Encoding) String() string {
	switch e {
	case O200kBase:
		return "o200k_base"
	case Cl100kBase:
		return "cl100k_base"
	}
	return fmt.Sprintf("Encoding(%d)", int(e))
}

// Count returns the number of tokens in text. It is safe for concurrent use.
func Count(text string, encoding Encoding) int {
	return len(encoders[encoding]().EncodeOrdinary(text))
}

var encoders = [...]func() *tiktoken.Tiktoken{onDemand(O200kBase), onDemand(Cl100kBase)}

var useOfflineLoader = sync.OnceFunc(func() { tiktoken.SetBpeLoader(loader.NewOfflineLoader()) })

func onDemand(encoding Encoding) func() *tiktoken.Tiktoken {
	return sync.OnceValue(func() *tiktoken.Tiktoken {
		useOfflineLoader()
		encoder, err := tiktoken.GetEncoding(encoding.String())
		if err != nil {
			panic(err)
		}
		return encoder
	})
}
