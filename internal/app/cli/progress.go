package cli

import (
	"bytes"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress draws a bar on a terminal once a run has lasted a second. Its methods accept nil.
type progress struct {
	stream      io.Writer
	started     time.Time
	total, done int
	bar         *progressbar.ProgressBar
	drawn       bool
	// lineEnded writes out what is buffered, and reports whether the cursor is at the start of a line.
	lineEnded func() bool
}

func (s *invocation) startProgress(total int) {
	if isTerminal(s.stderr) {
		s.bar = &progress{stream: s.stderr, started: time.Now(), total: total, lineEnded: func() bool {
			return !isTerminal(s.rawOut) || s.out.Flush() == nil && !s.midLine
		}}
	}
}

func (p *progress) step() {
	if p == nil {
		return
	}
	if p.done++; p.bar == nil && time.Since(p.started) > time.Second {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.stream), progressbar.OptionShowCount(),
			progressbar.OptionSetDescription("skills"), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if p.bar != nil && p.lineEnded() {
		_, p.drawn = p.bar.Set(p.done), true // a bar that cannot be drawn does no harm
	}
}

// clear takes the bar off the screen, to make way for text.
func (p *progress) clear() {
	if p != nil && p.drawn {
		_, p.drawn = p.bar.Clear(), false
	}
}

// aroundProgress is stdout for a run that may be showing a bar.
type aroundProgress struct{ *invocation }

func (a aroundProgress) Write(data []byte) (int, error) {
	if a.bar != nil && a.bar.drawn && isTerminal(a.rawOut) {
		a.bar.clear()
	}
	a.midLine = !bytes.HasSuffix(data, []byte("\n"))
	return a.rawOut.Write(data)
}
