package scan

import "github.com/skillcheck-dev/skillcheck/internal/source"

// FolderVariables returns the folder variables that text relies on.
func FolderVariables(_ string) []source.Span { return nil }
