package reference

import (
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/source"
)

var (
	shellLanguages = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}
	// Fences in these may hold fences of their own.
	documentLanguages = []string{"", "markdown", "md", "mdx", "text"}

	resourceHeadings = []string{"asset", "bundled", "further reading", "included", "reference", "resource", "script", "see also", "supporting", "参考", "参照", "リソース", "资源"}
	exampleHeadings  = []string{"anti-pattern", "bad", "example", "output", "sample", "wrong", "例"}
)

// layout answers questions about where in a document an offset lies.
type layout struct {
	*markdown.Doc

	samples   []source.Span // Markdown that is shown, though it parses as the document's own
	links     []source.Span // merged, so that they are in order
	elsewhere []source.Span // commands that run after a change of directory
	topics    []topic       // one for each heading
}

type topic struct{ resources, examples bool }

func (d *document) laidOut() *layout {
	if d.layout == nil {
		text := d.file.Text
		l := &layout{Doc: d.parsed()}
		l.samples, l.links = findSamples(text, l.Fences), mergeLinks(l.Links)
		for _, fence := range l.Fences {
			if at := directoryChange(text, fence.Content, d.folder.Name()); at >= 0 {
				l.elsewhere = append(l.elsewhere, source.Span{Start: at, End: fence.End})
			}
		}
		for _, heading := range l.Headings {
			title := strings.ToLower(heading.Text)
			l.topics = append(l.topics, topic{hasWordStarting(title, resourceHeadings), hasWordStarting(title, exampleHeadings)})
		}
		d.layout = l
	}
	return d.layout
}

func (l *layout) isSample(offset int) bool { return covers(l.samples, offset) || l.InComment(offset) }

func (l *layout) topicAt(offset int) topic {
	if i := sort.Search(len(l.Headings), func(i int) bool { return l.Headings[i].Start > offset }); i > 0 {
		return l.topics[i-1]
	}
	return topic{}
}

func covers(spans []source.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Contains(offset)
}

func mergeLinks(links []markdown.Link) []source.Span {
	spans := make([]source.Span, 0, len(links))
	for _, link := range links {
		for len(spans) > 0 && spans[len(spans)-1].Start >= link.Start {
			spans = spans[:len(spans)-1] // an image inside the link
		}
		spans = append(spans, link.Span)
	}
	return spans
}

func language(fence *markdown.Fence) string {
	name, _, _ := strings.Cut(fence.Info[:min(len(fence.Info), maxVariableLength)], " ")
	return name
}

// findSamples returns the fences that hold fences of the same length, as far as their author meant them to run.
// CommonMark ends such a fence at the first inner one, and the rest of the sample spills out.
func findSamples(text string, fences []markdown.Fence) []source.Span {
	var samples []source.Span
	done := 0
	for i := range fences {
		fence := &fences[i]
		if fence.Start < done || !fence.Closed || !oneOf(documentLanguages, language(fence)) {
			continue
		}
		opening := fence.Opening.Of(text)
		marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
		if done = intendedEnd(text, fence.Content.Start, marker); done > fence.End {
			samples = append(samples, source.Span{Start: fence.Start, End: done})
		}
	}
	return samples
}

// intendedEnd pairs each marker that has a language with a bare one.
func intendedEnd(text string, start int, marker string) int {
	depth := 1
	for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
		rest, ok := strings.CutPrefix(strings.TrimLeft(line.Of(text), " \t>"), marker)
		if !ok {
			continue
		}
		if rest = strings.TrimSpace(strings.TrimLeft(rest, marker[:1])); rest == "" {
			if depth--; depth == 0 {
				return line.Start
			}
		} else if !strings.Contains(rest, marker[:1]) {
			depth++
		}
	}
	return len(text)
}

// directoryChange returns where the commands in content first move to a folder other than the skill's, or -1.
func directoryChange(text string, content source.Span, skill string) int {
	for line := range source.Lines(text, content) {
		command := strings.TrimLeft(line.Of(text), " \t$>(")
		if to, ok := strings.CutPrefix(command, "cd "); ok {
			if to, _, _ = strings.Cut(to, "&"); !strings.Contains(to, skill) && !strings.Contains(strings.ToLower(to), "skill_") && !strings.Contains(to, "baseDir") {
				return line.Start
			}
		}
	}
	return -1
}

// hasWordStarting reports whether some word of text starts with one of stems.
func hasWordStarting(text string, stems []string) bool {
	return slices.ContainsFunc(stems, func(stem string) bool {
		i := strings.Index(text, stem)
		return i == 0 || i > 0 && (!isLetter(stem[0]) || !isLetter(text[i-1]))
	})
}
