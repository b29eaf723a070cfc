package workflow

import (
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// Computed stands in a path for the value of an inner placeholder.
const Computed = "\x00"

// Placeholder is one {{path}} that the runtime replaces.
type Placeholder struct {
	source.Span
	Path    string
	Escaped bool   // it has :json
	Key     string // the property that it is in
	Exact   bool   // the span covers just the placeholder, and not its whole value
}

// Fill returns text with filler in place of each byte of its placeholders, and the outermost of those, with spans in text.
func Fill(text string, filler byte) (string, []Placeholder) {
	found, _ := scanPlaceholders(text)
	if len(found) == 0 {
		return text, nil
	}
	filled := []byte(text)
	var outer []Placeholder
	for _, p := range found {
		for len(outer) > 0 && outer[len(outer)-1].Start > p.Start {
			outer = outer[:len(outer)-1]
		}
		outer = append(outer, p)
		for at := p.Start; at < p.End; at++ {
			filled[at] = filler
		}
	}
	return string(filled), outer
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
	OddBrackets // a [ or ] without its partner
	DottedName  // in a language that never looks such a name up
	Nested      // in a language that expands only once
)

// scanPlaceholders returns the placeholders in value, inner before outer, and the lookalikes among the rest.
func scanPlaceholders(value string) (found []Placeholder, invalid []Invalid) {
	for at := 0; ; {
		next := strings.Index(value[at:], "{{")
		if next < 0 {
			return found, invalid
		}
		at += next
		// Of a long run of braces, only the last few can open anything.
		at += max(0, len(value[at:])-len(strings.TrimLeft(value[at:], "{"))-2*expr.MaxPasses)
		if whole, ok := parsePlaceholder(value, at, 1); ok {
			found, at = append(found, whole...), whole[len(whole)-1].End
			continue
		}
		if lookalike, ok := parseLookalike(value, at); ok {
			invalid = append(invalid, lookalike)
		}
		at++
	}
}

func parsePlaceholder(value string, start, depth int) (found []Placeholder, ok bool) {
	var path strings.Builder
	for at := start + 2; at < len(value); {
		rest := value[at:]
		switch c := rest[0]; {
		case expr.InPath(rune(c)):
			path.WriteByte(c)
			at++
		case strings.HasPrefix(rest, "{{") && depth < expr.MaxPasses:
			inner, ok := parsePlaceholder(value, at, depth+1)
			if !ok {
				return nil, false
			}
			path.WriteString(Computed)
			found, at = append(found, inner...), inner[len(inner)-1].End
		default:
			after, closed := strings.CutPrefix(strings.TrimPrefix(rest, ":json"), "}}")
			whole := Placeholder{Span: source.Span{Start: start, End: len(value) - len(after)}, Path: path.String(), Escaped: c == ':'}
			return append(found, whole), closed && whole.Path != ""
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
	if path == "" || path[0] == '.' || path[0] == '-' || path[0] == '[' || strings.ContainsFunc(path, odd) || hasModifier && !expr.IsWord(modifier) {
		return Invalid{}, false
	}
	found := Invalid{Span: source.Span{Start: start, End: start + len(inner) + 4}, Name: expr.Root(path)}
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

// fault returns why a placeholder of the right characters still never resolves in a language.
func (p Placeholder) fault(language expr.Language, named func(string) bool) (InvalidKind, bool) {
	root := expr.Root(p.Path)
	switch {
	case root != p.Path && named(p.Path):
		return DottedName, (language.NoDottedNames || language.LoosePaths) && !named(root)
	case language.OnePass && strings.Contains(p.Path, Computed):
		return Nested, true
	case language.LoosePaths || root == "":
		return 0, false
	case strings.Contains(p.Path, "]["):
		return DoubleIndex, true
	}
	for part := range strings.SplitSeq(p.Path, ".") {
		_, index, opens := strings.Cut(part, "[")
		closesAtEnd := index != "]" && strings.IndexAny(index, "[]") == len(index)-1
		if opens != strings.Contains(part, "]") || opens && !closesAtEnd {
			return OddBrackets, true
		}
	}
	return 0, false
}

// names returns the variables that the placeholder reads. named says whether a node sets or declares a name.
func (p Placeholder) names(named func(string) bool) []string {
	if named(p.Path) {
		return []string{p.Path}
	}
	var names []string
	if root := expr.Root(p.Path); expr.IsWord(root) {
		names = append(names, root)
	}
	for segment := range strings.SplitSeq(p.Path, ".") {
		_, index, _ := strings.Cut(segment, "[")
		if index, ok := strings.CutSuffix(index, "]"); ok && expr.IsWord(index) && strings.Trim(index, "0123456789") != "" {
			names = append(names, index)
		}
	}
	return names
}
