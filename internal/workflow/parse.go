package workflow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The limits on one workflow.
const (
	maxNodes = 5_000
	maxReads = 20_000
)

// Parse reads file as a runtime of this dialect does.
func Parse(file *source.File, dialect *Dialect) *Workflow { return ParseNamed(file, dialect, "") }

// ParseNamed is Parse for a call that gives a name, which picks one item of a file that holds a workflows list.
func ParseNamed(file *source.File, dialect *Dialect, name string) *Workflow {
	w := &Workflow{File: file, Dialect: dialect, Item: name, Content: source.Span{End: len(file.Text)}}
	list := w.readList()
	if list == nil {
		return w
	}
	if len(list.Items) > maxNodes {
		w.Limit = &source.Limit{Offset: list.Items[maxNodes].Start, What: "more than 5,000 nodes"}
		return w
	}
	droppedIDs := w.keepNodes(list)
	w.Parses = len(w.Nodes) > 0
	if len(list.Items) == 0 {
		w.fault(Malformed, list.Span, "its nodes list is empty", "Add at least one node.")
	}
	w.link(droppedIDs)
	if w.Parses {
		w.analyze()
	}
	return w
}

func (w *Workflow) fault(kind FaultKind, span source.Span, problem, advice string) {
	fault := Fault{Span: span, Kind: kind, Problem: problem, Advice: advice}
	w.Faults, w.Parses = append(w.Faults, fault), w.Parses && !fault.Stops()
}

// readList returns the nodes list, or nil after noting why there is none.
func (w *Workflow) readList() *yamldoc.Node {
	text := w.File.Text
	if w.Dialect.Fenced && !w.enterFence() {
		return nil
	}
	doc := w.parseYAML()
	if doc == nil {
		return nil
	}
	w.YAML = doc
	root := doc.Root
	w.Name = root.Get("name").Display()
	if inner := root.Get("workflow"); w.Dialect.Lenient && inner.Is(yamldoc.Map) {
		root, w.NewForm = inner, w.NewForm || !w.Dialect.Fenced
	}
	if items := w.Items(); w.Item != "" && len(items) > 0 {
		i := slices.Index(items, w.Item)
		if i < 0 {
			w.fault(NoSuchItem, source.LineAt(text, w.Content.Start).Span, "its workflows list has none named "+source.Quote(w.Item), "Correct the name in the call.")
			return nil
		}
		root = root.Get("workflows").Items[i]
	}
	if w.Name == "" {
		w.Name = root.Get("name").Display()
	}
	pair, ok := root.Pair("nodes")
	switch {
	case !ok && w.Item == "" && len(w.Items()) > 0:
		w.fault(Malformed, source.LineAt(text, w.Content.Start).Span, "it has no nodes list at its top level",
			"Only a workflow node with a name can run an item of a workflows list. Give the call one, or keep one workflow in the file.")
	case !ok:
		w.fault(Malformed, source.LineAt(text, w.Content.Start).Span, "it has no nodes list at its top level", `Put the steps in a list under "nodes:".`)
	case !pair.Value.Is(yamldoc.List):
		w.fault(Malformed, pair.Key.Span, "its nodes key holds "+pair.Value.Kind.String()+", not a list", `Start each node with "- ".`)
	default:
		return pair.Value
	}
	return nil
}

// parseYAML returns the file's YAML, or nil after noting why there is none.
func (w *Workflow) parseYAML() *yamldoc.Doc {
	text := w.File.Text
	doc, err := yamldoc.Parse(text, w.Content)
	if err != nil && w.Dialect.Lenient {
		text = yamldoc.RepairBullets(text, w.Content)
		doc, err = yamldoc.Parse(text, w.Content)
	}
	if err == nil {
		return doc
	}
	if w.Limit = err.Limit; w.Limit != nil {
		return nil
	}
	const shallow, indent = "the text after a | is not indented deeper than its key", "Indent the text deeper than its key."
	if w.Dialect.Lenient {
		if doc, first := w.Dialect.parseIndented(text, w.Content); doc != nil {
			w.fault(Reindented, first, shallow, indent)
			w.NewForm = true
			return doc
		} else if first.End > 0 {
			w.fault(Unread, err.Span, shallow, indent)
			return nil
		}
	}
	w.fault(Malformed, err.Span, "it is not valid YAML: "+err.Problem, err.Advice)
	return nil
}

// Items returns the name of each item of the file's workflows list, if it has one.
func (w *Workflow) Items() (names []string) {
	if w.YAML != nil && w.YAML.Root.Get("workflows").Is(yamldoc.List) {
		for _, item := range w.YAML.Root.Get("workflows").Items {
			names = append(names, item.Get("name").Str())
		}
	}
	return names
}

// keepNodes sorts the list into kept and dropped nodes, and returns the ids of the dropped.
func (w *Workflow) keepNodes(list *yamldoc.Node) map[string]bool {
	dropped := map[string]bool{}
	for i, item := range list.Items {
		id := w.Dialect.text(item.Get("id"))
		if id == "" {
			id = "node-" + strconv.Itoa(i+1)
		}
		name := item.Get("type").Str()
		if nodeType, known := w.Dialect.Types[name]; known {
			w.Nodes = append(w.Nodes, &Node{NodeType: nodeType, YAML: item, ID: id, RunID: id, Type: name, dialect: w.Dialect, position: i})
			w.NewForm = w.NewForm || nodeType.NewForm
		} else {
			w.Dropped, dropped[id] = append(w.Dropped, item), true
		}
	}
	return dropped
}

// HasKnownNodes reports whether the file is a workflow at all. It wants half the nodes to be known,
// since other tools have nodes of type "http" or "if" among their own. A file that is not valid YAML is judged by its lines.
func (w *Workflow) HasKnownNodes() bool {
	known, unknown := len(w.Nodes), 0
	count := func(name string) {
		if w.Dialect.Recognises(name) {
			known++
		} else {
			unknown++
		}
	}
	for _, node := range w.Dropped {
		count(node.Get("type").Str())
	}
	if w.YAML == nil || w.YAML.Root.Get("workflow").Is(yamldoc.Map) && known+unknown == 0 {
		hasList := false
		for line := range strings.Lines(strings.TrimPrefix(w.File.Text, source.BOM)) {
			hasList = hasList || strings.HasPrefix(line, "nodes:") || w.YAML != nil && strings.TrimSpace(line) == "nodes:"
			if value, ok := strings.CutPrefix(strings.TrimLeft(line, " \t-"), "type:"); ok && hasList {
				count(strings.Trim(value, " \t\r\n\"'"))
			}
		}
	}
	return known > 0 && known >= unknown
}
