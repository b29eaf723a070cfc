package body

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Misnumbering is a step's heading whose number does not follow the one before it.
type Misnumbering struct {
	Heading, Previous *markdown.Heading
	Word              string // "Step" or its kin as written, or "" for a bare number
	Number            int    // the one that is used twice, or the first that is left out
	Part              string // as the "b" of 4b, if it is a part that is used twice
	IsRepeat          bool
	IsNewlyRead       bool // revisions before 2 did not take one of the two headings for a step
}

var (
	stepWords = []string{"step", "phase", "stage", "ステップ", "手順", "步骤", "阶段"}
	// These are read from revision 2.
	laterStepWords = []string{"paso", "passo", "etapa", "étape", "schritt", "шаг", "步驟", "단계"}
	// A title with one of these shares its number on purpose.
	branchWords = []string{
		"option ", "alternativ", "continued", "(cont", "variant", "sub-step", "substep", "fallback", " path", " if ", " mode ", " mode)", "続き",
		"opción", "opção", "continuación", "continuação", "fortsetzung", "(suite", "вариант", "продолжение",
	}
)

type step struct {
	heading     *markdown.Heading
	word        string
	number      int
	title       string
	isPart      bool   // as 2b, 2.1 and 2-3 are
	part        string // "b" or ".1", if nothing more sets it apart
	isNewlyRead bool
}

func readStep(heading *markdown.Heading) (step, bool) {
	s, rest := step{heading: heading}, strings.TrimLeftFunc(heading.Text, isOrnament)
	if !strings.ContainsFunc(rest[:min(len(rest), 16)], unicode.IsDigit) {
		return s, false
	}
	s.isNewlyRead = rest != strings.TrimLeft(heading.Text, "*")
	for later, words := range [][]string{stepWords, laterStepWords} {
		for _, word := range words {
			if len(rest) > len(word) && strings.EqualFold(rest[:len(word)], word) {
				s.word, rest = rest[:len(word)], strings.TrimLeft(strings.TrimPrefix(rest[len(word):], "s"), " ")
				s.isNewlyRead = s.isNewlyRead || later == 1
			}
		}
	}
	s.title = strings.TrimLeft(rest, "0123456789")
	digits := rest[:len(rest)-len(s.title)]
	if digits == "" || len(digits) > 2 {
		return s, false
	}
	s.number, _ = strconv.Atoi(digits) // two digits always convert
	mark, _, _ := strings.Cut(s.title, " ")
	s.isPart = !slices.Contains([]string{"", ":", ".", ")", "**", ":**"}, mark) && !strings.HasPrefix(mark, "：") ||
		source.HasAnyPrefix(s.title, " (", " & ", " and ", " → "+s.word, " -> "+s.word, " to "+s.word)
	// A remark in brackets, or a second number as in "2.5 to 2.8", sets it apart from another of its number.
	isAlone := strings.IndexAny(strings.TrimLeft(strings.TrimPrefix(s.title[len(mark):], " to"), " -–—&"), "(0123456789") != 0
	if part := strings.TrimRight(mark, ":.)*"); s.word != "" && isAlone && len(part) <= 3 && strings.Trim(part, ".0123456789abcdef") == "" {
		s.part = part
	}
	return s, s.word != "" || mark != ""
}

// isOrnament is true of emphasis and emoji, and the spaces between them.
func isOrnament(r rune) bool { return r == '*' || r == ' ' || r > 0x2000 && r < 0x3000 || r > 0xFE00 }

// Misnumberings returns the first maxSlips steps that repeat or skip a number among the headings of one level under one parent.
func Misnumberings(text string, headings []markdown.Heading) []Misnumbering {
	const maxSlips = 20 // each is checked against the text
	var found []Misnumbering
	var latest [7]step
	hasFirst := false // without a first step, the headings are a choice from steps that are laid out elsewhere
	for i, tried := 0, 0; i < len(headings) && tried < maxSlips; i++ {
		heading := &headings[i]
		clear(latest[heading.Level+1:])
		s, ok := readStep(heading)
		if !ok {
			continue
		}
		previous := latest[heading.Level]
		latest[heading.Level], hasFirst = s, hasFirst || s.number <= 2
		isSamePart := s.part != "" && s.part == previous.part && s.number == previous.number
		if previous.heading == nil || !strings.EqualFold(previous.word, s.word) || (previous.isPart || s.isPart) && !isSamePart {
			continue
		}
		slip := Misnumbering{
			Heading: heading, Previous: previous.heading, Word: s.word, Number: s.number, Part: s.part, IsRepeat: true,
			IsNewlyRead: isSamePart || s.isNewlyRead || previous.isNewlyRead,
		}
		switch {
		case s.number == previous.number && (s.number > 1 || s.word != ""): // "1." throughout is Markdown's own habit
			if titles := strings.ToLower(previous.title + " " + s.title + " "); !source.ContainsAny(titles, branchWords...) {
				found = append(found, slip)
			}
			tried++
		case hasFirst && s.word != "" && s.number > previous.number+1 && s.number < previous.number+5: // sections that are no steps lose nothing by a gap
			if slip.Number, slip.IsRepeat = previous.number+1, false; !Introduces(text, s.word, slip.Number) {
				found = append(found, slip)
			}
			tried++
		}
	}
	return found
}

// Introduces reports whether some line opens this step, even at another level, in bold, out of order or inside a fence.
func Introduces(text, word string, number int) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "#") || strings.HasPrefix(line, "**") {
			if s, ok := readStep(&markdown.Heading{Text: strings.TrimLeft(line, "#")}); ok && s.number == number && strings.EqualFold(s.word, word) {
				return true
			}
		}
	}
	return false
}

// IsCited reports whether the text, outside headings, sends the model to the step by its number.
func (m Misnumbering) IsCited(text string) bool {
	if m.Word == "" {
		return false
	}
	name := strings.ToLower(m.Word) + " " + strconv.Itoa(m.Number) + m.Part
	for line := range strings.Lines(strings.ToLower(text)) {
		before, after, ok := strings.Cut(line, name)
		if ok && line[0] != '#' && strings.TrimLeft(after, "0123456789") == after && sendsOn(before) {
			return true
		}
	}
	return false
}

// sendsOn reports whether the words before a step's name make the model go there, and do not merely speak of it.
func sendsOn(before string) bool {
	before = strings.TrimRight(before, " *`[(")
	return slices.ContainsFunc([]string{" to", "repeat", "repeat from", "redo", "re-run", "rerun", "skip", "see", "→", "->", "到", "至"}, func(cue string) bool {
		return strings.HasSuffix(before, cue)
	})
}
