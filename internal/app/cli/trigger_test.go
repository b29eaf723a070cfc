package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

// triggerProject is a working folder with two skills, and a server that picks ferry for Gotland, none for a song, and else bread.
type triggerProject struct {
	*testing.T
	calls atomic.Int32
	// instead, if set, may answer a call in the server's place.
	instead func(w http.ResponseWriter, request string) bool
}

func newTriggerProject(t *testing.T) *triggerProject {
	p := &triggerProject{T: t}
	t.Chdir(t.TempDir())
	p.describe("ferry", "Use when the user asks which ferry reaches an island.")
	p.describe("bread", "Use when the user asks how to bake a loaf.")
	p.write("skills/ferry/tests/a.test.yaml", "triggers:\n  should: [A ferry to Gotland]\n  should-not: [Flat dough]\n")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.calls.Add(1)
		var call struct{ Messages []struct{ Content string } }
		if err := json.NewDecoder(r.Body).Decode(&call); err != nil || !strings.Contains(call.Messages[0].Content, "bread") || strings.Contains(call.Messages[0].Content, "The body") {
			t.Errorf("the call was %+v, %v", call, err)
		}
		request, name := call.Messages[1].Content, "bread"
		if strings.Contains(request, "Gotland") {
			name = "ferry"
		} else if strings.Contains(request, "song") {
			name = "none"
		}
		if p.instead == nil || !p.instead(w, request) {
			_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": "{\"skill\": \"%s\"}"}}]}`, name)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENAI_BASE_URL", server.URL)
	t.Setenv("OPENAI_API_KEY", "zq7Hx29bWm4Lk0")
	return p
}

func (p *triggerProject) write(name, text string) {
	if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, []byte(text), 0o644) != nil {
		p.Fatal("cannot write", name)
	}
}

func (p *triggerProject) describe(name, description string) {
	p.write("skills/"+name+"/SKILL.md", "---\nname: "+name+"\ndescription: "+description+"\n---\n\nThe body.\n")
}

// expect runs a command, and wants its exit code, the number of calls that it makes, and words in its output.
func (p *triggerProject) expect(command string, code int, calls int32, words ...string) {
	p.Helper()
	p.expectIn(p.Context(), command, code, calls, words...)
}

func (p *triggerProject) expectIn(ctx context.Context, command string, code int, calls int32, words ...string) {
	p.Helper()
	var out strings.Builder
	p.calls.Store(0)
	if got := Run(ctx, strings.Fields(command), strings.NewReader(""), &out, &out); got != code || p.calls.Load() != calls {
		p.Errorf("%s: exit %d after %d calls, want %d after %d\n%s", command, got, p.calls.Load(), code, calls, &out)
	}
	for _, want := range words {
		if !strings.Contains(out.String(), want) {
			p.Errorf("%s: no %q in\n%s", command, want, &out)
		}
	}
}

func (p *triggerProject) answers() string {
	text, _ := os.ReadFile(trigger.AnswersFile)
	return string(text)
}

func TestAnswersAreReplayedUntilTheirWordsChange(t *testing.T) {
	p := newTriggerProject(t)
	p.expect("test", 0, 0, "2 unasked", "closest for 1 of the 1")
	p.expect("test --model m", 0, 2, "2 calls, with about", "2 passed")
	p.expect("test", 0, 0, "2 passed")
	p.expect("test skills/ferry --model m", 0, 0, "2 passed")

	p.write("skills/bread/SKILL.md", "\ufeff---\r\nname: bread\r\ndescription: Use when the user asks how to bake a loaf.\r\n---\r\nAnother body.\r\n")
	p.describe("chess", "Use when the user asks about openings.")
	p.expect("test --model m", 0, 0, "2 passed", "2 answered for an older listing")
	p.expect("test --model m --refresh", 0, 2)

	p.describe("bread", "Use when the user kneads.")
	p.expect("test", 1, 0, "1 passed, 1 stale", `a.test.yaml:3: stale: what the model is shown of "bread"`)
	p.expect("test --model m", 0, 1, "2 passed")
	p.describe("ferry", "Use when the user asks about boats.")
	p.expect("test", 1, 0, "2 stale")
	p.expect("test --model m", 0, 2)
	p.expect("test --model another", 0, 2)

	p.write("skills/ferry/tests/a.test.yaml", "triggers:\n  should: [A ferry to Gotland]\n")
	p.expect("test --model another", 0, 0)
	if text := p.answers(); strings.Contains(text, "dough") || !strings.Contains(text, `"folder": "skills/ferry"`) || strings.Contains(text, "zq7Hx") {
		t.Errorf("the answers are\n%s", text)
	}
}

func TestAFailureShowsBothDescriptions(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/bread/evals/a.json", `{"should_trigger": ["A ferry to Gotland"]}`)
	p.expect("test --model m", 1, 2, `skills/bread/evals/a.json:1: failed: this request should pick "bread", but m picked "ferry"`,
		"request: A ferry to Gotland\n  bread: Use when the user asks how to bake a loaf.\n  ferry: Use when the user asks which ferry")
}

func TestAHiddenSkillIsNotOffered(t *testing.T) {
	p := newTriggerProject(t)
	p.describe("ferry", "Use when the user sails.\ndisable-model-invocation: true")
	p.expect("test --target claude-code", 0, 0, `no request can pick "ferry"`)
	p.expect("test --target claude-code --model m", 2, 2, `a.test.yaml:2: the model named "ferry", which is not in the listing`, "1 passed, 1 unasked")
}

func TestASkillWithWorkflowsCompetesWithItsNeighbours(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/workflows/book.yaml", "name: book\nnodes:\n  - id: a\n    type: variable\n    name: port\n    value: Visby\n")
	p.expect("test --model m --format json", 0, 2, `"gemihub"`, `"bread"`)
}

func TestNamingAFileRunsOnlyItsRequests(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/evals/a.json", `{"should_trigger": ["Sail to Gotland"]}`)
	p.expect("test skills/ferry/evals/a.json", 0, 0, "1 request:")
	p.expect("test skills/ferry/tests", 0, 0, "2 requests:")
	p.expect("test skills/ferry/SKILL.md", 0, 0, "3 requests:")
}

func TestANameThatNoSkillHas(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/bread/evals/a.json", `[{"question": "Rye", "expected_skill": "bread"}, {"question": "A song", "expected_skill": "choir"}]`)
	p.expect("test skills/bread --model m", 0, 2, "2 passed")
	p.write("skills/bread/evals/a.json", `[{"question": "Rye", "expected_skill": "loaves"}]`)
	p.expect("test skills/bread", 2, 0, `a.json:1: no skill here is named "loaves"`)
}

func TestSharedTriggerSets(t *testing.T) {
	p := newTriggerProject(t)
	p.write("evals/all.json", `[{"prompt": "Rye", "expect": "bread"}, {"prompt": "A song", "expect": null}, {"prompt": "Oats", "expect": ["ferry", "bread"]}]`)
	p.write("evals/bread/more.json", `[{"query": "Spelt", "should_trigger": true}]`)
	p.expect("test --model m", 0, 6, "6 passed")
	p.expect("test skills/bread", 0, 0, "2 passed")

	p.write("evals/all.json", "[{\"prompt\": \"Rye\", \"expect\": \"bread\"},\n{\"prompt\": \"Wheat\", \"expect\": \"braed\"}]")
	p.write("evals/loose.json", `[{"query": "Barley", "should_trigger": true}]`)
	p.expect("test", 2, 0, `evals/all.json:2: no skill here is named "braed"`, "evals/loose.json:1: this trigger set does not say which skill", "4 passed")
}

func TestWhatWasAnsweredIsKept(t *testing.T) {
	p := newTriggerProject(t)
	ctx, interrupt := context.WithCancel(t.Context())
	var once sync.Once
	p.instead = func(w http.ResponseWriter, request string) bool {
		if request == "Flat dough" {
			once.Do(interrupt)
			http.Error(w, "no", http.StatusForbidden)
		}
		return request == "Flat dough"
	}
	p.expectIn(ctx, "test --model m", 2, 2, "interrupted", "1 passed, 1 unasked")
	p.expect("test --model m", 2, 1, "403", "1 passed, 1 unasked")
}

func TestBadRepliesEndTheRun(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/tests/a.test.yaml", "triggers:\n  should: [a, b, c, d, e, f, g, h]\n")
	p.instead = func(w http.ResponseWriter, _ string) bool { _, _ = io.WriteString(w, "hello"); return true }
	p.expect("test --model m --concurrency 1", 2, 5, "stopped after 5", "8 unasked")
	if p.answers() != "" {
		t.Error("an error was recorded")
	}
}

func TestAnswersOfAnotherVersionAreLeftAlone(t *testing.T) {
	p := newTriggerProject(t)
	for text, want := range map[string]string{`{"version": 2, "answers": {}}`: "its version is 2", "<<<<<<< HEAD": "not as skillcheck wrote it"} {
		p.write(trigger.AnswersFile, text)
		if p.expect("test --model m", 2, 0, want); p.answers() != text {
			t.Errorf("%s was overwritten", text)
		}
	}
}

// countingTransport stands in for the one that every HTTP client in the program uses, those of libraries included.
type countingTransport struct {
	used *atomic.Int32
	only string
	next http.RoundTripper
}

func (c countingTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.used.Add(1); !strings.HasPrefix(r.URL.String(), c.only+"/") {
		return nil, fmt.Errorf("%s is not the test's server", r.URL)
	}
	return c.next.RoundTrip(r)
}

func TestOnlyModelUsesTheNetwork(t *testing.T) {
	p := newTriggerProject(t)
	var used atomic.Int32
	standard := http.DefaultTransport
	http.DefaultTransport = countingTransport{&used, os.Getenv("OPENAI_BASE_URL"), standard}
	defer func() { http.DefaultTransport = standard }()
	p.write("skills/ferry/workflows/get.yaml", "name: get\nnodes:\n  - id: get\n    type: http\n    url: "+os.Getenv("OPENAI_BASE_URL")+"/page\n    saveTo: page\n")

	arguments := map[string]string{
		"which": "Gotland", "show": "ferry", "new": "skills/chess", "run": "skills/ferry/workflows/get.yaml", "diff": "HEAD", "completion": "bash",
		"tokens": "--encoding cl100k_base", "split": "skills/ferry",
	}
	for _, command := range newApp(new(invocation)).Commands {
		Run(t.Context(), strings.Fields(command.Name+" "+arguments[command.Name]), strings.NewReader(""), io.Discard, io.Discard)
		if used.Swap(0)+p.calls.Swap(0) > 0 {
			t.Errorf("%s used the network", command.Name)
		}
	}
	if p.expect("which Gotland --model m", 0, 1, `m picks "ferry"`); used.Load() != 1 {
		t.Error("the test cannot see a call")
	}
}

func TestTheConfigurationSaysWhichSkillsCompete(t *testing.T) {
	p := newTriggerProject(t)
	if err := os.RemoveAll("skills/bread"); err != nil {
		t.Fatal(err)
	}
	p.write("kitchen/skills/bread/SKILL.md", "---\nname: bread\ndescription: Use when the user bakes a loaf for a ferry trip.\n---\n\nThe body.\n")
	p.write(".skillcheck.yaml", "listing: repository\n")
	p.expect("test skills/ferry --model m", 0, 2, "2 passed")
	p.expect("which ferry --model m .", 0, 1, `picks "bread"`)
}

func TestAnotherRunsAnswersAreKept(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/bread/evals/a.json", `{"should_trigger": ["Rye"]}`)
	p.instead = func(_ http.ResponseWriter, request string) bool {
		if request == "Rye" {
			Run(t.Context(), []string{"test", "--model", "m", "skills/ferry"}, nil, io.Discard, io.Discard)
		}
		return false
	}
	p.expect("test --model m skills/bread", 0, 3)
	p.expect("test", 0, 0, "3 passed.")
}

func TestARunOfOneFileForgetsNoOtherAnswer(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/evals/a.json", `{"should_trigger": ["Sail to Gotland"]}`)
	p.expect("test --model m", 0, 3)
	p.expect("test --model m skills/ferry/evals/a.json", 0, 0)
	p.expect("test", 0, 0, "3 passed.")
}

func TestABrokenTestFileLosesNoAnswer(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/evals/a.json", `{"should_trigger": ["Sail to Gotland"]}`)
	p.expect("test --model m", 0, 3)
	recorded := p.answers()
	p.write("skills/ferry/tests/a.test.yaml", "triggers:\n  should: [A ferry to Gotland\n")
	p.expect("test --model m", 2, 0, "a.test.yaml")
	if p.answers() != recorded {
		t.Errorf("the answers are now %s", p.answers())
	}
}

func TestAnOutsizedSetIsRefusedAndOutsizedResultsAreNot(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/evals/run.json", `{"results": [`+strings.Repeat(`{"should_trigger": true},`, 1<<16)+"{}]}")
	p.expect("test", 0, 0)
	p.write("skills/ferry/evals/a.json", `{"should_trigger": [`+strings.Repeat(`"Sail to Gotland", `, 1<<16)+`"Sail"]}`)
	p.expect("test", 2, 0, "a.json", "1 MiB")
}

func TestOnlyBadRepliesInARowEndTheRun(t *testing.T) {
	p := newTriggerProject(t)
	p.write("skills/ferry/tests/a.test.yaml", "triggers:\n  should-not: [a, b, c, d, rye, e, f, g]\n")
	p.instead = func(_ http.ResponseWriter, request string) bool { return request != "rye" }
	p.expect("test --model m --concurrency 1", 2, 8, "1 passed, 7 unasked")
}
