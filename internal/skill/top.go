package skill

import (
	"bytes"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// OpenTop is Open for a skill that matters only for its place in a listing. Its body may be cut after its first line,
// unless there is a sign of workflows, which the listing shows too.
func OpenTop(location bundle.Location) (*Skill, error) {
	folder := bundle.Open(location)
	return read(folder, func(name string) (*source.File, error) {
		top := ""
		if _, hasWorkflows := folder.Find(capability.Workflows); !hasWorkflows {
			folder.ReadStart(name, func(start []byte) { top = string(start[:topLength(start)]) })
		}
		if top == "" {
			return folder.ReadUnguarded(name)
		}
		return source.NewFile(name, top), nil
	})
}

// topLength returns where the first line of text after plain frontmatter ends, or 0 if start does not show that or holds a capabilities block.
func topLength(start []byte) int {
	// The tag's second letter is rarer than its first, which makes the search faster.
	if !bytes.HasPrefix(start, []byte(Marker)) || bytes.Contains(start, []byte(capability.Tag[1:])) {
		return 0
	}
	_, rest, _ := bytes.Cut(start, []byte("\n"+Marker))
	body := bytes.TrimLeft(rest, "\r\n")
	line := bytes.IndexByte(body, '\n')
	if len(body) == len(rest) || line < 0 || len(bytes.TrimSpace(body[:line])) == 0 {
		return 0
	}
	return len(start) - len(body) + line + 1
}
