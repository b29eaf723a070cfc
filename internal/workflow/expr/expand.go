package expr

import (
	"iter"
	"math"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// MaxPasses is how often expansion repeats, and so how deep placeholders can nest.
const MaxPasses = 10

// Placeholder is one {{path}} or {{path:json}}, with none inside it.
type Placeholder struct {
	Start, End int
	Path       string
	Escaped    bool // it has :json
}

// Placeholders yields those that one pass over text finds.
func Placeholders(text string) iter.Seq[Placeholder] {
	return func(yield func(Placeholder) bool) {
		for at := 0; ; {
			next := strings.Index(text[at:], "{{")
			if next < 0 {
				return
			}
			start := at + next
			end := len(text) - len(strings.TrimLeftFunc(text[start+2:], InPath))
			rest, escaped := strings.CutPrefix(text[end:], ":json")
			rest, closed := strings.CutPrefix(rest, "}}")
			if at = start + 1; closed && end > start+2 {
				if at = len(text) - len(rest); !yield(Placeholder{start, at, text[start+2 : end], escaped}) {
					return
				}
			}
		}
	}
}

// Expand puts in the value of each placeholder that resolves, and leaves the others as they are written.
func (s *Scope) Expand(text string) (string, error) {
	for range MaxPasses {
		expanded, err := s.expandOnce(text)
		if err != nil || expanded == text || s.OnePass {
			return expanded, err
		}
		text = expanded
	}
	return text, nil
}

func (s *Scope) expandOnce(text string) (string, error) {
	const lookupCost = 64
	var out strings.Builder
	copied := 0
	for found := range Placeholders(text) {
		if value := s.Resolve(found.Path); value != nil {
			inserted := js.Text(value)
			if found.Escaped {
				inserted = js.Escape(inserted)
			}
			if out.Len()+found.Start-copied+len(inserted)+len(text)-found.End > MaxText {
				return "", ErrTooLong
			}
			out.WriteString(text[copied:found.Start])
			out.WriteString(inserted)
			copied = found.End
		}
		if !s.Budget.Spend(lookupCost) {
			return "", ErrOverBudget
		}
	}
	if copied == 0 {
		return text, nil
	}
	if out.WriteString(text[copied:]); !s.Budget.Spend(out.Len()) {
		return "", ErrOverBudget
	}
	return js.JoinPairs(out.String()), nil
}

// Root is the name that a path starts with.
func Root(path string) string {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end]
	}
	return path
}

// Resolve returns the value of a placeholder's path, or nil.
func (s *Scope) Resolve(path string) js.Value {
	if s.LoosePaths {
		return s.resolveLoosely(strings.FieldsFunc(path, isPathMark))
	}
	root := Root(path)
	if whole := s.Variable(path); root == path || whole != nil && !s.NoDottedNames {
		return whole
	}
	value, rest := s.Structure(root), path[len(root):]
	if rest[0] == '[' {
		index, after, closed := strings.Cut(rest[1:], "]")
		if !closed || !IsWord(index) {
			return nil
		}
		if value, rest = s.item(value, index), after; rest == "" || rest == "." {
			return value
		}
	}
	for part := range strings.SplitSeq(strings.TrimPrefix(rest, "."), ".") {
		key, index, _ := strings.Cut(part, "[")
		if index, closed := strings.CutSuffix(index, "]"); closed && IsWord(key) && IsWord(index) {
			value = s.item(s.member(value, key), index)
		} else {
			value = s.member(value, part)
		}
	}
	return value
}

func (s *Scope) resolveLoosely(parts []string) js.Value {
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return s.Variable(parts[0])
	}
	value := s.Structure(parts[0])
	for _, part := range parts[1:] {
		if named := s.Variable(part); named != nil {
			part = js.Text(named)
		}
		if !s.Budget.Spend(len(part)) {
			return nil
		}
		value = s.member(value, part)
	}
	return value
}

func (s *Scope) member(value js.Value, key string) js.Value {
	if text, ok := value.(js.String); ok {
		const cost = 4 // of counting its units
		s.Budget.Spend(cost * len(text))
	}
	return js.Member(value, key)
}

// item takes from a list by an index that is digits, or else the name of a variable.
func (s *Scope) item(value js.Value, index string) js.Value {
	list, _ := value.(js.List)
	var given js.Value = js.String(index)
	if strings.Trim(index, digits) != "" {
		given = s.Variable(index)
	}
	n, ok := given.(js.Number)
	if !ok {
		text := js.Coerce(given)
		s.Budget.Spend(len(text))
		leading, found := js.LeadingInteger(text)
		n, ok = js.Number(leading), found
	}
	if i := float64(n); ok && i >= 0 && i < float64(len(list)) && i == math.Trunc(i) {
		return list[int(i)]
	}
	return nil
}

const digits = "0123456789"

func isPathMark(r rune) bool { return r == '.' || r == '[' || r == ']' }

// InWord reports whether r may be part of a plain name.
func InWord(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}

// InPath reports whether r may stand between a placeholder's braces.
func InPath(r rune) bool { return InWord(r) || isPathMark(r) }

// IsWord reports whether text is a plain name.
func IsWord(text string) bool { return text != "" && strings.TrimLeftFunc(text, InWord) == "" }
