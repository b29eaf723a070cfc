package vet

import (
	"maps"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// write notes what a node sets, with the value where the path knows it.
func (p *paths) write(s *state, node *workflow.Node) {
	if node.SetsUnknownNames() {
		clear(s.values)
		clear(s.facts)
	}
	for _, write := range node.Sets {
		if write.Ignored {
			continue
		}
		if !p.tracked[write.Name] {
			if p.watched[write.Name] {
				s.set[write.Name] = true
			}
			continue
		}
		var value js.Value
		// A variable node with empty text keeps what is there, which is nothing only if no caller and no earlier node can have set it.
		keeps := write.Keeps && (p.isListed[write.Name] || !p.declared || s.set[write.Name])
		if s.set[write.Name] = true; node.Assigns() && !keeps {
			if text, ok := p.expand(s, node.Property("value")); ok {
				value, _ = p.assigned(node, text)
			}
		}
		if s.values[write.Name] = value; value == nil {
			delete(s.values, write.Name)
		}
		maps.DeleteFunc(s.facts, func(_ string, f fact) bool { return f.node.Uses(write.Name) })
	}
}

// expand returns text with its placeholders replaced, if they are all known.
func (p *paths) expand(s *state, text string) (string, bool) {
	if !strings.Contains(text, "{{") {
		return text, len(text) < longestText
	}
	scope := expr.Scope{Language: p.language, Variables: new(js.Object), Budget: &expr.Budget{Left: 16 * longestText}}
	for name, value := range s.values {
		scope.Variables.Set(name, value)
	}
	expanded, err := scope.Expand(text)
	p.work += len(s.values) + (16*longestText-scope.Budget.Left)/32
	return expanded, err == nil && !strings.Contains(expanded, "{{") && len(expanded) < longestText
}

func (p *paths) decide(s *state, node *workflow.Node) (holds, known bool) {
	t, _ := p.language.Split(node.Property("condition"))
	if left, ok := p.expand(s, t.Left); ok {
		if right, ok := p.expand(s, t.Right); ok {
			return expr.Compare(p.language.Operand(left), t.Operator, p.language.Operand(right)), true
		}
	}
	test, negated := p.question(node)
	f, known := s.facts[test]
	return f.holds != negated, known
}

func (p *paths) assume(s *state, node *workflow.Node, holds bool) {
	if test, negated := p.question(node); node.Action == workflow.Branch && len(p.watched) > 0 {
		s.facts[test] = fact{holds != negated, node}
	}
}

// question gives a test and its opposite one name.
func (p *paths) question(node *workflow.Node) (test string, negated bool) {
	t, _ := p.language.Split(node.Property("condition"))
	for _, pair := range [][2]string{{"!=", "=="}, {">=", "<"}, {"<=", ">"}} {
		if t.Operator == pair[0] {
			t.Operator, negated = pair[1], true
		}
	}
	return p.language.Operand(t.Left) + "\x00" + t.Operator + "\x00" + p.language.Operand(t.Right), negated
}
