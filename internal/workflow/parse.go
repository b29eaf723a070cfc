package workflow

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The limits on one workflow.
const (
	maxNodes = 5_000
	maxReads = 20_000
)

// Parse reads file as a runtime of this dialect does.
func Parse(file *source.File, dialect *Dialect) *Workflow {
	w := &Workflow{File: file, Dialect: dialect, Content: source.Span{End: len(file.Text)}}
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
	doc, err := yamldoc.Parse(text, w.Content)
	if err != nil && w.Dialect.Fenced {
		doc, err = yamldoc.Parse(yamldoc.RepairBullets(text, w.Content), w.Content)
	}
	switch {
	case err == nil:
	case err.Limit != nil:
		w.Limit = err.Limit
		return nil
	case w.Dialect.Fenced && hasShallowBlockText(text, w.Content):
		w.fault(Unread, err.Span, "the text after a | is not indented deeper than its key", "Indent the text: only LLM Hub repairs this.")
		return nil
	default:
		w.fault(Malformed, err.Span, "it is not valid YAML: "+err.Problem, err.Advice)
		return nil
	}
	w.YAML = doc
	root := doc.Root
	w.Name = root.Get("name").Display()
	if inner := root.Get("workflow"); w.Dialect.Fenced && inner.Is(yamldoc.Map) {
		root = inner
	}
	if w.Name == "" {
		w.Name = root.Get("name").Display()
	}
	pair, ok := root.Pair("nodes")
	switch {
	case !ok:
		w.fault(Malformed, source.LineAt(text, w.Content.Start).Span, "it has no nodes list at its top level", `Put the steps in a list under "nodes:".`)
	case !pair.Value.Is(yamldoc.List):
		w.fault(Malformed, pair.Key.Span, "its nodes key holds "+pair.Value.Kind.String()+", not a list", `Start each node with "- ".`)
	default:
		return pair.Value
	}
	return nil
}

// keepNodes sorts the list into kept and dropped nodes, and returns the ids of the dropped.
func (w *Workflow) keepNodes(list *yamldoc.Node) map[string]bool {
	dropped := map[string]bool{}
	for i, item := range list.Items {
		id := item.Get("id").Display()
		if id == "" {
			id = "node-" + strconv.Itoa(i+1)
		}
		name := item.Get("type").Str()
		if nodeType, known := w.Dialect.Types[name]; known {
			w.Nodes = append(w.Nodes, &Node{NodeType: nodeType, YAML: item, ID: id, Type: name})
		} else {
			w.Dropped, dropped[id] = append(w.Dropped, item), true
		}
	}
	return dropped
}

// link sets each node's successors. A dropped node is stepped over, as on GemiHub's server.
func (w *Workflow) link(droppedIDs map[string]bool) {
	indexes := w.indexIDs()
	for i, node := range w.Nodes {
		keys := []string{"next"}
		if node.Branches() {
			keys = []string{"trueNext", "falseNext"}
		}
		for _, key := range keys {
			value := node.YAML.Get(key)
			id := value.Display()
			next, known := indexes[id]
			switch {
			case id == "" && key == "trueNext":
				w.fault(BadEdge, node.Head(), fmt.Sprintf("the %s node %s has no trueNext", node.Type, source.Quote(node.ID)),
					"Add trueNext with the id of the node to run when the condition holds.")
			case id == "" && i+1 < len(w.Nodes):
				next = i + 1
			case id == "" || id == "end":
				next = -1
			case !known && droppedIDs[id]:
				w.Parses = false // the dropped node is the fault to report
			case !known:
				w.fault(BadEdge, value.Span, fmt.Sprintf("%s names %s, and no node has that id%s", key, source.Quote(id), w.idHint(id)),
					`Name a node's id, or "end" to stop.`)
			case w.Dialect.Fenced && key == "next" && next <= i && w.Nodes[next].Type != "while":
				w.fault(BackwardEdge, value.Span, "next leads back to "+source.Quote(id)+", which is not a while node", "Loop through a while node.")
			}
			node.Next = append(node.Next, next)
		}
	}
}

func (w *Workflow) indexIDs() map[string]int {
	indexes := make(map[string]int, len(w.Nodes))
	repeats := map[string]int{}
	for i, node := range w.Nodes {
		id := node.ID
		if _, taken := indexes[id]; taken {
			span := node.Head()
			if written := node.YAML.Get("id"); written != nil {
				span = written.Span
			}
			w.fault(RepeatedID, span, "an earlier node also has the id "+source.Quote(id), "Give each node its own id.")
			repeats[id]++
			id += "_" + strconv.Itoa(repeats[id]+1)
		}
		if _, taken := indexes[id]; !taken {
			indexes[id] = i
		}
	}
	return indexes
}

func (w *Workflow) idHint(id string) string {
	const mostHints, longestID = 10, 64 // each hint compares id with every other
	if len(w.Faults) >= mostHints || len(id) > longestID {
		return ""
	}
	ids := []string{"end"}
	for _, node := range w.Nodes {
		if len(node.ID) <= 2*len(id)+2 && !strings.ContainsAny(node.ID, "\r\n") {
			ids = append(ids, node.ID)
		}
	}
	return suggest.Hint(id, ids)
}
