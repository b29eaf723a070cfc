package expr

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Operators are those of a condition, in the order in which they are tried.
var Operators = []string{"==", "!=", "<=", ">=", "<", ">", "contains"}

// Condition is the test of an if or while node, before expansion. Both sides are trimmed.
type Condition struct {
	Left, Operator, Right string
	At                    int // where the operator starts
}

// Split cuts a condition at the first of Operators that occurs exactly once, even inside a word or a placeholder.
func (l Language) Split(text string) (found Condition, ok bool) {
	for _, operator := range Operators {
		at := strings.Index(text, operator)
		chosen := !ok && strings.Count(text, operator) == 1
		if l.LeftmostOperator {
			chosen = at >= 0 && (!ok || at < found.At)
		}
		if chosen {
			found, ok = Condition{js.Trim(text[:at]), operator, js.Trim(text[at+len(operator):]), at}, true
		}
	}
	return found, ok
}

// Operand is what a side of a condition is compared as, once it has been expanded.
func (l Language) Operand(text string) string {
	isQuote := func(c byte) bool { return c == '"' || c == '\'' }
	if l.LooseOperands {
		if text = js.Trim(text); text != "" && isQuote(text[0]) {
			text = text[1:]
		}
		if text != "" && isQuote(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		return text
	}
	if len(text) >= 2 && isQuote(text[0]) && isQuote(text[len(text)-1]) && !strings.ContainsAny(text, "\n\r\u2028\u2029") {
		return text[1 : len(text)-1]
	}
	return text
}

// Compare decides a condition from its operands: by their leading numbers if both have one, and otherwise as text.
func Compare(left, operator, right string) bool {
	if operator == "contains" {
		if list, ok := js.Parse(left).(js.List); ok {
			return slices.ContainsFunc(list, func(item js.Value) bool { return item == js.String(right) })
		}
		return js.Contains(left, right)
	}
	var order int
	a, leftIsNumber := js.LeadingNumber(left)
	if b, rightIsNumber := js.LeadingNumber(right); leftIsNumber && rightIsNumber {
		order = cmp.Compare(a, b)
	} else if operator == "==" || operator == "!=" {
		order = strings.Compare(left, right)
	} else {
		order = js.Compare(left, right)
	}
	switch operator {
	case "==":
		return order == 0
	case "!=":
		return order != 0
	case "<=":
		return order <= 0
	case ">=":
		return order >= 0
	case "<":
		return order < 0
	}
	return order > 0
}
