package description

import "slices"

// A message has room for this many quotations, of this many characters.
const (
	mostQuotes   = 6
	longestQuote = 60
)

// quotePadding returns the runs of filler as written.
func (p *passage) quotePadding() []string {
	var quotes []string
	for i := 0; i < len(p.tokens) && len(quotes) < mostQuotes; i++ {
		if !p.tokens[i].isPadding() {
			continue
		}
		start := p.tokens[i].offset
		for p.tokens[i+1].isPadding() {
			i++
		}
		if quote := clip(p.text[start:p.tokens[i].end()]); !slices.Contains(quotes, quote) {
			quotes = append(quotes, quote)
		}
	}
	return quotes
}

func (t *token) isPadding() bool { return t.class == filler && !t.is(everyday) || t.is(hype) }

// clip keeps the start of the text's first line.
func clip(text string) string {
	characters := 0
	for at, r := range text {
		if characters++; characters > longestQuote || r == '\n' || r == '\r' {
			return text[:at]
		}
	}
	return text
}
