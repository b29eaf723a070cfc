package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// headroom is how far the heap may grow past what is alive. Little stays alive, so by default the collector would run every few skills.
	headroom = 32 << 20
	// smallestHeap is what Go takes to be alive before the first collection.
	smallestHeap = 4 << 20
	// shortRun is over before more tuning would repay its cost.
	shortRun = 10 * time.Millisecond
)

// tuneCollector suits the collector to a program that reads much and keeps little.
func tuneCollector() {
	debug.SetGCPercent(100 * headroom / smallestHeap)
	time.AfterFunc(shortRun, func() {
		useHugePages()
		debug.SetMemoryLimit(200 << 20) // a soft limit, for outsized input
		paceCollector([]metrics.Sample{{Name: "/gc/heap/live:bytes"}})
	})
}

// paceCollector keeps that headroom above the live bytes, or as much again if that is more, from one collection to the next.
func paceCollector(live []metrics.Sample) {
	metrics.Read(live)
	debug.SetGCPercent(max(100, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	// The marker is dead at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), paceCollector, live)
}
