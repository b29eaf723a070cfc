package script

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// The limits on one script.
const (
	maxTime   = 2 * time.Second
	maxMemory = 256 << 20
	maxResult = 2 << 20
)

// Job is one script to run.
type Job struct {
	Code  string
	Style Style
	// Variables is a JSON object, for a style that sees them.
	Variables string
	// Now is what Date says, and Seed decides Math.random, so that a run can be repeated.
	Now  time.Time
	Seed uint64
}

// Outcome is what a script did.
type Outcome struct {
	// Text is a returned string as it is, nothing for null or undefined, and otherwise JSON.
	Text string
	// LostNumber is set if NaN or an infinity was returned, which JSON writes as null.
	LostNumber bool
	// Failure says why the script threw or was stopped, or is empty.
	Failure string
	// Logs are the first lines given to console.
	Logs []string
	// Inexact names what the script used that a browser would answer differently.
	Inexact []string
}

// Engine runs scripts one after another in a child process, which is this program again.
// The JavaScript engine has no memory limit, and cannot be interrupted inside a built-in function: only a process can surely be stopped.
// The zero value is ready, and starts nothing until the first script.
type Engine struct {
	child   *exec.Cmd
	jobs    io.WriteCloser
	answers *json.Decoder
	crash   bytes.Buffer
}

// Run runs job in a world of its own. An error is the host's fault or ctx's end, and never the script's.
func (e *Engine) Run(ctx context.Context, job Job) (Outcome, error) {
	if e.child == nil {
		if err := e.start(); err != nil {
			return Outcome{}, fmt.Errorf("cannot start the script engine: %w", err)
		}
	}
	// The child watches its own limits. This is for one that is too stuck to do so.
	backstop, cancel := context.WithTimeout(ctx, 2*maxTime)
	defer cancel()
	process := e.child.Process
	spare := context.AfterFunc(backstop, func() { _ = process.Kill() })

	var outcome Outcome
	err := json.NewEncoder(e.jobs).Encode(job)
	if err == nil {
		err = e.answers.Decode(&outcome)
	}
	killed := !spare()
	if err == nil && !killed {
		return outcome, nil
	}
	code := e.stop()
	switch crash := e.crash.String(); {
	case ctx.Err() != nil:
		return Outcome{}, context.Cause(ctx)
	case killed || code == exitTime:
		return Outcome{Failure: "the script was stopped after 2 s"}, nil
	case code == exitMemory || strings.Contains(crash, "out of memory"):
		return Outcome{Failure: "the script was stopped at 256 MiB of memory"}, nil
	case strings.Contains(crash, "stack overflow"):
		return Outcome{Failure: tooDeep}, nil
	}
	reason, _, _ := strings.Cut(e.crash.String(), "\n")
	return Outcome{Failure: "the script engine gave up on it: " + reason}, nil
}

func (e *Engine) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	e.crash.Reset()
	child := exec.Command(self)
	child.Env, child.Stderr = []string{childMark + "=1", "GOTRACEBACK=none"}, &e.crash
	jobs, inErr := child.StdinPipe()
	answers, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	e.child, e.jobs, e.answers = child, jobs, json.NewDecoder(answers)
	return nil
}

// stop returns the child's exit code. A child that is idle ends when its input does.
func (e *Engine) stop() int {
	child := e.child
	e.child = nil
	_ = e.jobs.Close()
	_ = child.Wait() // the exit code says why
	return child.ProcessState.ExitCode()
}

// Close ends the child process, if there is one.
func (e *Engine) Close() {
	if e.child != nil {
		e.stop()
	}
}
