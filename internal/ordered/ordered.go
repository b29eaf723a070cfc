// Package ordered runs work on every core and gives the results back in order.
package ordered

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"
)

const (
	// window bounds how far work runs ahead of the consumer, per core.
	window = 32
	// few inputs are done by the caller, since waking other threads costs more than they save.
	few = 3
)

type job[In, Out any] struct {
	input  In
	output Out
	err    error
	done   chan struct{}
}

// Map yields work's result for each input, in the inputs' order. A panic in work becomes that input's error,
// with name(input) in front. When ctx ends, its error is the last thing yielded.
func Map[In, Out any](ctx context.Context, inputs iter.Seq[In], name func(In) string, work func(In) (Out, error)) iter.Seq2[Out, error] {
	return func(yield func(Out, error) bool) {
		cores := runtime.GOMAXPROCS(0)
		todo := make(chan *job[In, Out], cores*window)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer close(todo)
		running, stop := context.WithCancel(ctx)
		defer stop()

		do := func(j *job[In, Out]) {
			if running.Err() == nil {
				j.err = Guard(name(j.input), func() (err error) {
					j.output, err = work(j.input)
					return err
				})
			}
			close(j.done)
		}
		isShared := false
		var queue []*job[In, Out]
		deliver := func() bool {
			next := queue[0]
			queue[0], queue = nil, queue[1:]
			if !isShared {
				do(<-todo)
			}
			<-next.done
			if err := ctx.Err(); err != nil {
				var none Out
				yield(none, err)
				return false
			}
			return yield(next.output, next.err)
		}
		for input := range inputs {
			if !isShared && len(queue) == few {
				isShared = true
				for range cores {
					workers.Go(func() {
						for j := range todo {
							do(j)
						}
					})
				}
			}
			if len(queue) == cap(todo) {
				// Waking for every job would cost more than a small one does, so half the window leaves at a time.
				<-queue[len(queue)/2].done
				for len(queue) > cap(todo)/2 {
					if !deliver() {
						return
					}
				}
			}
			j := &job[In, Out]{input: input, done: make(chan struct{})}
			queue = append(queue, j)
			todo <- j
		}
		for len(queue) > 0 {
			if !deliver() {
				return
			}
		}
	}
}

// Guard runs work, and turns a panic into an error about name, so that one skill cannot end a run.
func Guard(name string, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: skillcheck failed here, which is a bug in skillcheck: %v", name, cause)
		}
	}()
	return work()
}
