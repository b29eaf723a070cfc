package vet

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// mostLoops bounds the loops that are examined, since each takes a few walks of the graph.
const mostLoops = 200

// checkLoops reports loops that cannot end, and loops that never go round.
func (c *checker) checkLoops(paths *paths) {
	if _, refused := c.Refusal(); refused || len(c.Dropped) > 0 {
		return
	}
	ending := c.CanEnd()
	examined, explained := 0, make([]bool, len(c.Nodes))
	for at, node := range c.Nodes {
		isHead := node.Action == workflow.Loop || slices.ContainsFunc(c.Before(at), func(from int) bool { return from >= at })
		if !isHead || !node.Reachable || explained[at] || examined == mostLoops {
			continue
		}
		examined++
		l := loop{at, node, c.Body(at)}
		if slices.ContainsFunc(l.body, func(i int) bool { return c.broken[c.Nodes[i]] }) || c.broken[node] {
			continue
		}
		if problem, found := c.loopProblem(l, ending[at], paths); found {
			problem.Topic, problem.Subject = Loop, node.ID
			c.add(problem)
			for _, i := range l.body {
				explained[i] = true
			}
		}
	}
}

// loop is a node with the nodes that lie on a way from it back to it.
type loop struct {
	at   int
	head *workflow.Node
	body []int // sorted, with the head; empty if nothing leads back
}

func (l loop) holds(at int) bool {
	_, found := slices.BinarySearch(l.body, at)
	return found
}

const fails = "the run will go round until it fails at its limit"

// circleProblem is loopProblem for a loop that is made of edges alone.
func (c *checker) circleProblem(l loop, canEnd bool) (Problem, bool) {
	problem := Problem{Span: l.head.Head(), Level: severity.Error}
	var tested []string
	for _, i := range l.body {
		if node := c.Nodes[i]; node.Action == workflow.Loop || node.Action == workflow.Decide {
			return problem, false // the circle is that loop's, or a model may end it
		} else if node.Branches() {
			tested = append(tested, readNames(node)...)
		}
	}
	slices.Sort(tested)
	if tested = slices.Compact(tested); !canEnd {
		problem.Message, problem.Help = "no edge leads out of the circle that starts here, so "+fails, `Give one of its nodes a way out, such as an if with "falseNext: end".`
		return problem, len(l.body) > 0
	}
	problem.Message, problem.Help = "nothing in the circle that starts here changes "+quoteEach(tested)+", so after one round "+fails, "Change what its test reads in each round."
	return problem, len(tested) > 0 && !slices.ContainsFunc(l.body, func(i int) bool { return maySet(c.Nodes[i], tested) })
}

func (c *checker) loopProblem(l loop, canEnd bool, paths *paths) (Problem, bool) {
	problem := Problem{Span: l.head.Head(), Level: severity.Error}
	if l.head.Action != workflow.Loop {
		return c.circleProblem(l, canEnd)
	}
	problem.Span = c.valueSpan(l.head, "condition")
	whenFalse := l.head.Next[1]
	names := readNames(l.head)
	changes := func(i int) bool { return maySet(c.Nodes[i], names) }
	breaksOut := slices.ContainsFunc(l.body, func(i int) bool {
		return i != l.at && slices.ContainsFunc(c.Nodes[i].Next, func(next int) bool { return !l.holds(next) })
	})
	switch {
	case len(l.body) == 0:
		problem.Level, problem.Message = 0, "nothing leads back to this while, so its body will run once at most"
		problem.Help = `Give the last node of the body "next: ` + l.head.RunID + `".`
		if l.head.YAML.Get("id") == nil {
			problem.Help = "Give this node an id, and the last node of the body a next that names it."
		}
	case whenFalse == l.head.Next[0] && (!breaksOut || len(names) > 0) || l.holds(whenFalse) && !canEnd:
		problem.Message, problem.Help = "the run enters the loop whether or not this condition holds, so "+fails, `Give the while a falseNext that leads past the body, or "falseNext: end".`
	case !breaksOut && len(names) > 0 && !slices.ContainsFunc(l.body, changes):
		problem.Message = "nothing in the loop changes " + quoteEach(names) + ", so once this condition holds " + fails
		problem.Help = "Change it in the body, as a set node does with value: \"" + braced(names[0]) + " + 1\"."
	case paths.runsAway(l.at) != "":
		problem.Message, problem.Help = paths.runsAway(l.at), "Check that each round brings the condition nearer to false, and that there are few enough rounds."
	case paths.neverHolds(l.at):
		problem.Level, problem.Message = 0, "this condition is always false when the run gets here, so the body will never run"
		problem.Help = "A while goes round as long as its condition holds. Check the operator and the starting value."
	default:
		return c.idleRound(l, names)
	}
	return problem, true
}

// idleRound finds a way round the loop on which nothing changes, so that the next round takes it again.
func (c *checker) idleRound(l loop, names []string) (Problem, bool) {
	tested := slices.Clone(names)
	for _, i := range l.body {
		if c.Nodes[i].Branches() {
			tested = append(tested, readNames(c.Nodes[i])...)
		}
	}
	seen := map[int]bool{}
	for queue := l.head.Next[:1:1]; len(queue) > 0 && len(names) > 0; queue = queue[1:] {
		at := queue[0]
		if seen[at] || !l.holds(at) {
			continue
		}
		node := c.Nodes[at]
		isIdle := node.Action == workflow.Branch || node.Action == workflow.ReadFile || node.Action == workflow.ParseJSON ||
			node.Assigns() && len(tested) < 100 && !maySet(node, slices.Concat(tested, readNames(node)))
		if seen[at] = true; !isIdle || maySet(node, names) {
			continue
		}
		if back := slices.Index(node.Next, l.at); back >= 0 && node.Action == workflow.Branch {
			span := node.Head()
			if written := node.Edges[back].Written; written != nil {
				span = written.Span
			}
			return Problem{
				Span:    span,
				Message: "this edge goes back to the while with " + quoteEach(names) + " unchanged, so the same round will repeat until the run fails",
				Help:    "Lead it to the node that moves the loop on.",
			}, true
		}
		queue = append(queue, node.Next...)
	}
	return Problem{}, false
}

func readNames(node *workflow.Node) []string {
	var names []string
	for _, read := range node.Reads {
		names = append(names, read.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// maySet reports whether the node may change one of names, or a value that one of them stands for.
func maySet(node *workflow.Node, names []string) bool {
	return node.SetsUnknownNames() || slices.ContainsFunc(node.Sets, func(write workflow.Write) bool {
		return !write.Ignored && slices.Contains(names, write.Name)
	})
}
