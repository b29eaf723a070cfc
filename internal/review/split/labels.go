package split

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// sharedDefinitions returns the definitions of labels, such as "[fares]: fares.md", that both sides of the cut need:
// those that the new file takes from the rest of the body, and those that the body keeps from the section.
func (r relinker) sharedDefinitions() (taken, kept string) {
	text := r.body.text
	inside, outside := labelsIn(r.section.Of(text)), labelsIn(text[r.skill.BodyStart():r.content.Start]+text[r.content.End:])
	var toReference, toBody []string
	for _, link := range r.body.Links {
		if link.Kind != markdown.Definition {
			continue
		}
		label, _, _ := strings.Cut(link.Of(text), "]:")
		label, moves := foldLabel(strings.TrimPrefix(label, "[")), r.content.Contains(link.Start)
		copied := text[link.Start:link.Destination.Start] + r.rewrite(r.body, link.Destination.Of(text), !moves) + text[link.Destination.End:link.End]
		if moves && outside[label] {
			toBody = append(toBody, copied)
		} else if !moves && inside[label] {
			toReference = append(toReference, copied)
		}
	}
	return r.paragraph(toReference), r.paragraph(toBody)
}

// paragraph returns lines after a blank one, or "" for none.
func (m *move) paragraph(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return m.newline + strings.Join(lines, m.newline) + m.newline
}

func foldLabel(label string) string { return strings.ToLower(source.OneLine(label)) }

// labelsIn returns whatever text has in brackets.
func labelsIn(text string) map[string]bool {
	labels := map[string]bool{}
	for _, label := range bracketed().FindAllStringSubmatch(text, -1) {
		labels[foldLabel(label[1])] = true
	}
	return labels
}

var bracketed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[((?:[^\[\]\\]|\\.)+)\]`) })
