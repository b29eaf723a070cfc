package workflow

import (
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// Executor is how a runtime runs a workflow that it has loaded.
type Executor struct {
	Language expr.Language
	Scripts  script.Style
}
