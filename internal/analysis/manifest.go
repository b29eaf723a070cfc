package analysis

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// ManifestPass is one manifest under one target.
type ManifestPass struct {
	// Folder is the one that the manifest describes, such as a plugin's root.
	Folder *bundle.Folder
	// File is the manifest. Its path is one of the target's Manifests.
	File   *source.File
	Target *profile.Profile
	// Report takes a diagnostic about File, unless it names another file read through Folder.
	Report func(Diagnostic)
}
