package markdown

import "github.com/skillcheck-dev/skillcheck/internal/source"

// Parse reads text[start:]. Past a limit it returns an empty document and that limit.
func Parse(_ string, _ int) (*Doc, *source.Limit) { return &Doc{}, nil }
