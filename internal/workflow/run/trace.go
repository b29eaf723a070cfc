package run

import "github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"

// Trace is a run told for a person: every step of a short one, and the two ends of a long one.
type Trace struct {
	Steps []*Step

	long bool
}

// Step is one visit to a node.
type Step struct {
	Number     int // from 1; 0 for the return from a call
	Depth      int // how many calls down
	Node, Type string
	Details    []Detail
}

// Detail is one thing that a step sent, decided or set. A long text is cut short.
type Detail struct {
	Label, Text string
	// Sets is whether Label is a variable, and Text its new value.
	Sets bool
}

func (t *Trace) add(step *Step) *Step {
	const whole, head, tail = 200, 30, 10
	if t.Steps = append(t.Steps, step); t.long || len(t.Steps) > whole {
		t.Steps, t.long = append(t.Steps[:head], t.Steps[len(t.Steps)-tail:]...), true
	}
	return step
}

func (s *Step) tell(detail Detail) {
	const mostDetails, longestText = 30, 4000
	if len(s.Details) < mostDetails {
		s.Details = append(s.Details, Detail{excerpt.Head(detail.Label, longestName), excerpt.Head(detail.Text, longestText), detail.Sets})
	}
}
