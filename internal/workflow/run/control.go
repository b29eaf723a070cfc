package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

func (v *visit) declare() {
	name := v.text("name")
	switch kept := v.scope.Variables.Get(name); {
	case kept != nil && v.node.Property("value") == "":
		v.set(name, kept)
	case v.dialect.Executor.DeclareComputes:
		v.assign()
	default:
		v.set(name, js.Settle(v.text("value")))
	}
}

func (v *visit) assign() {
	text := v.text("value")
	value, err := v.scope.Compute(text)
	v.stop(err)
	if _, isText := value.(js.String); isText && isSum(v.node.Property("value"), text) && !strings.Contains(text, standInMark) {
		v.result.note(v.node.RunID + " did no arithmetic and saved text, because a side of " + source.Quote(v.node.Property("value")) + " is not a number.")
	}
	v.save("name", value)
}

// isSum reports whether template is meant as arithmetic. A dash or a slash also joins words, so it needs a number in front.
func isSum(template, expanded string) bool {
	const longest = 200
	filled, _ := workflow.Fill(template[:min(len(template), longest)], '1')
	sum, ok := expr.SplitArithmetic(filled)
	_, startsWithNumber := js.LeadingNumber(expanded)
	return ok && strings.Contains(filled, " "+string(sum.Operator)+" ") && (startsWithNumber || sum.Operator != '-' && sum.Operator != '/')
}

// branch takes the second edge if the condition does not hold.
func (v *visit) branch() {
	written := v.node.Property("condition")
	condition, ok := v.scope.Split(written)
	if !ok {
		v.fail(BadCondition, "Use one of "+strings.Join(expr.Operators, " ")+", once. Join two tests with two nodes.", "the condition %q has no operator that occurs exactly once", written)
		return
	}
	left, right := v.scope.Operand(v.expand("condition", condition.Left)), v.scope.Operand(v.expand("condition", condition.Right))
	holds := expr.Compare(left, condition.Operator, right)
	if !holds {
		v.edge = 1
	}
	v.tell(fmt.Sprint(holds), shownOperand(left)+" "+condition.Operator+" "+shownOperand(right))
}

func shownOperand(text string) string {
	if _, isNumber := js.Settle(text).(js.Number); isNumber {
		return text
	}
	return js.JSON(js.String(excerpt.Head(text, 100)))
}

func (v *visit) loop() {
	if v.branch(); v.edge != 0 {
		delete(v.rounds, v.node)
		return
	}
	if !v.seen[v.node] && len(v.flow.Body(slices.Index(v.flow.Nodes, v.node))) == 0 {
		v.result.note("Nothing leads back to the while " + v.node.RunID + ", so its body runs only once. Give the body's last node next: " + v.node.RunID + ".")
	}
	if v.rounds[v.node]++; v.rounds[v.node] > v.dialect.Executor.MaxRounds {
		v.fail(LoopLimit, "", "its condition still holds after %d rounds, where the runtime stops a loop", v.dialect.Executor.MaxRounds)
	}
}

func (v *visit) parseJSON() {
	text := js.Coerce(v.source())
	value := v.scope.ParseJSON(expr.Unfence(text))
	if value == nil {
		help := ""
		if js.Parse(text) != nil {
			help = "The text is JSON, but the runtime takes what stands between its two runs of three backticks."
		}
		v.fail(BadJSON, help, "its source is not JSON: %s", js.JSON(js.String(excerpt.Head(text, 200))))
	}
	v.save("saveTo", js.String(js.JSON(value)))
}
