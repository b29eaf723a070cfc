package obsidian

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile/nodeset"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// executor is LLM Hub's.
func executor() workflow.Executor {
	return workflow.Executor{
		Language: expr.Language{NoDottedNames: true, FenceFirst: true, TwoSpellings: true, ZeroQuotient: true},
		MaxSteps: 1000, MaxRounds: 1000,
		IgnoresStatus: true, ListsFolderPaths: true, HiddenPrefix: "__",
		WritePath:  func(path string) string { return nodeset.SafePath(nodeset.NotePath(path)) },
		ReadPaths:  func(path string) []string { return []string{nodeset.NotePath(path)} },
		CallPaths:  func(path string) []string { return []string{path, nodeset.NotePath(path)} },
		Unmodelled: "Not modelled: hotkeys and events, encrypted notes, and a person who declines a write.",
	}
}
