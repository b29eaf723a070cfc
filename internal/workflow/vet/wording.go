package vet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mostShown is how many words a message lists.
const mostShown = 12

var quote = source.Quote

// braced writes a name as a placeholder, for a message.
func braced(name string) string { return "{{" + strings.Trim(quote(name), `"`) + "}}" }

// either lists the first few words for a message, the last after "or".
func either(words []string) string { return series(words, " or ") }

// quoteEach is either with "and", and each text in quotes.
func quoteEach(texts []string) string {
	texts = texts[:min(len(texts), mostShown+1)]
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return series(quoted, " and ")
}

func series(words []string, conjunction string) string {
	if len(words) > mostShown {
		words = append(slices.Clone(words[:mostShown]), "others")
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + conjunction + words[last]
	}
	return strings.Join(words, "")
}

// number writes a count with commas, as the manual does.
func number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return number(n/1000) + "," + strconv.Itoa(1000 + n%1000)[1:]
}
