package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/internal/trigger/model"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

const (
	defaultModelSeconds = 120
	defaultConcurrency  = 4
	progressEvery       = 3 * time.Second
)

func modelFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "model", Usage: "ask the model `NAME` at $OPENAI_BASE_URL, with $OPENAI_API_KEY; nothing else uses the network"},
		limitFlag("model-timeout", "wait at most `SECONDS` for each of the model's replies", fmt.Sprint(defaultModelSeconds)),
	}
}

// triggerFlags are the flags of the test command that are about requests.
func triggerFlags() []cli.Flag {
	return append(modelFlags(),
		limitFlag("concurrency", "make at most `N` calls to the model at once", fmt.Sprint(defaultConcurrency)),
		switchFlag("refresh", "with --model, also ask again what was answered for an older listing"),
	)
}

// modelClient returns nil without --model. No other code makes a client.
func modelClient(c *cli.Context) (*model.Client, error) {
	switch {
	case !c.IsSet("model") && c.Bool("refresh"):
		return nil, errors.New("--refresh needs --model")
	case !c.IsSet("model"):
		return nil, nil
	case strings.TrimSpace(c.String("model")) == "":
		return nil, errors.New("--model needs a model's name")
	}
	return model.New(c.String("model"), time.Duration(min(cmp.Or(c.Int("model-timeout"), defaultModelSeconds), 24*60*60))*time.Second)
}

func (s *invocation) announce(client *model.Client, calls []trigger.Call) {
	s.note(fmt.Sprintf("Asking %s at %s: %s, with about %d tokens of input in all.", client.Model, client.Host(), report.Plural(len(calls), "call"), trigger.Tokens(calls)))
}

// testRequests runs the trigger sets of the skills that paths select, and sets the exit code.
// The outcome holds what is known, even with an error.
func (s *invocation) testRequests(c *cli.Context, paths []string) (trigger.Outcome, error) {
	client, err := modelClient(c)
	if err != nil {
		return trigger.Outcome{}, err
	}
	results, complete, err := s.collectRequests(c, paths)
	if err != nil {
		return trigger.Outcome{}, err
	}
	answers, err := trigger.Replay(s.fsys, results)
	if err == nil && client != nil {
		// A request that was not read may still be there, and its answer was paid for.
		answers.Prune(results, workspace.Gone(c.Context, s.fsys), func(project string) bool {
			return complete && slices.ContainsFunc(paths, func(named string) bool { return disk.Within(named, project) })
		})
		err = s.askModel(c, client, answers, trigger.Plan(results, client.Model, c.Bool("refresh")))
	}
	for i := range results {
		results[i].Path = s.shown(results[i].Path)
	}
	outcome := trigger.Outcome{Results: results}
	if outcome.Count(trigger.Failed)+outcome.Count(trigger.Stale) > 0 {
		s.raise(exitFindings)
	}
	return outcome, err
}

// collectRequests reports what cannot be read. complete says that there was no such thing.
func (s *invocation) collectRequests(c *cli.Context, paths []string) (results []trigger.Result, complete bool, err error) {
	checker, err := s.checker(lint.Options{Targets: s.targets})
	if err != nil {
		return nil, false, err
	}
	locations := slices.DeleteFunc(s.reportFailures(checker.Find(paths)), isManifest)
	entries, failures := catalog.Load(c.Context, locations, s.rivalOptions(nil))
	if shared := s.sharedTargets(entries); len(shared) > 0 {
		entries, failures = catalog.Load(c.Context, locations, s.rivalOptions(shared))
	}
	results, faults := trigger.Collect(entries, trigger.Scope{Locations: locations, Paths: paths, WorkingDir: s.workingDir})
	for _, failure := range slices.Concat(failures, faults) {
		if !errors.Is(failure, trigger.ErrTestFile) {
			s.failAt(failure)
		}
	}
	return results, len(failures)+len(faults) == 0, nil
}

// failAt is fail for an error that may be a trigger set's.
func (s *invocation) failAt(err error) {
	if fault, ok := errors.AsType[*trigger.Fault](err); ok {
		fault.Path = s.shown(fault.Path)
	}
	s.fail(err)
}

func (s *invocation) askModel(c *cli.Context, client *model.Client, answers *trigger.Answers, calls []trigger.Call) error {
	if len(calls) == 0 {
		s.note("No request needs asking.")
		return answers.Save()
	}
	ctx, stop := finishWrites(c.Context, true)
	defer stop()
	s.announce(client, calls)
	made, answered, told := 0, 0, time.Now()
	err := answers.Ask(ctx, client, calls, cmp.Or(c.Int("concurrency"), defaultConcurrency), func(fault error) {
		if made++; fault != nil {
			s.failAt(fault)
		} else {
			answered++
		}
		// Lines, unlike a count that rewrites itself, also show in a CI log.
		if time.Since(told) > progressEvery && made < len(calls) {
			s.note(fmt.Sprintf("%d of %d asked", made, len(calls)))
			told = time.Now()
		}
	})
	if _, unsaved := errors.AsType[*fs.PathError](err); answered > 0 && !unsaved {
		s.note(fmt.Sprintf("%d of %d answered. Commit %s, and later runs need no model.", answered, len(calls), trigger.AnswersFile))
	}
	if err != nil && ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		return errors.New("interrupted; run it again to ask the rest")
	}
	return err
}
