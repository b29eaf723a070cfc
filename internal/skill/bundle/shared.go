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
	answer, known := shared.answers.Load(key)
	if !known {
		answer, _ = shared.answers.LoadOrStore(key, sync.OnceValue(work))
	}
	return answer.(func() V)()
}
