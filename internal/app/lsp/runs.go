package lsp

import (
	"context"
	"maps"
)

// run is an analysis under way. There is at most one, so a burst of keys costs one run after the one that it cancels.
type run struct {
	cancel    context.CancelFunc
	result    chan *analysis
	abandoned bool
	afresh    bool // it keeps nothing of the run before
}

// startRun starts a run if one is needed and none is under way.
func (s *server) startRun(ctx context.Context) {
	if s.running != nil || !s.outdated {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	result, documents := make(chan *analysis, 1), maps.Clone(s.documents)
	previous := s.latest
	if s.diskChanged {
		previous = nil
	}
	s.running, s.outdated, s.diskChanged = &run{cancel: cancel, result: result, afresh: s.diskChanged}, false, false
	go func() { result <- s.analyse(ctx, documents, s.roots, previous) }()
}

// abandonRun cancels the run under way, whose positions no longer hold, and asks for another.
func (s *server) abandonRun() {
	s.outdated = true
	if s.running != nil {
		s.running.abandoned = true
		s.running.cancel()
	}
}

// runResult never delivers while there is no run.
func (s *server) runResult() <-chan *analysis {
	if s.running == nil {
		return nil
	}
	return s.running.result
}

func (s *server) finishRun(ctx context.Context, result *analysis) {
	finished := s.running
	s.running = nil
	finished.cancel()
	if finished.abandoned {
		s.diskChanged = s.diskChanged || finished.afresh
		return
	}
	s.latest = result
	s.publish()
	s.showProblems()
	s.answerQueries(ctx)
}

// settle waits until the present texts are checked and every query is answered.
func (s *server) settle(ctx context.Context) {
	for s.startRun(ctx); s.running != nil; s.startRun(ctx) {
		s.finishRun(ctx, <-s.running.result)
	}
}
