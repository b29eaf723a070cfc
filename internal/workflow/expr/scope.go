package expr

import (
	"errors"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// MaxText is the longest text, in bytes, that an expansion may give.
const MaxText = 2 << 20

// The ways in which an expression fails.
var (
	ErrTooLong      = errors.New("a value grows past 2 MiB")
	ErrOverBudget   = errors.New("too much text has been handled")
	ErrDivideByZero = errors.New("division by zero")
)

// Budget is how many more bytes may be handled. A nil Budget has no end.
type Budget struct{ Left int }

// Spend takes bytes from the budget, and reports whether it had them.
func (b *Budget) Spend(bytes int) bool {
	if b == nil {
		return true
	}
	b.Left -= bytes
	return b.Left >= 0
}

// Scope evaluates expressions over a set of variables.
type Scope struct {
	Language
	Variables *js.Object
	Budget    *Budget

	recent *[4]parsed // newest first: a loop reads the same few lists again and again
}

// Child returns a scope with no variables, which shares the budget of s and what it has parsed.
func (s *Scope) Child() Scope {
	return Scope{Language: s.Language, Variables: new(js.Object), Budget: s.Budget, recent: s.cache()}
}

func (s *Scope) cache() *[4]parsed {
	if s.recent == nil {
		s.recent = new([4]parsed)
	}
	return s.recent
}

type parsed struct {
	text  string
	value js.Value
}

// Variable returns the value of name, or nil.
func (s *Scope) Variable(name string) js.Value {
	value := s.Variables.Get(name)
	if value != nil || !s.TwoSpellings || len(name) < 2 || name[0] != '_' {
		return value
	}
	if name[1] != '_' {
		return s.Variables.Get("_" + name + "__")
	}
	if short, ok := strings.CutSuffix(name[1:], "__"); ok && len(short) > 1 {
		return s.Variables.Get(short)
	}
	return nil
}

// Structure returns what a path that starts at the variable name walks through: text is read as JSON. It is nil if there is nothing.
func (s *Scope) Structure(name string) js.Value {
	value := s.Variable(name)
	text, isText := value.(js.String)
	if !isText {
		return value
	}
	for _, known := range s.cache() {
		if known.text == string(text) {
			s.Budget.Spend(len(text) / 64)
			return known.value
		}
	}
	if value = nil; !s.FenceFirst {
		value = s.ParseJSON(string(text))
	}
	if value == nil {
		value = s.ParseJSON(Unfence(string(text)))
	}
	copy(s.recent[1:], s.recent[:])
	s.recent[0] = parsed{string(text), value}
	return value
}

// ParseJSON is js.Parse, charged to the budget.
func (s *Scope) ParseJSON(text string) js.Value {
	const cost = 16 // beside copying a byte
	s.Budget.Spend(cost * len(text))
	return js.Parse(text)
}

// Unfence returns what stands between the first two runs of three backticks, less a json tag, or else all of text.
func Unfence(text string) string {
	_, rest, _ := strings.Cut(text, "```")
	if inside, _, closed := strings.Cut(rest, "```"); closed {
		return js.Trim(strings.TrimPrefix(inside, "json"))
	}
	return text
}
