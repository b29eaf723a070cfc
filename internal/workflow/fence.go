package workflow

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// fence is a workflow's place in a Markdown file, found as the runtimes find it: by lines, at column 0.
type fence struct{ opening, content source.Span }

func findFences(text string) []fence {
	var fences []fence
	var open fence
	ticks := ""
	start := source.AfterBOM(text)
	for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
		content := strings.TrimRight(line.Of(text), " \t")
		tag := strings.TrimLeft(content, "`")
		switch {
		case ticks != "" && content == ticks:
			open.content.End = line.Start
			fences, ticks = append(fences, open), ""
		case ticks == "" && len(content)-len(tag) >= 3 && isWorkflowTag(tag):
			open, ticks = fence{opening: line.Span, content: source.At(line.Next)}, content[:len(content)-len(tag)]
		}
	}
	return fences
}

func isWorkflowTag(info string) bool {
	info = strings.TrimLeft(info, " \t")
	return strings.HasPrefix(info, "workflow") || strings.HasPrefix(info, "hub-workflow") || strings.HasPrefix(info, "llm-workflow")
}

// HasFence reports whether text is Markdown that holds a workflow.
func HasFence(text string) bool {
	return strings.Contains(text, "workflow") && len(findFences(text)) > 0
}

// FencedYAML returns the place and the parse, which may be nil, of the one workflow in a Markdown file.
func FencedYAML(file *source.File) (source.Span, *yamldoc.Doc) {
	w := Parse(file, &Dialect{Fenced: true, Lenient: true})
	return w.Content, w.YAML
}

// enterFence narrows w.Content to the file's one fence.
func (w *Workflow) enterFence() bool {
	switch fences := findFences(w.File.Text); len(fences) {
	case 0:
		w.fault(Malformed, source.LineAt(w.File.Text, 0).Span, "it has no closed ```workflow fence at the start of a line",
			"Put the YAML between a ```workflow line and a ``` line.")
	case 1:
		tag, _, _ := strings.Cut(strings.TrimLeft(fences[0].opening.Of(w.File.Text), "`"), " ")
		w.Content, w.NewForm = fences[0].content, tag != "workflow" && tag != "hub-workflow"
		return true
	default:
		w.fault(Malformed, fences[1].opening, "it has more than one workflow fence", "Keep one workflow in each file.")
	}
	return false
}
