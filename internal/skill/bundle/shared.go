package bundle

import "sync"

// Shared keeps the answers that hold for many skills, such as a plugin's manifest, so that a run works each out once.
// The zero value is ready, and is safe for concurrent use.
type Shared struct{ answers sync.Map }

// Once returns work's result for key, which should be of a type of the caller's own.
// Other goroutines get the same value, so it must not change afterwards. With a nil shared, work runs every time.
func Once[K comparable, V any](shared *Shared, key K, work func() V) V {
	if shared == nil {
		return work()
	}
	found, known := shared.answers.Load(key)
	if !known {
		found, _ = shared.answers.LoadOrStore(key, new(answer[V]))
	}
	kept := found.(*answer[V])
	kept.Lock()
	defer kept.Unlock()
	if !kept.isDone { // a panic leaves it undone, so that each caller meets it
		kept.value, kept.isDone = work(), true
	}
	return kept.value
}

// answer does not keep its work as sync.OnceValue would, which spares every call an allocation.
type answer[V any] struct {
	sync.Mutex
	value  V
	isDone bool
}
