package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
)

// newerSurface returns the lines of testdata/surface.txt for the commands that need a project of their own:
// their JSON, and the formats that users store. The lines about diff are left out where there is no git.
func newerSurface(t *testing.T) (lines []string, hasGit bool) {
	schema, err := os.ReadFile("skillcheck-test.schema.json")
	project := t.TempDir()
	if err = errors.Join(err, os.CopyFS(filepath.Join(project, "skills"), os.DirFS("testdata/examples"))); err != nil {
		t.Fatal(err)
	}
	lines = append(schemaKeys("stored test-file ", schema), fmt.Sprint("stored test-file version ", flowtest.Version))

	checkout, _ := os.Getwd()
	defer t.Chdir(checkout)
	t.Chdir(project)
	l := linted{t}
	l.writeSkill("trip", "Ask.\n")
	l.write("skills/trip/tests/pick.test.yaml", "triggers:\n  should: [Plan a trip]\n")
	pin := func(command string, args ...string) {
		var out bytes.Buffer
		Run(t.Context(), append([]string{command, "--format", "json"}, args...), nil, &out, io.Discard)
		lines = append(lines, jsonFields("json "+command+" ", out.Bytes())...)
	}
	l.write("skills/packing/workflows/slip.yaml", "nodes:\n  - {type: command, prompt: '{{unset}}', saveTo: a}\n  - {type: drive-read, path: absent, saveTo: b}\n")
	pin("run", "skills/packing/workflows/slip.yaml")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, ".variables.") })

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"choices": [{"message": {"content": "{\"skill\": \"trip\"}"}}]}`)
	}))
	defer server.Close()
	t.Setenv("OPENAI_BASE_URL", server.URL)
	pin("test", "--model", "any")
	// The digests are pinned with the fields: if they were made in another way, every stored answer would go stale.
	var answers struct {
		Version int
		Answers []map[string]string
	}
	stored, err := os.ReadFile(trigger.AnswersFile)
	if err = errors.Join(err, json.Unmarshal(stored, &answers)); err != nil || len(answers.Answers) != 1 {
		t.Fatalf("no answer was stored: %v", err)
	}
	lines = append(lines, fmt.Sprint("stored answers version ", answers.Version), "stored answers digest "+answers.Answers[0]["skillDigest"])
	lines = append(lines, jsonFields("stored answers ", stored)...)

	l.writeSkill("lost", "[b](references/b.md) [c](references/c.md) [d](references/d.md) [e](references/e.md)\n\nAsk.\n")
	l.expect(0, "--max-body-lines 1 --write-baseline accepted.json skills/lost")
	stored, err = os.ReadFile("accepted.json")
	if err = errors.Join(err, os.Remove("accepted.json"), os.RemoveAll("skills/lost")); err != nil {
		t.Fatal(err)
	}
	lines = append(lines, jsonFields("stored baseline ", stored)...)

	if _, err := exec.LookPath("git"); err != nil {
		return lines, false
	}
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm base"} {
		if output, err := exec.Command("git", strings.Fields(args)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
	l.writeSkill("trip", deadLinks(0, 1))
	pin("diff", "HEAD")
	return lines, true
}

// schemaKeys returns the paths of the keys that a JSON schema allows.
func schemaKeys(path string, schema json.RawMessage) (keys []string) {
	var node struct {
		Properties map[string]json.RawMessage
		Items      json.RawMessage
	}
	if json.Unmarshal(schema, &node) != nil {
		return nil
	}
	for key, inner := range node.Properties {
		keys = append(append(keys, path+"."+key), schemaKeys(path+"."+key, inner)...)
	}
	return append(keys, schemaKeys(path+"[]", node.Items)...)
}
