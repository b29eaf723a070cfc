package reference

import (
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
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

	movesSkillVariable bool // a command points $SKILL_DIR or its kin at another folder
}

type topic struct{ resources, examples bool }

func topicOf(title string) topic {
	title, _, _ = strings.Cut(strings.ToLower(title), "(")
	return topic{resources: hasWordStarting(title, resourceHeadings), examples: hasWordStarting(title, exampleHeadings)}
}

func (d *document) laidOut() *layout {
	if d.layout == nil {
		text := d.file.Text
		l := &layout{Doc: d.parsed()}
		l.samples, l.links = findSamples(text, l.Fences), mergeLinks(l.Links)
		for _, fence := range l.Fences {
			l.readCommands(text, fence.Content, d.folder.Name())
		}
		for _, heading := range l.Headings {
			l.topics = append(l.topics, topicOf(heading.Text))
		}
		d.layout = l
	}
	return d.layout
}

func (l *layout) isSample(offset int) bool {
	return source.Covers(l.samples, offset) || l.InComment(offset)
}

func (l *layout) topicAt(offset int) topic {
	if i := sort.Search(len(l.Headings), func(i int) bool { return l.Headings[i].Start > offset }); i > 0 {
		return l.topics[i-1]
	}
	return topic{}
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

// hasWordStarting reports whether some word of text starts with one of stems.
func hasWordStarting(text string, stems []string) bool {
	return slices.ContainsFunc(stems, func(stem string) bool {
		i := strings.Index(text, stem)
		return i == 0 || i > 0 && (!isLetter(stem[0]) || !isLetter(text[i-1]))
	})
}
