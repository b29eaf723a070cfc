package flowtest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Difference is one expectation that a run did not meet.
type Difference struct {
	Line    int // in the test file
	Problem string
	Help    string
	// Want and Got are set if two texts differ. Long ones are cut to the part where they first do.
	Want, Got string
}

// Verdict is how one test went.
type Verdict struct {
	Name        string
	Line        int
	Differences []Difference
}

// Passed reports whether the test met every expectation.
func (v Verdict) Passed() bool { return len(v.Differences) == 0 }

type checker struct {
	Test
	result      *run.Result
	differences []Difference
}

// Check compares a run with what the test expects.
func (t Test) Check(result *run.Result) Verdict {
	c := checker{Test: t, result: result}
	if c.checkCuts() && c.checkEnding() {
		c.checkLeftovers()
		c.checkVariables()
		c.checkFiles()
		c.checkPath()
		c.checkEffects()
	}
	for _, id := range result.StrayStubs {
		c.differ(nil, Difference{Problem: fmt.Sprintf("the stub %q is never used, because no node has that id", id)})
	}
	if c.differences != nil { // they may follow from these, which fail no test by themselves
		c.differences = append(t.Cuts(result), c.differences...)
	}
	return Verdict{t.Name, t.Line, c.differences}
}

func (c *checker) differ(at *yamldoc.Node, difference Difference) {
	const most = 20
	if len(c.differences) == most {
		return
	}
	if difference.Line = c.Line; at != nil {
		difference.Line = lineAt(c.text, at.Start)
	}
	c.differences = append(c.differences, difference)
}

func (c *checker) where(place run.Place) string {
	return cmp.Or(place.File, c.Workflow) + ":" + strconv.Itoa(place.Line)
}

// checkEnding returns false after a failure that was not expected, from which every other difference would follow.
func (c *checker) checkEnding() bool {
	want, got := c.expect.Get("error"), c.result.Failure
	kind, node := want.Str(), want.Get("node").Display()
	if want.Is(yamldoc.Map) {
		kind = want.Get("kind").Str()
	}
	switch {
	case got == nil && !isAbsent(want):
		c.differ(want, Difference{Problem: "the run completed, and should have failed"})
	case got != nil && (isAbsent(want) || kind != "" && kind != string(got.Kind) || node != "" && node != got.Node):
		problem := fmt.Sprintf("%s failed at %s (%s): %s", got.Culprit(), c.where(got.Place), got.Kind, got.Message)
		if !isAbsent(want) {
			problem += "; the error should have been " + want.Display()
		}
		c.differ(want, Difference{Problem: problem, Help: got.Help})
		c.checkLeftovers()
		return false
	}
	return true
}

func (c *checker) checkLeftovers() {
	want := c.expect.Get("unresolved")
	if isAbsent(want) && !isAbsent(c.expect.Get("error")) {
		return
	}
	wanted := scalars(want)
	for _, left := range c.result.Leftovers {
		if !slices.Contains(wanted, left.Text) {
			c.differ(nil, Difference{Problem: fmt.Sprintf("%s stays in the text of %s at %s: %s", left.Text, left.Node, c.where(left.Place), left.Why)})
		}
	}
	for _, text := range wanted {
		if !slices.ContainsFunc(c.result.Leftovers, func(left run.Leftover) bool { return left.Text == text }) {
			c.differ(want, Difference{Problem: text + " is not left unresolved"})
		}
	}
}

func scalars(list *yamldoc.Node) (texts []string) {
	if list != nil {
		for _, item := range list.Items {
			texts = append(texts, item.Display())
		}
	}
	return texts
}

func pairsOf(node *yamldoc.Node) []yamldoc.Pair {
	if node == nil {
		return nil
	}
	return node.Pairs
}

func (c *checker) checkVariables() {
	for _, pair := range pairsOf(c.expect.Get("variables")) {
		c.compare(pair.Key, "the variable "+pair.Key.Text, js.FromYAMLData(pair.Value), c.result.Variables.Get(pair.Key.Text))
	}
}

func (c *checker) checkFiles() {
	for _, pair := range pairsOf(c.expect.Get("files")) {
		var got js.Value
		what := "the file " + pair.Key.Text
		if text, exists := c.result.File(pair.Key.Text); exists {
			got = js.String(text)
		} else if changed := c.result.Changed(); len(changed) > 0 && !isAbsent(pair.Value) {
			c.differ(pair.Key, Difference{Problem: what + " does not exist", Help: "The run changed " + shortened(strings.Join(changed, ", "), 0) + "."})
			continue
		}
		c.compare(pair.Key, what, wantedText(pair.Value), got)
	}
}

// wantedText is an expectation of something that can only be text, where 5 means "5".
func wantedText(node *yamldoc.Node) js.Value {
	if node.IsScalar() && !isAbsent(node) {
		return js.String(node.Text)
	}
	return js.FromYAMLData(node)
}

func (c *checker) checkPath() {
	if calls := c.expect.Get("model-calls"); calls != nil {
		c.compare(calls, "the count of model calls", js.FromYAMLData(calls), js.Number(c.result.ModelCalls))
	}
	if visited := c.expect.Get("visited"); !isAbsent(visited) {
		c.compare(visited, "the path", js.String(strings.Join(scalars(visited), "\n")), js.String(strings.Join(c.result.Visited, "\n")))
	}
}

func (c *checker) checkEffects() {
	byNode := map[string][]*js.Object{}
	for _, effect := range c.result.Effects {
		byNode[effect.Node] = append(byNode[effect.Node], effect.Fields)
	}
	for _, pair := range pairsOf(c.expect.Get("effects")) {
		node := pair.Key.Text
		if c.result.Truncated {
			c.differ(pair.Key, Difference{Problem: "the run is too long for its effects to be compared"})
			return
		}
		if c.result.LacksNode(node) {
			c.differ(pair.Key, Difference{Problem: fmt.Sprintf("no node has the id %q", node)})
			continue
		}
		if len(byNode[node]) != len(pair.Value.Items) {
			c.compare(pair.Key, "the count of the effects of "+node, js.Number(len(pair.Value.Items)), js.Number(len(byNode[node])))
			continue
		}
		for i, effect := range pair.Value.Items {
			for _, field := range effect.Pairs {
				what := fmt.Sprintf("the %s of %s (visit %d)", field.Key.Text, node, i+1)
				c.compare(field.Key, what, wantedText(field.Value), byNode[node][i].Get(field.Key.Text))
			}
		}
	}
}
