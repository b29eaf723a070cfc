// Package workspace is the one way from a user's folders to the linter, for the command line and the editor.
package workspace

import (
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// Input returns a location that a search found as the linter takes it.
func Input(l bundle.Location) lint.Input {
	return lint.Input{
		FS: l.FS, Dir: l.Dir, Aliases: l.Aliases, Manifest: l.Manifest, Repository: l.Repository,
		Outside: l.Outside, Ignored: l.Ignored, ContextOnly: l.ContextOnly,
	}
}
