package workflow

import (
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// Executor is how a runtime runs a workflow that it has loaded.
type Executor struct {
	Language expr.Language
	Scripts  script.Style

	// MaxSteps is the count of its own steps at which a workflow fails, even if that step was its last.
	MaxSteps int
	// MaxRounds is how often in a row a loop's test may hold.
	MaxRounds int
	// MaxDepth is how many levels down a call fails. It is 0 if the runtime sets no limit.
	MaxDepth int

	// DeclareComputes is whether a variable node does arithmetic, as a set node does.
	DeclareComputes bool
	// IgnoresStatus is whether an HTTP status from 400 up fails a node only when the node asks for that.
	IgnoresStatus bool
	// ListsFolderPaths is whether a list of folders has whole paths at any depth, and not the names of one level.
	ListsFolderPaths bool
	// HiddenPrefix, if set, starts the names of the variables that the chat does not get.
	HiddenPrefix string

	// WritePath returns the file that a node writes for its path.
	WritePath func(path string) string
	// ReadPaths and CallPaths return the files that a node tries for its path, in order.
	ReadPaths, CallPaths func(path string) []string

	// Unmodelled is a sentence on what a dry run leaves out of every workflow of this runtime. It may be empty.
	Unmodelled string
}
