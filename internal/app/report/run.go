package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Run is a dry run of one workflow.
type Run struct {
	*run.Result
	Target string
	// PathOf returns the path to show for a file of the run.
	PathOf func(run.Place) string
	// Test, if set, is the test that gave the run its inputs, with its one verdict.
	Test *TestFile
}

// WriteJSON writes the run as one document.
func (r Run) WriteJSON(out io.Writer) {
	type located struct {
		Path string `json:"path"`
		Line int    `json:"line"`
	}
	type failure struct {
		Node    *string  `json:"node"`
		Kind    run.Kind `json:"kind"`
		Message string   `json:"message"`
		Help    string   `json:"help"`
		located
	}
	var failed *failure
	if f := r.Failure; f != nil {
		if failed = (&failure{nil, f.Kind, f.Message, f.Help, located{r.PathOf(f.Place), f.Place.Line}}); f.Node != "" {
			failed.Node = &f.Node
		}
	}
	effects, unresolved := []*js.Object{}, []map[string]string{}
	for _, effect := range r.Effects {
		fields := new(js.Object).Set("node", js.String(effect.Node))
		for key, value := range effect.Fields.All() {
			fields.Set(key, value)
		}
		effects = append(effects, fields)
	}
	for _, left := range r.Leftovers {
		unresolved = append(unresolved, map[string]string{"node": left.Node, "text": left.Text})
	}
	_, _ = fmt.Fprintf(out, `{"version": %d, "target": %q, "status": %q, "steps": %d, "modelCalls": %d, "truncated": %t`,
		jsonVersion, r.Target, r.Status, r.Steps, r.ModelCalls, r.Truncated)
	writeField(out, "error", failed)
	writeField(out, "visited", list(r.Visited))
	writeField(out, "variables", r.Variables)
	writeItems(out, "effects", effects)
	writeItems(out, "unresolved", unresolved)
	writeField(out, "standIns", list(r.StandIns))
	writeField(out, "notes", list(r.Notes))
	if r.Test != nil {
		writeField(out, "failures", differenceLines(r.Test.Verdicts[0]))
	}
	_, _ = io.WriteString(out, "}\n")
}

// writeField adds a key to an open document.
func writeField[Value any](out io.Writer, key string, value Value) {
	_, _ = fmt.Fprintf(out, ",\n %q:", key)
	(&jsonList[Value]{out: out}).Add(value)
}

// writeItems is writeField for a list, with one item on each line.
func writeItems[Item any](out io.Writer, key string, items []Item) {
	_, _ = fmt.Fprintf(out, ",\n %q: [", key)
	lines := jsonList[Item]{out: out}
	for _, item := range items {
		lines.Add(item)
	}
	_, _ = io.WriteString(out, "]")
}

// Text tells the run to a person: its steps, what the chat gets, and what went wrong.
func (r Run) Text(style Style) string {
	var out strings.Builder
	r.writeSteps(&out, style)
	if r.Variables.Len() > 0 {
		const most = 100
		heading := "The chat gets"
		if r.Failure != nil {
			heading = "With the error, the chat gets"
		}
		out.WriteString("\n" + style.paint(heading, color.Bold) + "\n")
		shown := 0
		for name, value := range r.Variables.All() {
			if shown++; shown > most {
				fmt.Fprintf(&out, "  and %d more\n", r.Variables.Len()-most)
				break
			}
			writeValue(&out, "  ", excerpt.Head(name, 100)+" =", excerpt.Head(js.Text(value), 1000), style)
		}
	}
	if out.Len() > 0 {
		out.WriteString("\n")
	}
	r.writeProblems(&out, style)
	if r.Test != nil {
		out.WriteString(cmp.Or(r.Test.failures(style), "The test passes.\n"))
	}
	return out.String()
}

func (r Run) writeSteps(out *strings.Builder, style Style) {
	last := 0
	for _, step := range r.Trace.Steps {
		if step.Number > last+1 {
			fmt.Fprintf(out, "     … %s left out; --format json lists them\n", Plural(step.Number-last-1, "step"))
		}
		last = max(last, step.Number)
		indent := strings.Repeat("    ", min(step.Depth, 10))
		name := style.paint(Visible(excerpt.Head(step.Node, 100)), color.Bold)
		if step.Number == 0 {
			fmt.Fprintf(out, "     %sback in %s\n", indent, name)
		} else {
			fmt.Fprintf(out, "%s%3d  %s %s\n", indent, step.Number, name, style.paint("("+step.Type+")", color.Faint))
		}
		for _, detail := range step.Details {
			if detail.Sets {
				writeValue(out, indent+"       ", detail.Label+" =", excerpt.Head(detail.Text, 300), style)
			} else {
				writeValue(out, indent+"       ", detail.Label+":", detail.Text, style)
			}
		}
	}
}

// writeValue puts a text of several lines behind a bar, so that no line of it can pass for ours.
func writeValue(out *strings.Builder, indent, label, text string, style Style) {
	out.WriteString(indent + style.paint(Visible(label), color.FgCyan))
	if !strings.Contains(text, "\n") {
		out.WriteString(" " + cmp.Or(Visible(text), `""`) + "\n")
		return
	}
	out.WriteString("\n")
	for line := range strings.SplitSeq(strings.TrimSuffix(VisibleLines(text), "\n"), "\n") {
		out.WriteString(strings.TrimRight(indent+"  | "+line, " ") + "\n")
	}
}

func (r Run) writeProblems(out *strings.Builder, style Style) {
	problem := func(place run.Place, label, message string) {
		fmt.Fprintf(out, "%s %s %s\n", style.paint(fmt.Sprintf("%s:%d:", Visible(r.PathOf(place)), place.Line), color.Bold),
			style.paint(label+":", color.Bold, color.FgRed), Visible(message))
	}
	help := func(text string) { fmt.Fprintf(out, "  %s %s\n", style.paint("help:", color.Bold), Visible(text)) }
	for _, left := range r.Leftovers {
		problem(left.Place, "unresolved", fmt.Sprintf("%s stays in the text of %s: %s", left.Text, excerpt.Head(left.Node, 100), left.Why))
		if left.Input != "" {
			help("If it is an input, add --input " + left.Input + "=TEXT.")
		}
	}
	if f := r.Failure; f != nil {
		if problem(f.Place, "error", fmt.Sprintf("%s failed: %s [%s]", f.Culprit(), f.Message, f.Kind)); f.Help != "" {
			help(f.Help)
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintf(out, "%s %s\n", style.paint("note:", color.Bold), Visible(note))
	}
	if len(r.StandIns) > 0 {
		fmt.Fprintf(out, "%s The answers of %s were made up. To choose one, add --stub %s=TEXT.\n", style.paint("note:", color.Bold),
			Visible(excerpt.Head(strings.Join(r.StandIns, ", "), 300)), Visible(excerpt.Head(r.StandIns[0], 100)))
	}
	ending := map[run.Status]string{run.Completed: "Completed", run.Failed: "Failed", run.LoadError: "Not loaded"}[r.Status]
	fmt.Fprintf(out, "%s on %s: %s, %s", ending, r.Target, Plural(r.Steps, "step"), Plural(r.ModelCalls, "model call"))
	if len(r.Leftovers) > 0 {
		out.WriteString(", " + Plural(len(r.Leftovers), "unresolved placeholder"))
	}
	out.WriteString(". Nothing was sent or written.\n")
}
