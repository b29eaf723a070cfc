package split

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	footnote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\^[^\]\s]+\]`) })
	loneTag  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*<(/?)([A-Za-z][\w-]*)(?:[ \t][^<>\n]*)?>[ \t\r]*$`)
	})
)

// checkMovable refuses a section that would work differently in another file.
func (m *move) checkMovable() error {
	refuse := func(offset int, what string) error {
		return fmt.Errorf("the section stays, because line %d %s", m.line(offset), what)
	}
	blocks := m.skill.Capabilities().Blocks
	read, isRead := capability.Search(m.body.text, m.skill.BodyStart())
	for _, block := range blocks {
		if m.section.Contains(block.Opening.Start) && (!block.Example || isRead && read.Opening == block.Opening) {
			return refuse(block.Opening.Start, "starts the "+capability.Tag+" block, which is read only in SKILL.md; move the block out of the section first")
		}
	}
	for _, fence := range m.body.Fences {
		if !fence.Closed && m.section.Contains(fence.Start) && fence.End >= m.skill.Body().End {
			return refuse(fence.Start, "opens a code fence that nothing closes, so the section's end is not known; close it first")
		}
	}
	for _, conflict := range body.Conflicts(m.body.text, m.skill.BodyStart()) {
		if conflict.Opening.Start < m.section.End && m.section.Start < conflict.Closing.End {
			return refuse(conflict.Opening.Start, "starts a merge conflict; resolve it first")
		}
	}
	for _, comment := range m.comments {
		if m.content.Contains(comment.Start) && comment.IsForFile {
			return refuse(comment.Start, "has an ignore comment for the whole file; move it out of the section first")
		}
	}
	if span, found := m.substitution(); found {
		return refuse(span.Start, "has "+source.Quote(span.Of(m.body.text))+", which a runtime fills in or runs only in SKILL.md; move that line out of the section first")
	}
	if span, found := m.sharedFootnote(); found {
		return refuse(span.Start, "has the footnote "+source.Quote(span.Of(m.body.text))+", which is also used outside it")
	}
	if span, found := m.cutTag(); found {
		return refuse(span.Start, "has "+source.Quote(span.Of(m.body.text))+", whose other tag is outside it")
	}
	return nil
}

// matches returns the submatch offsets of pattern in the body, outside code.
func (m *move) matches(pattern *regexp.Regexp) [][]int {
	var found [][]int
	for _, match := range pattern.FindAllStringSubmatchIndex(m.body.text, -1) {
		if match[0] >= m.skill.BodyStart() && !m.body.InCode(match[0]) {
			found = append(found, match)
		}
	}
	return found
}

// substitution finds what some runtime fills in or runs when it loads a body. A reference is read as it stands.
func (m *move) substitution() (source.Span, bool) {
	for _, runtime := range runtimes.All() {
		runtime = runtime.For(m.skill)
		for _, variable := range runtime.Variables.All() {
			if at := strings.Index(m.content.Of(m.body.text), variable); at >= 0 {
				return source.Span{Start: at, End: at + len(variable)}.Shift(m.content.Start), true
			}
		}
		if runtime.Expands == nil {
			continue
		}
		for _, span := range runtime.Expands(m.skill) {
			if m.content.Contains(span.Start) {
				return span, true
			}
		}
	}
	return source.Span{}, false
}

func (m *move) sharedFootnote() (source.Span, bool) {
	inside, outside := []source.Span{}, map[string]bool{}
	for _, match := range m.matches(footnote()) {
		if span := (source.Span{Start: match[0], End: match[1]}); m.content.Contains(span.Start) {
			inside = append(inside, span)
		} else {
			outside[span.Of(m.body.text)] = true
		}
	}
	for _, span := range inside {
		if outside[span.Of(m.body.text)] {
			return span, true
		}
	}
	return source.Span{}, false
}

// cutTag finds a pair such as <details> and </details> of which only one would move.
func (m *move) cutTag() (source.Span, bool) {
	open := map[string][]source.Span{}
	for _, match := range m.matches(loneTag()) {
		tag, name := source.Span{Start: match[0], End: match[1]}, strings.ToLower(m.body.text[match[4]:match[5]])
		if match[2] == match[3] {
			open[name] = append(open[name], tag)
		} else if last := len(open[name]) - 1; last >= 0 {
			opener := open[name][last]
			open[name] = open[name][:last]
			if moves := m.content.Contains(tag.Start); moves && !m.content.Contains(opener.Start) {
				return tag, true
			} else if !moves && m.content.Contains(opener.Start) {
				return opener, true
			}
		}
	}
	return source.Span{}, false
}
