package rules

import (
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// runtime stands in a message for the runtimes that a finding holds for.
const runtime = analysis.Runtime

var (
	quote     = source.Quote
	repeats   = profile.Places
	thousands = profile.Thousands
)

// quoteAll lists the first few texts in quotes, and counts the rest.
func quoteAll(texts []string) string {
	const shown = 8
	quoted := make([]string, 0, shown+1)
	for _, text := range texts[:min(len(texts), shown)] {
		quoted = append(quoted, quote(text))
	}
	if len(texts) > shown {
		quoted = append(quoted, fmt.Sprintf("%d more", len(texts)-shown))
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " and " + quoted[last]
	}
	return strings.Join(quoted, "")
}

// counted writes a number with its noun, in the plural where needed.
func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

// firstLine is where a finding about a whole file goes.
func firstLine(file *source.File) source.Span { return source.LineAt(file.Text, 0).Span }

// words returns text in lower case with one space between its words and at each end.
func words(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
}

func slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// pathIn returns the path of a skill from its listing's folder, or from the nearest above it that holds the skill.
func pathIn(listing, dir string) string {
	for !strings.HasPrefix(dir, listing+"/") && listing != path.Dir(listing) {
		listing = path.Dir(listing)
	}
	return strings.TrimPrefix(dir, listing+"/")
}
