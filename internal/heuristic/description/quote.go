package description

import (
	"slices"
	"strings"
)

// A message has room for this many quotations, of this many characters.
const (
	mostQuotes   = 6
	longestQuote = 60
)

// quotePadding returns the runs of filler as written.
func (p *passage) quotePadding() []string {
	var quotes []string
	for i := 0; i < len(p.tokens) && len(quotes) < mostQuotes; i++ {
		if p.tokens[i].class != filler {
			continue
		}
		start := p.tokens[i].offset
		for p.tokens[i+1].class == filler && strings.Trim(p.text[p.tokens[i].end():p.tokens[i+1].offset], " \t\r\n-") == "" {
			i++
		}
		if quote := clip(p.text[start:p.tokens[i].end()]); !slices.Contains(quotes, quote) {
			quotes = append(quotes, quote)
		}
	}
	return quotes
}

// quoteLeft returns, as written, the first few words that are neither filler nor the name's.
func (p *passage) quoteLeft() []string {
	var quotes []string
	for i := 0; i < len(p.tokens) && len(quotes) < mostQuotes; i++ {
		if t := &p.tokens[i]; t.first && !t.fromName && t.class != filler {
			quotes = append(quotes, clip(t.text))
		}
	}
	return quotes
}

// clip keeps the start of the text's first line.
func clip(text string) string {
	text = firstLetters(text, longestQuote)
	return text[:strings.IndexAny(text+"\n", "\r\n")]
}
