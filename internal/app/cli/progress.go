package cli

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"
)

// progress counts folders, which are plugins' as well as skills', on a terminal once a run has lasted a second. Its methods accept nil.
type progress struct {
	stream      io.Writer
	due         time.Time // when to write the count next
	total, done int
	shown       string
	// lineEnded writes out what is buffered, and reports whether the cursor is at the start of a line.
	lineEnded func() bool
}

func (s *invocation) startProgress(total int) {
	if isTerminal(s.stderr) {
		s.progress = &progress{stream: s.stderr, due: time.Now().Add(time.Second), total: total, lineEnded: func() bool {
			return !isTerminal(s.rawOut) || s.out.Flush() == nil && !s.midLine
		}}
	}
}

func (p *progress) step() {
	if p == nil {
		return
	}
	if p.done++; time.Now().After(p.due) && p.lineEnded() {
		p.due, p.shown = time.Now().Add(100*time.Millisecond), fmt.Sprintf("%d of %d folders", p.done, p.total)
		_, _ = io.WriteString(p.stream, "\r"+p.shown) // a count that cannot be shown does no harm
	}
}

// clear takes the count off the screen, to make way for text.
func (p *progress) clear() {
	if p != nil && p.shown != "" {
		_, _ = io.WriteString(p.stream, "\r"+strings.Repeat(" ", len(p.shown))+"\r")
		p.shown = ""
	}
}

// aroundProgress is stdout for a run that may be showing its progress.
type aroundProgress struct{ *invocation }

func (a aroundProgress) Write(data []byte) (int, error) {
	if a.progress != nil && a.progress.shown != "" && isTerminal(a.rawOut) {
		a.progress.clear()
	}
	a.midLine = !bytes.HasSuffix(data, []byte("\n"))
	return a.rawOut.Write(data)
}
