package vet

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// The bounds on following one workflow's paths. Past them the edges alone decide.
const (
	mostWork    = 400_000
	longestText = 4 << 10
)

// paths is what following every path that a run can take has shown. A test is decided where its values are known,
// or where the path has already met it; otherwise both ways are followed.
type paths struct {
	*checker
	complete bool
	watched  map[string]bool // names whose being set is in doubt
	tracked  map[string]bool // names whose values a test depends on
	computed map[string]bool // those of them that are made from other values
	work     int
	seen     map[string]bool
	waiting  []*state

	unset         map[readAt]bool
	held, refused map[int]bool // the loops whose test was true, and false
	left          map[int]bool // the loops that some path got out of
	overrun       map[int]string
}

type readAt struct {
	at   int
	name string
}

// state is one path, at the node that it is about to enter.
type state struct {
	at, steps int
	set       map[string]bool
	values    map[string]js.Value
	facts     map[string]fact
	rounds    map[int]int // of the loops under way
}

// fact is the answer that a path has taken for a test of unknown values. It holds until one of the node's reads changes.
type fact struct {
	holds bool
	node  *workflow.Node
}

func (c *checker) explore() *paths {
	p := &paths{
		checker: c, watched: map[string]bool{}, tracked: map[string]bool{}, computed: map[string]bool{},
		seen: map[string]bool{}, unset: map[readAt]bool{},
		held: map[int]bool{}, refused: map[int]bool{}, left: map[int]bool{}, overrun: map[int]string{},
	}
	loops, tests := false, false
	for _, node := range c.Nodes {
		loops, tests = loops || node.Action == workflow.Loop, tests || node.Branches()
		for _, read := range node.Reads {
			if c.mayStayUnset(node, read) {
				p.watched[read.Name] = true
			}
			if node.Branches() {
				p.track(read.Name)
			}
		}
	}
	if !loops && (!tests || len(p.watched) == 0) || len(c.broken) > 0 || len(c.withheld) > 0 || len(c.Dropped) > 0 {
		return p
	}
	p.waiting = []*state{{set: map[string]bool{}, values: map[string]js.Value{}, facts: map[string]fact{}, rounds: map[int]int{}}}
	for len(p.waiting) > 0 && p.work < mostWork {
		s := p.waiting[len(p.waiting)-1]
		p.waiting = p.waiting[:len(p.waiting)-1]
		for goesOn := true; goesOn && p.work < mostWork; {
			goesOn = p.advance(s)
		}
	}
	p.complete = p.work < mostWork
	return p
}

func (p *paths) track(name string) {
	if p.tracked[name] {
		return
	}
	p.tracked[name] = true
	for _, s := range p.setters[name] {
		if node := p.Nodes[s.at]; node.Assigns() {
			for _, read := range node.Reads {
				p.computed[name] = true
				p.track(read.Name)
			}
		}
	}
}

// findsUnset reports whether some path may come to the node at without having set name.
func (p *paths) findsUnset(at int, name string) bool {
	return !p.complete || p.unset[readAt{at, name}]
}

// neverHolds reports whether every path finds a loop's condition false.
func (p *paths) neverHolds(at int) bool { return p.complete && p.refused[at] && !p.held[at] }

// runsAway says why no path that enters a loop gets out of it, or is "".
func (p *paths) runsAway(at int) string {
	if !p.complete || p.left[at] {
		return ""
	}
	return p.overrun[at]
}

// advance takes one step, and reports whether the path goes on.
func (p *paths) advance(s *state) bool {
	if s.at == workflow.End {
		for loop := range s.rounds {
			p.left[loop] = true
		}
		return false
	}
	node := p.Nodes[s.at]
	p.work += 1 + len(node.Reads) + len(node.Sets)
	if s.steps++; s.steps >= p.Dialect.Executor.MaxSteps {
		return p.giveUp(s, "the run will fail in this loop, because it reaches the limit of "+number(p.Dialect.Executor.MaxSteps)+" steps")
	}
	for _, read := range node.Reads {
		if p.watched[read.Name] && !s.set[read.Name] {
			p.unset[readAt{s.at, read.Name}] = true
		}
	}
	p.write(s, node)
	switch {
	case len(node.Next) == 1:
		s.at = node.Next[0]
		return true
	case !p.isNew(s):
		return false
	case node.Action == workflow.Decide:
		for _, next := range node.Next {
			p.fork(s).at = next
		}
		return false
	}
	holds, known := p.decide(s, node)
	if !known {
		if s.rounds[s.at] > 0 || slices.ContainsFunc(node.Next, func(next int) bool {
			return next != workflow.End && next <= s.at && p.Nodes[next].Action != workflow.Loop
		}) {
			// An unknown number of rounds may follow, so counters are no longer followed.
			maps.DeleteFunc(s.values, func(name string, _ js.Value) bool { return p.computed[name] })
		}
		other := p.fork(s)
		p.assume(other, node, false)
		p.take(other, node, false)
		holds = true
		p.assume(s, node, true)
	}
	return p.take(s, node, holds)
}

func (p *paths) giveUp(s *state, reason string) bool {
	for loop := range s.rounds {
		p.overrun[loop] = reason
	}
	return false
}

func (p *paths) take(s *state, node *workflow.Node, holds bool) bool {
	at := s.at
	if !holds {
		if node.Action == workflow.Loop {
			p.refused[at], p.left[at] = true, p.left[at] || s.rounds[at] > 0
			delete(s.rounds, at)
		}
		s.at = node.Next[1]
		return true
	}
	if node.Action == workflow.Loop {
		p.held[at] = true
		if s.rounds[at]++; s.rounds[at] > p.Dialect.Executor.MaxRounds {
			p.overrun[at] = "the run will fail here, because this condition still holds after the limit of " + number(p.Dialect.Executor.MaxRounds) + " rounds"
			return false
		}
	}
	s.at = node.Next[0]
	return true
}

func (p *paths) fork(s *state) *state {
	other := &state{s.at, s.steps, maps.Clone(s.set), maps.Clone(s.values), maps.Clone(s.facts), maps.Clone(s.rounds)}
	p.waiting = append(p.waiting, other)
	return other
}

// isNew reports whether no path has stood at this node knowing the same.
func (p *paths) isNew(s *state) bool {
	parts := make([]string, 0, len(s.set)+len(s.values)+len(s.facts)+len(s.rounds))
	for name := range s.set {
		parts = append(parts, "s"+name)
	}
	for name, value := range s.values {
		parts = append(parts, "v"+name+"="+js.Text(value))
	}
	for test, f := range s.facts {
		parts = append(parts, strconv.FormatBool(f.holds)+test)
	}
	for loop := range s.rounds {
		parts = append(parts, "l"+strconv.Itoa(loop))
	}
	slices.Sort(parts)
	key := strconv.Itoa(s.at) + "\x00" + strings.Join(parts, "\x00")
	p.work += 8 + 4*len(parts) + len(key)/16
	if p.seen[key] {
		if s.rounds[s.at] > 0 && p.overrun[s.at] == "" {
			p.overrun[s.at] = "this condition never turns false, so the run will go round until it fails at its limit"
		}
		return false
	}
	p.seen[key] = true
	return true
}
