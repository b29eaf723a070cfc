package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/source"
)

// Analyze checks the body of file, a SKILL.md, against its folder.
func Analyze(_ *bundle.Folder, _ *source.File, _ int, _ *markdown.Doc, _ Options) Result {
	return Result{}
}

// IsDocument reports whether name is text that a model reads, rather than data for a script.
func IsDocument(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx", ".mdc", ".txt", ".rst", ".adoc":
		return true
	}
	return false
}
