package script

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func runner(t *testing.T) func(Job) Outcome {
	engine := new(Engine)
	t.Cleanup(engine.Close)
	return func(job Job) Outcome {
		t.Helper()
		outcome, err := engine.Run(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		return outcome
	}
}

func TestResultsBecomeText(t *testing.T) {
	run := runner(t)
	for code, want := range map[string]string{
		`return "a\"b"`:                    `a"b`,
		`1 + 1`:                            "",
		`return null`:                      "",
		`return 0`:                         "0",
		`return {b: [1e21, NaN], 2: true}`: `{"2":true,"b":[1e+21,null]}`,
		`return (async () => await 7)()`:   "7",
		`return btoa("fjörd") + atob("T3Nsbw==")`:                                                      "Zmr2cmQ=Oslo",
		`return [typeof require, typeof process, typeof fetch, typeof variables, typeof utils].join()`: strings.Repeat("undefined,", 4) + "undefined",
	} {
		if got := run(Job{Code: code}); got.Text != want || got.Failure != "" {
			t.Errorf("%s: got %+v, want %q", code, got, want)
		}
	}
	if got := run(Job{Code: "return await variables.n + 1", Style: Style{Async: true, SeesVariables: true}, Variables: `{"n":2}`}); got.Text != "3" {
		t.Errorf("with variables: %+v", got)
	}
}

func TestFailuresSayWhy(t *testing.T) {
	run := runner(t)
	for code, want := range map[string]string{
		"const a = 1\nreturn b":                               "ReferenceError: b is not defined (line 2 of the code)",
		"\nreturn await f()":                                  "SyntaxError: await is only valid in an async function (line 2 of the code)",
		"let a; let a":                                        "'a' has already been declared",
		"throw {code: 4}":                                     `it threw {"code":4}`,
		"return Promise.reject(new Error('x'))":               "Error: x",
		"return new Promise(() => {})":                        "never settles",
		"return new Intl.NumberFormat()":                      "give the node a stub",
		"throw Error(' '.repeat(985) + 'a_word_that_is_cut')": "  …",
		"return 'x'.repeat(3 << 20)":                          "more than 2 MiB",
	} {
		if got := run(Job{Code: code}); !strings.Contains(got.Failure, want) || got.Text != "" {
			t.Errorf("%s: got %+v, want a failure with %q", code, got, want)
		}
	}
}

func TestRunawayScriptsAreStoppedAndTheNextOneRuns(t *testing.T) {
	for code, want := range map[string]string{
		"for (;;) try { for (;;); } catch {}":                 "after 2 s",
		"return /^(?=(a+)+$)/.test('a'.repeat(60) + '!')":     "after 2 s",
		"return new ArrayBuffer(1e9).byteLength":              "256 MiB",
		"const a = []; for (;;) a.push(new ArrayBuffer(1e7))": "256 MiB",
		"const f = () => f() + 1; f()":                        "call stack",
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			run := runner(t)
			if got := run(Job{Code: code}); !strings.Contains(got.Failure, want) {
				t.Errorf("got %+v, want a failure with %q", got, want)
			}
			if got := run(Job{Code: "return 1"}); got.Text != "1" {
				t.Errorf("the next script: %+v", got)
			}
		})
	}
}

func TestScriptsRepeatAndShareNothing(t *testing.T) {
	run := runner(t)
	job := Job{
		Code:  "const seen = globalThis.seen; globalThis.seen = 1; return [seen, new Date().getHours(), Math.random(), utils.randomUUID()]",
		Style: Style{HasUtils: true}, Now: time.Date(2030, 5, 6, 7, 0, 0, 0, time.FixedZone("", 3600)),
	}
	first, second := run(job), run(job)
	job.Seed++
	if other := run(job); first.Text != second.Text || first.Text == other.Text || !strings.HasPrefix(first.Text, "[null,6,0.") {
		t.Errorf("got %+v, %+v, and with another seed %+v", first, second, other)
	}
}

func TestConsoleAndLocalesAreReported(t *testing.T) {
	got := runner(t)(Job{Code: "console.log('n', {a: 1}); return (1234.5).toLocaleString('en-US')"})
	if !slices.Equal(got.Logs, []string{`n {"a":1}`}) || !slices.Equal(got.Inexact, []string{"toLocaleString"}) {
		t.Errorf("got %+v", got)
	}
}

func TestSourceMapCommentsReadNoFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "not-a-map")
	if err := os.WriteFile(name, []byte("private"), 0o600); err != nil {
		t.Fatal(err)
	}
	// Were the file read, it would not parse, and eval would throw.
	if got := runner(t)(Job{Code: `return eval("1\n//# sourceMappingURL=file://` + filepath.ToSlash(name) + `")`}); got.Text != "1" {
		t.Errorf("got %+v", got)
	}
}

func TestCancellingStopsTheScript(t *testing.T) {
	engine := new(Engine)
	defer engine.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine.Run(ctx, Job{Code: "for (;;);"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
