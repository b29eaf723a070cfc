package trigger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/trigger/model"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

const (
	// saveEvery bounds what is lost if the program is killed outright.
	saveEvery = 5 * time.Second
	// After this many bad replies in a row, more calls would only cost money.
	mostBadReplies = 5
)

// Call is one question, and the results that its answer settles.
type Call struct {
	Question model.Question
	results  []*Result
}

// Plan returns a call for each request that has no current answer from this model.
// With refresh, an answer that was given for an older listing is not current either.
func Plan(results []Result, modelName string, refresh bool) []Call {
	type key struct {
		listing *Listing
		text    string
	}
	var calls []Call
	position := map[key]int{}
	for i := range results {
		r := &results[i]
		if (r.Status == Passed || r.Status == Failed) && r.Model == modelName && (!refresh || !r.OlderListing) {
			continue
		}
		at, planned := position[key{r.Listing, r.Text}]
		if !planned {
			at, position[key{r.Listing, r.Text}] = len(calls), len(calls)
			calls = append(calls, Call{Question: r.Listing.Question(r.Text)})
		}
		calls[at].results = append(calls[at].results, r)
	}
	return calls
}

// Tokens returns about how many tokens the calls send.
func Tokens(calls []Call) (total int) {
	perListing := map[string]int{}
	for _, call := range calls {
		q := call.Question
		if perListing[q.Listing] == 0 {
			perListing[q.Listing] = tokens.Count(q.Instructions(), tokens.O200kBase)
		}
		total += perListing[q.Listing] + tokens.Count(q.Request, tokens.O200kBase)
	}
	return total
}

// Ask makes the calls, so many at once, and records and saves the answers, also when it ends early.
// done is called after each, never twice at once, with nil or with a *Fault for a reply that is no answer.
func (s *Answers) Ask(ctx context.Context, client *model.Client, calls []Call, atOnce int, done func(error)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var lock sync.Mutex
	saved, badReplies := time.Now(), 0
	ask := func(call Call) {
		picked, err := client.Pick(ctx, call.Question)
		lock.Lock()
		defer lock.Unlock()
		if bad, isBad := errors.AsType[model.BadReply](err); isBad {
			done(&Fault{Path: call.results[0].Path, Line: call.results[0].Line, Problem: string(bad)})
			if badReplies++; badReplies == mostBadReplies {
				stop(fmt.Errorf("stopped after %d replies in a row that were no answer", badReplies))
			}
			return
		} else if err != nil {
			stop(err)
			return
		}
		for _, r := range call.results {
			s.record(r, client.Model, picked)
		}
		done(nil)
		if badReplies = 0; time.Since(saved) > saveEvery {
			if err := s.Save(); err != nil {
				stop(err)
			}
			saved = time.Now()
		}
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, atOnce)
	for i, call := range calls {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		running.Go(func() {
			ask(call)
			<-slots
		})
		// The first call goes alone. It finds out whether the key and the file can be used, and what form of call the server takes.
		if i == 0 {
			running.Wait()
			if err := s.Save(); err != nil {
				return err
			}
		}
	}
	running.Wait()
	return cmp.Or(s.Save(), context.Cause(ctx))
}
