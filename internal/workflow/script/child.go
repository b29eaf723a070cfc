package script

import (
	"encoding/json"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// childMark is the environment variable that makes this program an Engine's child.
const childMark = "SKILLCHECK_SCRIPT_ENGINE"

// The exit codes of a child that has stopped itself.
const (
	exitTime   = 70
	exitMemory = 71
)

// The child takes over before main, so that every program that can start one, a test binary included, can also be one.
func init() {
	if os.Getenv(childMark) != "" {
		serve()
		os.Exit(0)
	}
}

func serve() {
	time.Local = time.UTC
	runtime.GOMAXPROCS(2) // one for the script, and one to watch it
	debug.SetMemoryLimit(maxMemory * 3 / 4)
	debug.SetMaxStack(maxMemory / 4)
	jobs, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var job Job
		if jobs.Decode(&job) != nil || answers.Encode(watch(job)) != nil {
			return
		}
	}
}

// watch evaluates job, and ends the process if that passes a limit.
func watch(job Job) Outcome {
	if memoryInUse() > maxMemory/4 {
		debug.FreeOSMemory() // what an earlier script left is not charged to this one
	}
	done := make(chan Outcome)
	go func() { done <- evaluate(job) }()
	deadline, tick := time.After(maxTime), time.Tick(time.Millisecond)
	for {
		var outcome Outcome
		finished := false
		select {
		case outcome = <-done:
			finished = true
		case <-deadline:
			os.Exit(exitTime)
		case <-tick:
		}
		// An allocation counts from when it is granted, so a huge one is seen before much of it is touched.
		if memoryInUse() > maxMemory {
			os.Exit(exitMemory)
		}
		if finished {
			return outcome
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
