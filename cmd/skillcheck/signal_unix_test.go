//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestStoppedRunLeavesEachFileWhole(t *testing.T) {
	const (
		skills = 200
		list   = "workflows:\n  - path: workflows/gone.yaml\n"
		before = "---\nname: a\n" + list + "---\n\nRun it.\n"
		after  = "---\nname: a\n---\n\n```skill-capabilities\n" + list + "```\n\nRun it.\n"
	)
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			root := t.TempDir()
			// Each skill's note is long, so the run fills the pipe and cannot end before it is stopped.
			deep := filepath.Join(root, strings.Repeat("a", 200), strings.Repeat("b", 200), strings.Repeat("c", 200))
			for i := range skills {
				must(t, os.MkdirAll(filepath.Join(deep, fmt.Sprint(i)), 0o755))
				must(t, os.WriteFile(filepath.Join(deep, fmt.Sprint(i), "SKILL.md"), []byte(before), 0o644))
			}
			run := exec.Command("skillcheck", "migrate", "--write")
			run.Dir = root
			notes, err := run.StderrPipe()
			must(t, err)
			must(t, run.Start())
			_, err = notes.Read(make([]byte, 1))
			must(t, err)
			must(t, run.Process.Signal(signal))
			said, _ := io.ReadAll(notes)
			if run.Wait() == nil || signal == syscall.SIGINT && !strings.Contains(string(said), "interrupted") {
				t.Errorf("the run did not end as a stopped one: %v", run.ProcessState)
			}

			counts := map[string]int{}
			for i := range skills {
				text, err := os.ReadFile(filepath.Join(deep, fmt.Sprint(i), "SKILL.md"))
				must(t, err)
				counts[string(text)]++
			}
			if counts[after] == 0 || counts[before]+counts[after] != skills {
				t.Errorf("want only old and new texts, and some new; got %v", counts)
			}
			if stray, _ := filepath.Glob(filepath.Join(deep, "*", ".*")); signal == syscall.SIGINT && len(stray) > 0 {
				t.Errorf("left behind: %v", stray)
			}
		})
	}
}
