package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is how far the heap may grow past what is alive. Little stays alive, so by default the collector would run every few skills.
	headroom = 24 << 20
	// smallestHeap is what Go takes to be alive before the first collection.
	smallestHeap = 4 << 20
)

// paceCollector keeps that headroom above live bytes, or as much again if that is more, from one collection to the next.
func paceCollector(live uint64) {
	debug.SetGCPercent(max(100, int(100*headroom/max(live, smallestHeap))))
	// The marker is dead at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
