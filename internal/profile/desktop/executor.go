package desktop

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/profile/nodeset"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// executor is Desktop's, as it runs with a person there.
func executor() workflow.Executor {
	return workflow.Executor{
		Language: expr.Language{
			OnePass: true, NoDottedNames: true, LoosePaths: true, FenceFirst: true, TwoSpellings: true,
			LeftmostOperator: true, LooseOperands: true, LooseNumbers: true, ZeroQuotient: true,
		},
		Scripts:  script.Style{Async: true, SeesVariables: true},
		MaxSteps: 1000, MaxRounds: 1000,
		DeclareComputes: true, IgnoresStatus: true, ListsFolderPaths: true,
		WritePath: func(name string) string {
			if len(path.Ext(name)) < 2 {
				name += ".md"
			}
			return nodeset.SafePath(name)
		},
		ReadPaths:  func(name string) []string { return []string{nodeset.NotePath(name)} },
		CallPaths:  func(name string) []string { return []string{name} },
		Unmodelled: "Not modelled: a call with nobody there, encrypted files, and a person who declines a write.",
	}
}
