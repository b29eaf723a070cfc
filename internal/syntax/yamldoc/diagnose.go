package yamldoc

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	adviceQuote    = "Put the whole value in quotes."
	adviceConflict = "Keep one side, and delete the markers."
	adviceAbove    = "Put a colon and a space after its key."
	adviceIndent   = "Line up the keys of one entry in one column, using spaces."
)

// maxReread is how many bytes are parsed again to find a fault's line. Past it the line may be a few too low in the file.
const maxReread = 2 * maxBytes

// diagnose finds the line of a yaml.v3 error in text and says what is wrong there. input is what the parser was given.
func diagnose(text string, span source.Span, input string, err *rejection) *Error {
	message := err.message
	if strings.Contains(message, "exceeded max depth") {
		return limitAt(span.Start, "YAML nested more than 100 levels deep")
	}
	lines := slices.Collect(source.Lines(text, span))
	number := min(faultyLine(input, err), len(lines)) - 1
	for number > 0 && source.IsBlank(lines[number].Of(text)) {
		number--
	}
	line := lines[number]
	if strings.Contains(message, "document start") && strings.Contains(text[span.Start:line.Start], "\n...") {
		message = secondDocument
	}
	fault := &Error{Span: source.Span{Start: line.Start + source.Indent(line.Of(text)), End: line.End}}
	entry, isEntry := parseKeyLine(text, line)
	if isEntry && entry.value.End > entry.value.Start {
		if problem := valueProblem(entry.value.Of(text), message); problem != "" {
			fault.Span, fault.Advice = entry.value, quotingAdvice(entry.value.Of(text))
			fault.Problem = fmt.Sprintf("the value of %s %s", source.Quote(entry.key.Of(text)), problem)
			return fault
		}
	}
	fault.Problem, fault.Advice = lineProblem(line.Of(text), isEntry, message)
	// The parser takes a first line without a key, or a first marker, for text, and fails only on a later line.
	if fault.Advice == adviceAbove {
		if above := lines[max(number-1, 0)].Of(text); oddSpaceAfterKey(above) != "" || strings.Contains(above, "：") {
			fault.Problem, fault.Advice = lineProblem(above, false, message)
			fault.Problem = strings.Replace(fault.Problem, "this line", "the line above", 1)
		}
	}
	if fault.Advice != adviceConflict && strings.Contains("\n"+text[span.Start:line.Start], "\n<<<<<<< ") {
		fault.Problem, fault.Advice = "a merge conflict starts above this line", adviceConflict
	}
	return fault
}

// faultyLine returns the line, from 1, on which the fault is.
func faultyLine(input string, err *rejection) int {
	switch message := err.message; {
	case strings.Contains(message, "expected ',' or"), strings.Contains(message, "expected node content"):
		return max(err.hint, 1) // where the bracket opens
	case strings.Contains(message, "end of stream"), strings.Contains(message, "document indicator"), strings.Contains(message, "expected ':'"),
		message == secondDocument:
		return max(err.hint-1, 1) // where the quote, the key or the document starts
	}
	// Other hints name the start of what holds the fault. The shortest prefix that fails in the same way ends on it,
	// and that is seldom far above the last line read. A blank line or a comment is not at fault by its place.
	var ends, numbers []int
	number := 0
	for line := range source.Lines(input, source.Span{End: len(input)}) {
		if number++; number > err.read {
			break
		}
		if content := strings.TrimLeft(line.Of(input), " \t"); number >= err.hint-1 && content != "" && (content[0] != '#' || err.hint == 0) {
			ends, numbers = append(ends, line.Next), append(numbers, number)
		}
	}
	if len(ends) == 0 {
		return max(err.read, 1)
	}
	passes, fails := -1, len(ends)-1
	for step, budget := 1, maxReread; fails-passes > 1 && budget > 0; step *= 2 {
		probe := max(fails-step, (passes+fails)/2)
		if _, again := decode(input[:ends[probe]]); again != nil && again.message == err.message && again.hint == err.hint {
			fails = probe
		} else {
			passes = probe
		}
		budget -= ends[probe]
	}
	return numbers[fails]
}

// quotingAdvice does not tell an author to do what they think that they have done.
func quotingAdvice(value string) string {
	switch {
	case strings.HasPrefix(value, "“") || strings.HasPrefix(value, "‘"):
		return `Curly quotes do not count. Put the whole value in straight ones, ".`
	case markInList(value) != "":
		return "Put each item in quotes, or the whole value if it is no list."
	case value[0] == '\'' && strings.Count(value, "'") > 2:
		return `An apostrophe ends single quotes. Put the whole value in double ones, ".`
	case value[0] == '"' && strings.Count(value, `"`) > 1:
		return "Put the whole value in single quotes, '."
	}
	return adviceQuote
}

// valueProblem completes "the value of x …", or returns "" when the value is not at fault.
func valueProblem(value, message string) string {
	first := value[0]
	if _, err := decode(hideQuirks("key: " + value)); err == nil && first != '!' {
		return ""
	}
	switch {
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		return "has a backslash inside double quotes, where YAML takes it for an escape"
	case (first == '"' || first == '\'') && strings.Count(value, value[:1]) == 1:
		return "opens a quote that is not closed"
	case first == '"' || first == '\'':
		return "goes on after its closing quote"
	case strings.HasPrefix(value, "{{"):
		return "starts with {{, which YAML takes for a set of keys"
	case markInList(value) != "":
		return "has an item that starts with " + markInList(value) + ", which has a meaning of its own in YAML"
	case first == '[' || first == '{':
		return fmt.Sprintf("starts with %c, so YAML reads it as a list or set that must end with the closing bracket", first)
	case first == '|' || first == '>':
		return fmt.Sprintf("has text on the same line as %c", first)
	case strings.IndexByte("*&@`%,]}", first) >= 0 || strings.HasPrefix(value, "- ") || strings.HasPrefix(value, "? ") || value == "-":
		return fmt.Sprintf("starts with %c, which has a meaning of its own in YAML", first)
	case strings.Contains(value, ": ") || strings.Contains(value, ":\t") || strings.HasSuffix(value, ":"):
		return "has a colon followed by a space or the line's end, which YAML takes for another key"
	}
	return ""
}

// markInList returns the character that spoils a list such as [*.md, src], or "".
func markInList(value string) string {
	if !strings.HasPrefix(value, "[") || strings.IndexByte(value, ']') != len(value)-1 {
		return ""
	}
	for item := range strings.SplitSeq(value[1:], ",") {
		if item = strings.TrimSpace(item); source.HasAnyPrefix(item, "*", "@", "`", "%") {
			return item[:1]
		}
	}
	return ""
}

func lineProblem(line string, isEntry bool, message string) (problem, advice string) {
	indent := source.Indent(line)
	content := line[indent:]
	switch {
	case strings.Contains(line[:indent], "\t"):
		return "this line is indented with a tab", "Indent with spaces."
	case strings.HasPrefix(content, "\u3000") || strings.HasPrefix(content, "\u00a0"):
		return "this line is indented with a wide or no-break space", "Indent with ordinary spaces."
	case strings.Contains(message, "control characters") || strings.Contains(message, "UTF-8") || strings.Contains(message, "Unicode"):
		return "this line holds a control character", "Delete it, or type the line again."
	case source.HasAnyPrefix(line, "<<<<<<< ", "=======", ">>>>>>> "):
		return "this line is a marker of a merge conflict", adviceConflict
	case strings.HasPrefix(content, "* "):
		return "this list item starts with *, and YAML wants -", `Start each item with "- ".`
	case strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~"):
		return "this is a Markdown fence, which has no place in YAML", "Remove the fence lines."
	case message == secondDocument || strings.HasPrefix(content, "---"):
		return "a second YAML document starts here, and only one is allowed", "Remove this line, or all from here on."
	case strings.Contains(message, "end of stream") || strings.Contains(message, "document indicator"):
		return "a quote opens here and is not closed", "Close the quote."
	case strings.Contains(message, "expected ',' or") || strings.Contains(message, "expected node content"):
		return "a bracket is not closed, or its items lack a comma", "Close the bracket, or put the whole value in quotes."
	case strings.Contains(message, "mapping values") && indent > 0:
		return "this line has a colon, but its indentation makes it part of the value above", "If it is a key, line it up with the other keys. If it is text, put the whole value in quotes."
	case !isEntry && oddSpaceAfterKey(content) != "":
		return "the colon on this line is followed by " + oddSpaceAfterKey(content) + ", which looks like a space but does not end a key", "Type an ordinary space after the colon."
	case !isEntry && strings.Contains(content, "："):
		return "this line has a full-width colon, which does not end a key", `Write "key: value" with an ordinary colon and a space.`
	case !isEntry && !strings.HasPrefix(content, "- ") && (strings.Contains(message, "expected ':'") || indent == 0):
		return `this line is not of the form "key: value"`, "Put a colon and a space after the key, or indent the line if it continues the value above."
	case strings.Contains(message, "mapping values") && indent == 0:
		return `the line above this one is not of the form "key: value"`, adviceAbove
	case strings.Contains(message, "anchor") || strings.Contains(message, "alphabetic") || strings.Contains(message, "cannot start any token"):
		return "a value here starts with a character that has a meaning of its own in YAML", adviceQuote
	}
	return "this line does not fit the indentation of the lines above it", adviceIndent
}

// oddSpaceAfterKey names the space after a line's first colon, if it is one that YAML does not know.
func oddSpaceAfterKey(line string) string {
	_, value, _ := strings.Cut(line, ":")
	switch r, _ := utf8.DecodeRuneInString(value); {
	case r == '\u00a0' || r == '\u202f':
		return "a no-break space"
	case r == '\u3000':
		return "a wide space"
	case r >= utf8.RuneSelf && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
		return fmt.Sprintf("the character %U", r)
	}
	return ""
}
