package baseline

import (
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/lint"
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
