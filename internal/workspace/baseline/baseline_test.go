package baseline

import (
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func TestFolderNamesSurviveTheFile(t *testing.T) {
	for accepted, found := range map[string]string{"repo/caf\xe9": "repo/caf\xe9", "repo/cafe\u0301": "repo/café", "repo": "repo"} {
		written := New("repo/b.json")
		written.Accept([]lint.Finding{{Scope: accepted, Fingerprint: "1", Size: 5}})
		read, err := Load(fstest.MapFS{"repo/b.json": {Data: []byte(written.String())}}, "repo/b.json")
		if err != nil {
			t.Fatal(err)
		}
		left, _ := read.Sift([]lint.Finding{{Scope: found, Fingerprint: "1", Size: 5}, {Scope: found + "/other", Fingerprint: "1"}})
		if len(left) != 1 || left[0].Scope != found+"/other" {
			t.Errorf("%q: left are %+v", accepted, left)
		}
	}
}

func TestGrowthThatItsWriterCouldNotSeeIsInfo(t *testing.T) {
	b := New("repo/b.json")
	b.revision = 1
	b.Accept([]lint.Finding{{Scope: "repo", Fingerprint: "1", Size: 1}})
	for revision, want := range map[int]rules.Severity{1: rules.Warning, 2: rules.Info} {
		grown := lint.Finding{Scope: "repo", Fingerprint: "1", Size: 2, Severity: rules.Warning}
		grown.Engine.Revision = revision
		if left, _ := b.Sift([]lint.Finding{grown}); len(left) != 1 || left[0].Severity != want {
			t.Errorf("revision %d: left are %+v", revision, left)
		}
	}
}
