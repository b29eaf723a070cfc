package workflow

import (
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxPasses is how often the runtime substitutes, and so how deep placeholders can nest.
const maxPasses = 10

// computed stands in a path for the value of an inner placeholder.
const computed = "\x00"

// placeholder is one {{path}} that the runtime replaces. Its span counts from the start of the value.
type placeholder struct {
	source.Span
	path string
}

// Invalid is text that looks like a placeholder and is never replaced.
type Invalid struct {
	source.Span
	Written string
	Name    string // the variable that was probably meant
	Kind    InvalidKind
	Exact   bool // the span covers just Written
}

// InvalidKind is why a placeholder is not replaced.
type InvalidKind uint8

// The kinds of invalid placeholder.
const (
	Spaced InvalidKind = iota
	OddCharacters
	UnknownModifier
	DoubleIndex
	Unquoted
)

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isWord(text string) bool {
	for i := range len(text) {
		if !isWordByte(text[i]) {
			return false
		}
	}
	return text != ""
}

// scanPlaceholders returns the placeholders in value, inner before outer, and the lookalikes among the rest.
func scanPlaceholders(value string) (found []placeholder, invalid []Invalid) {
	for at := 0; ; {
		next := strings.Index(value[at:], "{{")
		if next < 0 {
			return found, invalid
		}
		at += next
		// Of a long run of braces, only the last few can open anything.
		at += max(0, len(value[at:])-len(strings.TrimLeft(value[at:], "{"))-2*maxPasses)
		if whole, ok := parsePlaceholder(value, at, 1); ok {
			outer := whole[len(whole)-1]
			if strings.Contains(outer.path, "][") {
				invalid = append(invalid, Invalid{Span: outer.Span, Written: outer.Of(value), Kind: DoubleIndex})
			}
			found, at = append(found, whole...), outer.End
			continue
		}
		if lookalike, ok := parseLookalike(value, at); ok {
			invalid = append(invalid, lookalike)
		}
		at++
	}
}

func parsePlaceholder(value string, start, depth int) (found []placeholder, ok bool) {
	var path strings.Builder
	for at := start + 2; at < len(value); {
		rest := value[at:]
		switch c := rest[0]; {
		case isWordByte(c) || c == '.' || c == '[' || c == ']':
			path.WriteByte(c)
			at++
		case strings.HasPrefix(rest, "{{") && depth < maxPasses:
			inner, ok := parsePlaceholder(value, at, depth+1)
			if !ok {
				return nil, false
			}
			path.WriteString(computed)
			found, at = append(found, inner...), inner[len(inner)-1].End
		default:
			after, closed := strings.CutPrefix(strings.TrimPrefix(rest, ":json"), "}}")
			whole := placeholder{source.Span{Start: start, End: len(value) - len(after)}, path.String()}
			return append(found, whole), closed && whole.path != ""
		}
	}
	return nil, false
}

// parseLookalike accepts only one name in braces: helpers, filters and ${{ x }} belong to other template languages.
func parseLookalike(value string, start int) (Invalid, bool) {
	const longest = 100
	inner, _, closed := strings.Cut(value[start+2:min(len(value), start+longest)], "}}")
	if !closed || start > 0 && value[start-1] == '$' {
		return Invalid{}, false
	}
	path, modifier, hasModifier := strings.Cut(strings.TrimSpace(inner), ":")
	modifier = strings.TrimSpace(modifier)
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("_-.[]", r)
	}
	if path == "" || path[0] == '.' || path[0] == '-' || path[0] == '[' || strings.ContainsFunc(path, odd) || hasModifier && !isWord(modifier) {
		return Invalid{}, false
	}
	found := Invalid{Span: source.Span{Start: start, End: start + len(inner) + 4}, Name: rootOf(path)}
	found.Written = found.Of(value)
	switch {
	case strings.ContainsFunc(path, func(r rune) bool { return r == '-' || r > unicode.MaxASCII }):
		found.Kind = OddCharacters
	case hasModifier && modifier != "json":
		found.Kind = UnknownModifier
		return found, !strings.Contains(inner, " ") // {{ color: red }} is an object in code
	}
	return found, true
}

func rootOf(path string) string {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end]
	}
	return path
}

// names returns the variables that the placeholder reads. named says whether a node sets or declares a name.
func (p placeholder) names(named func(string) bool) []string {
	if named(p.path) {
		return []string{p.path}
	}
	var names []string
	if root := rootOf(p.path); root != "" && isWordByte(root[0]) && !strings.Contains(root, computed) {
		names = append(names, root)
	}
	for segment := range strings.SplitSeq(p.path, ".") {
		_, index, _ := strings.Cut(segment, "[")
		if index, ok := strings.CutSuffix(index, "]"); ok && isWord(index) && strings.Trim(index, "0123456789") != "" {
			names = append(names, index)
		}
	}
	return names
}
