package trigger

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// readOne returns a line for each request and each fault in one file of the skill "ferry".
func readOne(name, text string) (lines []string) {
	files := fstest.MapFS{"ferry/" + name: {Data: []byte(text)}}
	requests, faults := Read(bundle.Location{FS: files, Dir: "ferry"}, []string{"ferry", "bread"})
	for _, r := range requests {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%d %s %t %s", r.Line, r.Text, r.ShouldTrigger, strings.Join(append([]string{r.Skill}, r.Others...), " "))))
	}
	for _, fault := range faults {
		lines = append(lines, strings.TrimPrefix(fault.Error(), "ferry/"+name))
	}
	return lines
}

func TestShapes(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"evals/a.json", "[\n{\"query\": \"sail\", \"should_trigger\": true},\n{\"q\": \"bake\", \"should_trigger\": false}]", []string{"2 sail true", "3 bake false"}},
		{"evals/a.json", `{"skill_name": "Old Name", "cases": [{"prompt": "sail \ud83d\udea2", "shouldTrigger": true}]}`, []string{"1 sail 🚢 true"}},
		{"evals/a.json", `{"skill": "ferry", "should_trigger": ["sail"], "should_not_trigger": [{"text": "bake"}]}`, []string{"1 sail true ferry", "1 bake false ferry"}},
		{"evals/a.json", `[{"prompt": "bake", "expect": "bread"}, {"prompt": "sing", "expect": "none"}]`, []string{"1 bake true bread", "1 sing false"}},
		{"evals/a.json", `[{"question": "sail", "expected_skill": "ferry", "expected_output": "A time"}, {"question": "sing", "expected_skill": null}]`, []string{"1 sail true ferry", "1 sing false"}},
		{"evals/a.json", `[{"prompt": "sail", "should_trigger": true}, {"prompt": "go", "expected_output": "A time"}]`, []string{"1 sail true"}},
		{"evals/a.jsonl", "{\"query\": \"sail\", \"should_trigger\": true}\n\n{\"query\": \"bake\", \"should_trigger\": false}\n", []string{"1 sail true", "3 bake false"}},
		{"Evals/deep/A.YML", "cases:\n  - prompt: sail\n    expected_skill: [sea:ferry, bread]\n", []string{"2 sail true sea:ferry bread"}},
		{"evals/one.yaml", "inputs:\n  prompt: sail\nexpected:\n  should_trigger: true\n", []string{"2 sail true"}},
		{"tests/a.test.yaml", "tests: []\ntriggers:\n  should: [sail]\n  should-not:\n    - bake\n", []string{"3 sail true", "5 bake false"}},

		{"evals/evals.json", `{"evals": [{"prompt": "sail", "expected_output": "A time"}]}`, nil},
		{"evals/sums.json", `[{"prompt": "2+2", "expected": "4"}]`, nil},
		{"evals/evals.json", `{"evals": [{"prompt": "sail", "expected_output": `, nil},
		{"tests/a.test.yaml", "tests: []\ntriggers:\n", nil},
		{"evals/notes.md", `"should_trigger": true`, nil},
		{"data/a.json", `[{"query": "sail", "should_trigger": true}]`, nil},
	} {
		for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got := readOne(c.name, text); !slices.Equal(got, c.want) {
				t.Errorf("%q: got %q, want %q", text, got, c.want)
			}
		}
	}
}

func TestBrokenSetsGetTheirLine(t *testing.T) {
	const first = "[{\"query\": \"sail\", \"should_trigger\": true},\n"
	for _, c := range [][3]string{
		{"evals/a.json", first + `{"query": "bake" "should_trigger": false}]`, ":2: this trigger set cannot be read"},
		{"evals/a.json", first + `{"query": "bake", "should_trigger": "no"}]`, `:2: "should_trigger" must be true or false`},
		{"evals/a.json", first + `{"query": "bake", "shuld_trigger": false}]`, ":2: this request has no label"},
		{"evals/a.json", first + `{"qurey": "bake", "should_trigger": false}]`, ":2: this entry has no request"},
		{"evals/a.json", first + `{"query": " ", "should_trigger": false}]`, ":2: a request must be text"},
		{"evals/a.json", first + `{"query": "bake", "expected_skill": 3}]`, ":2: the expected skill must be a name"},
		{"evals/a.jsonl", "{\"q\": \"sail\", \"should_trigger\": true}\n{oops}\n", ":2: this trigger set cannot be read"},
		{"tests/a.test.yaml", "triggers:\n  shouldnt: [bake]\n", `:2: unknown key "shouldnt"`},
		{"tests/a.test.yaml", "triggers:\n  should: sail\n", `:2: "should" must be a list`},
		{"tests/a.test.yaml", "triggers:\n  should:\n    - tell me: when\n", ":3: a request must be text"},
		{"tests/a.test.yaml", "triggers: [sail]\n", `:1: "triggers" must hold`},
	} {
		if got := readOne(c[0], c[1]); len(got) == 0 || !strings.HasPrefix(got[len(got)-1], c[2]) {
			t.Errorf("%q: got %q, want %q", c[1], got, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`[{"query": "a", "should_trigger": true}, {"prompt": "b", "expect": ["ferry"]}]`)
	f.Add("triggers:\n  should: &a [a]\nshould_not_trigger: *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"evals/a.json", "evals/a.jsonl", "evals/a.yaml", "tests/a.test.yaml"} {
			requests, _ := Read(bundle.Location{FS: fstest.MapFS{"ferry/" + name: {Data: []byte(text)}}, Dir: "ferry"}, []string{"ferry"})
			for _, r := range requests {
				if r.Text == "" || r.Line < 1 {
					t.Errorf("%s gave %+v", name, r)
				}
			}
		}
	})
}

func TestShifts(t *testing.T) {
	ferry, bread := description.Entry{Name: "a", Description: "Finds ferries to islands."}, description.Entry{Name: "b", Description: "Bakes loaves on an island."}
	requests := []Request{{Text: "ferries to an island", ShouldTrigger: true}, {Text: "islands by car"}}
	vague, greedy := description.Entry{Name: "a", Description: "Helps."}, description.Entry{Name: "ferries", Description: "Island ferries."}
	for name, c := range map[string]struct {
		listing []Revision
		want    string
	}{
		"no edit":          {[]Revision{{ferry, ferry, requests}, {bread, bread, nil}}, ""},
		"a harmless edit":  {[]Revision{{ferry, greedy, requests}, {bread, bread, nil}}, ""},
		"made vague":       {[]Revision{{ferry, vague, requests}, {bread, bread, nil}}, "0 to 1: 1"},
		"matches nothing":  {[]Revision{{ferry, vague, requests}}, "0 to -1: 1"},
		"a new neighbour":  {[]Revision{{ferry, ferry, requests}, {After: greedy}}, "0 to 1: 1"},
		"removed outright": {[]Revision{{Before: ferry, Requests: requests}, {bread, bread, nil}}, ""},
	} {
		got := ""
		for _, shift := range Shifts(c.listing) {
			got += fmt.Sprintf("%d to %d: %d", shift.Loser, shift.Taker, len(shift.Requests))
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
