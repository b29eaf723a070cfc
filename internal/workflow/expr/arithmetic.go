package expr

import (
	"math"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Arithmetic is the one sum that a set node can do.
type Arithmetic struct {
	Left     float64
	Operator byte
	Right    float64
}

// SplitArithmetic reads text that is two plain numbers around one of + - * / %, and nothing more.
func SplitArithmetic(text string) (Arithmetic, bool) {
	left, rest, ok := cutNumber(text)
	rest = strings.TrimLeftFunc(rest, js.IsSpace)
	if !ok || rest == "" || strings.IndexByte("+-*/%", rest[0]) < 0 {
		return Arithmetic{}, false
	}
	right, after, ok := cutNumber(strings.TrimLeftFunc(rest[1:], js.IsSpace))
	return Arithmetic{left, rest[0], right}, ok && after == ""
}

func cutNumber(text string) (n float64, rest string, ok bool) {
	unsigned := strings.TrimPrefix(text, "-")
	if rest = strings.TrimLeft(unsigned, digits); rest == unsigned {
		return 0, text, false
	}
	if fraction, has := strings.CutPrefix(rest, "."); has {
		if after := strings.TrimLeft(fraction, digits); after != fraction {
			rest = after
		}
	}
	n, ok = js.LeadingNumber(text[:len(text)-len(rest)])
	return n, rest, ok
}

// Compute returns what a set node saves for its expanded value.
func (l Language) Compute(text string) (js.Value, error) {
	sum, ok := SplitArithmetic(text)
	switch {
	case !ok && l.LooseNumbers:
		if n, ok := js.WholeNumber(text); ok && !math.IsInf(n, 0) {
			return js.Number(n), nil
		}
		return js.String(text), nil
	case !ok:
		return js.Settle(text), nil
	case sum.Operator == '+':
		return js.Number(sum.Left + sum.Right), nil
	case sum.Operator == '-':
		return js.Number(sum.Left - sum.Right), nil
	case sum.Operator == '*':
		return js.Number(sum.Left * sum.Right), nil
	case sum.Operator == '%':
		return js.Number(math.Mod(sum.Left, sum.Right)), nil
	case sum.Right != 0:
		return js.Number(sum.Left / sum.Right), nil
	case l.ZeroQuotient:
		return js.Number(0), nil
	}
	return nil, ErrDivideByZero
}
