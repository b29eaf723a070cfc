package report

import (
	"bytes"
	"encoding/json"
	"go/build"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// sarifRun is read back with types of its own, as a viewer would read it.
type sarifRun struct {
	Results []struct {
		RuleID              string
		RuleIndex           int
		Message             struct{ Text string }
		PartialFingerprints map[string]string
		Locations           []struct {
			PhysicalLocation struct{ ArtifactLocation struct{ URI string } }
		}
		Fixes []struct {
			ArtifactChanges []struct{ Replacements []viewedReplacement }
		}
	}
	Tool struct {
		Driver struct {
			Rules []struct {
				ID              string
				FullDescription struct{ Text string }
			}
		}
	}
}

type viewedReplacement struct {
	DeletedRegion   struct{ StartLine, StartColumn, EndLine, EndColumn, ByteOffset, ByteLength int }
	InsertedContent struct {
		Text   string
		Binary []byte
	}
}

// oasisSchema is read from go-sarif's source. Its own Validate checks a re-encoding of the log, and not the log.
var oasisSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	library, err := build.Import(reflect.TypeFor[sarif.Report]().PkgPath(), ".", build.FindOnly)
	if err != nil {
		return nil, err
	}
	code, err := os.ReadFile(filepath.Join(library.Dir, "schema.go"))
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(code[bytes.IndexByte(code, '`')+1 : bytes.LastIndexByte(code, '`')]))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		return nil, err
	}
	return compiler.Compile("sarif.json")
})

// validSARIF writes results, and checks the log against the schema that OASIS publishes with the specification.
func validSARIF(t *testing.T, results ...lint.Result) sarifRun {
	t.Helper()
	var out strings.Builder
	writer := newSARIF(Settings{Out: &out, Version: func() string { return "1.2.3" }})
	for _, result := range results {
		writer.Add(result)
	}
	if err := writer.Close(Totals{}); err != nil {
		t.Fatal(err)
	}
	if HasRunnerCommand(out.String()) {
		t.Errorf("a runner would obey the log:\n%s", &out)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(out.String()))
	if err != nil {
		t.Fatal(err)
	}
	schema, err := oasisSchema()
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(document); err != nil {
		t.Fatal(err)
	}
	if _, err := sarif.FromString(out.String()); err != nil {
		t.Fatal(err)
	}
	var log struct{ Runs []sarifRun }
	if err := json.Unmarshal([]byte(out.String()), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0]
}

func findingAt(path string) lint.Finding {
	return lint.Finding{Rule: "body-empty", Severity: rules.Warning, Message: "it is empty", Path: path, Range: lint.Range{Line: 2, Column: 3, EndLine: 2, EndColumn: 7}}
}

func resultOf(findings ...lint.Finding) lint.Result { return lint.Result{Findings: findings} }

func TestSARIFWithoutFindings(t *testing.T) {
	if run := validSARIF(t); run.Results == nil || len(run.Results) > 0 {
		t.Errorf("the results are %v, want an empty list, which closes old alerts", run.Results)
	}
}

func TestSARIFDescribesEveryRule(t *testing.T) {
	const githubLimit = 1024
	var findings []lint.Finding
	for _, rule := range slices.Concat(rules.All(), rules.All()) {
		f := findingAt("a/SKILL.md")
		f.Rule, f.Severity = rule.ID, rule.Severity
		findings = append(findings, f)
	}
	run := validSARIF(t, resultOf(findings...))
	for _, result := range run.Results {
		rule := run.Tool.Driver.Rules[result.RuleIndex]
		if size := len(rule.FullDescription.Text); rule.ID != result.RuleID || size == 0 || size > githubLimit {
			t.Errorf("%s points at %s, whose description has %d bytes", result.RuleID, rule.ID, size)
		}
	}
}

func TestSARIFKeepsTextAsText(t *testing.T) {
	f := findingAt("a:b/50% #1?/é\xff.md")
	f.Message, f.Help = `\[see](https://example.com) {0}`, "\x1b[2J\n##[error]"
	result := validSARIF(t, resultOf(f)).Results[0]
	if want := `\\\[see\](https://example.com) {{0}}` + "\n" + `<U+001B>\[2J<U+000A>##\\\[error\]`; result.Message.Text != want {
		t.Errorf("the message is %s, want %s", result.Message.Text, want)
	}
	if got, want := result.Locations[0].PhysicalLocation.ArtifactLocation.URI, "a%3Ab/50%25%20%231%3F/%C3%A9%FF.md"; got != want {
		t.Errorf("the URI is %s, want %s", got, want)
	}
}

func TestSARIFFingerprints(t *testing.T) {
	in := func(dir, scope string, line int) lint.Result {
		f := findingAt(dir + "/SKILL.md")
		f.Fingerprint, f.Scope, f.Line, f.EndLine = "same", scope, line, line
		return lint.Result{Dir: dir, Findings: []lint.Finding{f}}
	}
	var seen []string
	for _, result := range validSARIF(t, in("s/a", "s/a", 1), in("s/b", "s/b", 1), in("s/c", "s", 1), in("s/d", "s", 1)).Results {
		fingerprint := result.PartialFingerprints["skillcheck/v1"]
		if slices.Contains(seen, fingerprint) {
			t.Errorf("two findings share %q", fingerprint)
		}
		seen = append(seen, fingerprint)
	}
	if moved := validSARIF(t, in("s/b", "s/b", 9)).Results[0].PartialFingerprints["skillcheck/v1"]; moved != seen[1] {
		t.Errorf("a moved finding has %s, want %s", moved, seen[1])
	}
}

func TestSARIFLeavesOutFixesThatNeedAPerson(t *testing.T) {
	unsafe, masked := findingAt("SKILL.md"), findingAt("SKILL.md")
	unsafe.Fix = &lint.Fix{Path: "SKILL.md", Edits: []lint.Edit{{Range: unsafe.Range}}}
	masked.Fix = &lint.Fix{Path: "SKILL.md", Safe: true}
	for _, result := range validSARIF(t, resultOf(unsafe, masked)).Results {
		if len(result.Fixes) > 0 {
			t.Errorf("got the fix %v", result.Fixes)
		}
	}
}

func TestSARIFFixesApply(t *testing.T) {
	const good = "---\nname: trip\ndescription: \"Use when the user 🧳 asks: plan a trip or book a hotel.\"\n---\n\nAsk for the dates.\n"
	unquoted, crlf := strings.ReplaceAll(good, `"`, ""), strings.NewReplacer("\n", "\r\n").Replace
	for name, c := range map[string]struct{ target, before, after string }{
		"emoji and CRLF":  {"gemihub", crlf(unquoted), crlf(good)},
		"byte-order mark": {"gemihub", "\ufeff" + good, good},
		"line ends":       {"focus", crlf(good), good},
		"UTF-16":          {"gemihub", "\xff\xfeh\x00i\x00", "hi"},
	} {
		t.Run(name, func(t *testing.T) {
			linter, err := lint.New(lint.Options{Targets: []string{c.target}, Only: []string{"file-encoding", "frontmatter-syntax"}})
			if err != nil {
				t.Fatal(err)
			}
			input := lint.Input{FS: fstest.MapFS{"trip/SKILL.md": {Data: []byte(c.before)}}, Dir: "trip"}
			text := c.before
			for result, err := range linter.Run(t.Context(), slices.Values([]lint.Input{input})) {
				if err != nil {
					t.Fatal(err)
				}
				for _, replacement := range slices.Backward(validSARIF(t, result).Results[0].Fixes[0].ArtifactChanges[0].Replacements) {
					text = replacement.apply(text)
				}
			}
			if text != c.after {
				t.Errorf("got %q, want %q", text, c.after)
			}
		})
	}
}

func (r viewedReplacement) apply(text string) string {
	region := r.DeletedRegion
	if region.StartLine == 0 {
		return text[:region.ByteOffset] + string(r.InsertedContent.Binary) + text[region.ByteOffset+region.ByteLength:]
	}
	lines := strings.SplitAfter(text, "\n")
	upTo := func(line, column int) string {
		return strings.Join(lines[:line-1], "") + string([]rune(lines[line-1])[:column-1])
	}
	return upTo(region.StartLine, region.StartColumn) + r.InsertedContent.Text + text[len(upTo(region.EndLine, region.EndColumn)):]
}

func TestSARIFLineHashes(t *testing.T) {
	validSARIF(t) // the schema is found from the module's folder
	t.Chdir(t.TempDir())
	long := strings.Repeat("The same 🧳 line. ", 10)
	if err := os.WriteFile("SKILL.md", []byte("Top\r\n\t"+long+"\r\n"+long+"\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	name := "link.md"
	if os.Symlink("SKILL.md", name) != nil {
		name = "SKILL.md"
	}
	second, third, nowhere := findingAt(name), findingAt(name), findingAt("nowhere")
	third.Line, third.EndLine = 3, 3
	results := validSARIF(t, resultOf(second, third, nowhere)).Results
	// Worked out apart from this code, from the description in GitHub's upload action.
	for i, want := range []string{"91420416d847689e:1", "91420416d847689e:2", results[2].PartialFingerprints["skillcheck/v1"] + ":1"} {
		if got := results[i].PartialFingerprints["primaryLocationLineHash"]; got != want {
			t.Errorf("result %d has %s, want %s", i, got, want)
		}
	}
	if got := results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI; got != "SKILL.md" {
		t.Errorf("the URI is %s, want the file behind the link", got)
	}
}
