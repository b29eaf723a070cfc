package trigger

import "testing"

func TestPruneKnowsAFolderWhoseAccentsAreDecomposed(t *testing.T) {
	kept, gone := question{Folder: "caf\u00e9"}, question{Folder: "th\u00e9"}
	answers := Answers{
		byProject: map[string]map[question]answer{"p": {kept: {}, gone: {}}},
		changes:   map[string]map[question]*answer{"p": {}},
	}
	answers.Prune(nil, func(dir string) bool { return dir != "p/cafe\u0301" }, func(string) bool { return false })
	if _, forgotten := answers.changes["p"][gone]; !forgotten || len(answers.changes["p"]) != 1 {
		t.Errorf("got %v", answers.changes["p"])
	}
}
