package migrate_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/migrate"
)

func TestUTF16WithoutAMarkIsNamed(t *testing.T) {
	const legacy = "---\nworkflows:\n  - path: w.yaml\n---\nRun it.\n"
	wide := func(text string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(strings.Join(strings.Split(text, ""), "\x00") + "\x00")}
	}
	fsys := fstest.MapFS{"a/SKILL.md": wide(legacy), "b/SKILL.md": {Data: []byte(legacy)}, "b/w.yaml": wide("nodes: [{type: sleep}]\n")}
	if result, err := migrate.Skill(fsys, "a", migrate.Options{}); err != nil || result.Status != migrate.Refused || !strings.Contains(result.Reason, "UTF-8") {
		t.Errorf("the skill gives %+v, %v", result, err)
	}
	if result, err := migrate.Skill(fsys, "b", migrate.Options{}); err != nil || len(result.Unfinished) != 1 || !strings.Contains(result.Unfinished[0], "UTF-8") {
		t.Errorf("the workflow gives %+v, %v", result, err)
	}
}
