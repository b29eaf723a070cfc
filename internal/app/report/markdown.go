package report

import (
	"regexp"
	"strings"
	"sync"
)

// These put a skill's text into GitHub's Markdown, where it must stay text.

// summaryCell is how many characters of one text are shown.
const summaryCell = 400

func cutToCell(text string) string {
	if characters := []rune(text); len(characters) > summaryCell {
		return string(characters[:summaryCell]) + "…"
	}
	return text
}

// literal puts text in a code span: outside one, GitHub makes links of addresses and mentions however they are escaped.
func literal(text string) string {
	text = cutToCell(Visible(text))
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}

// literalCell is literal for a table.
func literalCell(text string) string {
	// Parsers disagree on whether a bar after two backslashes ends the cell.
	return strings.ReplaceAll(literal(strings.ReplaceAll(text, `\|`, `\ |`)), "|", `\|`)
}

var (
	quotedOrWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`".*?"[.,;:]?(?: |$)|\S+`) })
	// plainWord can be no markup, address, mention, issue number or emoji code.
	plainWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\(?(?:[A-Za-z]+(?:['-][A-Za-z]+)*|\d[\d,]*%?)\)?[.,;:]?$`)
	})
)

// prose writes a message so that it reads as a sentence. What it quotes, and any word that is not plain, is in a code span.
func prose(text string) string {
	var words []string
	for _, word := range quotedOrWord().FindAllString(cutToCell(Visible(text)), -1) {
		if word = strings.TrimSuffix(word, " "); !plainWord().MatchString(word) {
			core := word[:1] + strings.TrimRight(word[1:], ".,;:")
			stop := word[len(core):]
			if len(core) > 2 && core[0] == '"' && core[len(core)-1] == '"' {
				core = core[1 : len(core)-1]
			}
			word = literal(core) + stop
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
