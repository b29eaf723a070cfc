package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestFirstHeapStartsBeforeTheLibrariesThatFillIt(t *testing.T) {
	program := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	program.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := program.CombinedOutput()
	must(t, err)
	// Most of what the libraries allocate is compiled patterns.
	if _, after, _ := strings.Cut(string(trace), "/firstheap @"); !strings.Contains(after, "init regexp/syntax @") {
		t.Errorf("firstheap does not start before regexp:\n%s", trace)
	}
}
