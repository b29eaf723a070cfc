package yamldoc

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	numberPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[-+]?(?:0b[01]+|0o[0-7]+|0x[[:xdigit:]]+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|\.(?:inf|Inf|INF))|\.\d+(?:[eE][-+]?\d+)?|\.(?:nan|NaN|NAN))$`)
	})
	datePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\d{4}-(?:\d\d-\d\d|\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?)$`)
	})
)

// plainKind types an unquoted value by YAML 1.2, in which yes and no are text.
func plainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	}
	switch {
	case !strings.ContainsAny(text[:1], "0123456789+-.") || strings.Count(text, ".") > 1:
		return String
	case len(text) > 4 && text[4] == '-' && datePattern().MatchString(text):
		return Date
	case numberPattern().MatchString(text):
		return Number
	}
	return String
}

// Scalar writes text as a value on one line, quoted only if YAML would otherwise read something else.
func Scalar(text string) string {
	if readsBack("key: "+text, func(root *Node) *Node { return root.Get("key") }, text) {
		return text
	}
	return Quote(text)
}

// FlowList writes texts as [a, b], each quoted only where it must be.
func FlowList(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = text
		if !isName(text) && !readsBack("["+text+"]", onlyItem, text) {
			items[i] = Quote(text)
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// isName spares the usual item a parse.
func isName(text string) bool {
	return plainKind(text) == String && !strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func onlyItem(list *Node) *Node {
	if list == nil || len(list.Items) != 1 {
		return nil
	}
	return list.Items[0]
}

func readsBack(document string, pick func(*Node) *Node, want string) bool {
	if want == "" || !printable(want) {
		return false
	}
	doc, err := Parse(document, source.Span{End: len(document)})
	return err == nil && pick(doc.Root).Str() == want
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) || r == 0x2028 || r == 0x2029 })
}

// Quote writes text in quotes on one line. It avoids escapes where it can, since line-based loaders keep them.
func Quote(text string) string {
	if printable(text) && strings.ContainsAny(text, `"\`) && !strings.Contains(text, "'") {
		return "'" + text + "'"
	}
	return doubleQuoted(text)
}

// HashIsComment reports whether a # after a value surely starts a comment. Its arguments are those of HashIsText.
func HashIsComment(before, after string) bool {
	isSetApart := strings.HasSuffix(before, "  ") || strings.HasSuffix(before, "\t")
	return isSetApart || source.HasAnyPrefix(strings.TrimSpace(after), "skillcheck-ignore", "TODO", "FIXME")
}

// HashIsText guesses whether the author meant a # in an unquoted value as text, though YAML starts a comment there.
// before is the value up to the #, with its white space, and after is the rest of the line.
func HashIsText(before, after string) bool {
	remark := strings.TrimSpace(after)
	switch {
	case HashIsComment(before, after):
		return false
	case remark != "" && (!isSpace(after[0]) || unicode.IsDigit(rune(remark[0]))):
		return true
	}
	// A comment follows a finished value: a sentence that breaks off goes on after the #.
	words := strings.Fields(strings.ToLower(before))
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	first, _, _ := strings.Cut(remark, " ")
	return strings.HasSuffix(last, ",") || strings.Count(before, "(") > strings.Count(before, ")") || strings.Count(before, `"`)%2 == 1 ||
		strings.Contains(unfinishedWords, " "+last+" ") || first == "and" || first == "or"
}

const unfinishedWords = " a an the with by of to for in on at from as and or like using its their pr issue ticket order invoice "

// QuoteWithoutDashes is Quote for a reader that ends the frontmatter at three dashes anywhere.
func QuoteWithoutDashes(text string) string {
	return strings.ReplaceAll(doubleQuoted(text), "--", `-\x2d`)
}
