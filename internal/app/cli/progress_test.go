package cli

import (
	"strings"
	"testing"
	"time"
)

func TestProgressWaitsAndLeavesNoTrace(t *testing.T) {
	var screen strings.Builder
	lineEnded := true
	p := &progress{stream: &screen, due: time.Now().Add(time.Hour), total: 9, lineEnded: func() bool { return lineEnded }}
	p.step()
	p.due, lineEnded = time.Time{}, false
	p.step()
	lineEnded = true
	p.step()
	p.clear()
	p.clear()
	if want := "\r3 of 9 folders\r              \r"; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}
