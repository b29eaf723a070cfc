package flowtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Fault is why a file cannot be used.
type Fault struct {
	Line    int // 0 if it is not known
	Message string
}

// reader checks the form of a file as it reads. To it a null is the same as an absent key.
type reader struct {
	text   string
	faults []Fault
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func (r *reader) line(node *yamldoc.Node) int {
	if r.text == "" {
		return 0
	}
	return lineAt(r.text, node.Start)
}

func (r *reader) fault(node *yamldoc.Node, format string, args ...any) {
	const most = 20
	if len(r.faults) < most {
		r.faults = append(r.faults, Fault{r.line(node), fmt.Sprintf(format, args...)})
	}
}

func (r *reader) parse() *yamldoc.Node {
	doc, err := yamldoc.Parse(r.text, source.Span{End: len(r.text)})
	if err != nil {
		r.faults = append(r.faults, Fault{lineAt(r.text, err.Start), strings.TrimSpace("this YAML cannot be read: " + err.Problem + ". " + err.Advice)})
		return nil
	}
	return doc.Root
}

func isAbsent(node *yamldoc.Node) bool { return node == nil || node.Is(yamldoc.Null) }

func (r *reader) is(node *yamldoc.Node, kind yamldoc.Kind, what string) bool {
	if !isAbsent(node) && !node.Is(kind) {
		r.fault(node, "%s must be %s, not %s", what, kind, node.Kind)
	}
	return node.Is(kind)
}

func (r *reader) pairs(node *yamldoc.Node, what string) []yamldoc.Pair {
	if !r.is(node, yamldoc.Map, what) {
		return nil
	}
	return node.Pairs
}

func (r *reader) items(node *yamldoc.Node, what string) []*yamldoc.Node {
	if !r.is(node, yamldoc.List, what) {
		return nil
	}
	return node.Items
}

func (r *reader) scalar(node *yamldoc.Node, what string) string {
	if node != nil && !node.IsScalar() {
		r.is(node, yamldoc.String, what)
	}
	return node.Display()
}

func (r *reader) keys(node *yamldoc.Node, what string, known []string) {
	for _, pair := range r.pairs(node, what) {
		if key := pair.Key.Text; !slices.Contains(known, key) {
			r.fault(pair.Key, "%s has no key %s%s; its keys are %s", what, source.Quote(key), suggest.Hint(key, known), strings.Join(known, ", "))
		}
	}
}

// textOf is a scalar as it is written, or a collection as compact JSON.
func textOf(node *yamldoc.Node) string {
	if node.IsScalar() {
		return node.Display()
	}
	return js.JSON(js.FromYAMLData(node))
}

func (r *reader) runCase(node *yamldoc.Node) run.Case {
	given := run.NewCase()
	for _, pair := range r.pairs(node.Get("inputs"), "inputs") {
		given.Inputs.Set(pair.Key.Text, js.FromYAMLData(pair.Value))
	}
	for _, pair := range r.pairs(node.Get("files"), "files") {
		given.Files[pair.Key.Text] = textOf(pair.Value)
	}
	for _, pair := range r.pairs(node.Get("stubs"), "stubs") {
		answers := pair.Value.Items
		if !pair.Value.Is(yamldoc.List) {
			answers = []*yamldoc.Node{pair.Value}
		}
		for _, answer := range answers {
			var value js.Value = js.String(answer.Display())
			if !answer.IsScalar() {
				value = js.FromYAMLData(answer)
			}
			given.Stubs[pair.Key.Text] = append(given.Stubs[pair.Key.Text], value)
		}
	}
	if now := node.Get("now"); !isAbsent(now) {
		var err error
		if given.Now, err = ParseTime(now.Display()); err != nil {
			r.fault(now, "now %s", err)
		}
	}
	return given
}

// ParseTime reads the time of a run.
func ParseTime(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, nil
		}
	}
	return time.Time{}, fmt.Errorf("must be written as 2026-03-01 or 2026-03-01T09:30:00Z, not as %s", source.Quote(text))
}

// ReadCase reads what one run is given, from YAML or JSON, as a test that expects nothing.
func ReadCase(text string) (Test, []Fault) {
	var r reader
	// YAML parsers differ from JSON's at the edges, such as long keys and halves of surrogate pairs.
	root := nodeOf(js.Parse(text))
	if root == nil {
		r.text = text
		root = r.parse()
	}
	r.keys(root, "a case", caseKeys)
	test := Test{Case: r.runCase(root), given: root, text: r.text}
	return test, r.faults
}

func nodeOf(value js.Value) *yamldoc.Node {
	if value == nil {
		return nil
	}
	node := new(yamldoc.Node)
	switch value := value.(type) {
	case js.String:
		node.Kind, node.Text = yamldoc.String, string(value)
	case js.Number:
		node.Kind, node.Text = yamldoc.Number, js.Text(value)
	case js.Bool:
		node.Kind, node.Text = yamldoc.Bool, js.Text(value)
	case js.List:
		node.Kind = yamldoc.List
		for _, item := range value {
			node.Items = append(node.Items, nodeOf(item))
		}
	case *js.Object:
		node.Kind = yamldoc.Map
		for key, member := range value.All() {
			node.Pairs = append(node.Pairs, yamldoc.Pair{Key: nodeOf(js.String(key)), Value: nodeOf(member)})
		}
	}
	return node
}
