package bundle

import (
	"errors"
	"io/fs"
)

// Location says where a skill is. lint.Input documents the fields that it shares.
type Location struct {
	FS          fs.FS
	Dir         string
	Aliases     []string
	Manifest    string
	Repository  string
	Outside     func(path string) bool
	Ignored     func(path string) bool
	Removed     []string
	ContextOnly bool
	// WantsHistory lets a rule ask git what the repository once held.
	WantsHistory bool
	// Shared is the same for every skill of a run. It may be nil.
	Shared *Shared
}

// Checked returns a location that a caller gave with its path cleaned, or why it cannot be a skill's.
func (l Location) Checked() (Location, error) {
	if l.Dir = Clean(l.Dir); l.FS == nil || l.Dir == "." {
		return l, errors.New("a skill needs a file system that starts above its folder, since runtimes go by the folder's name")
	}
	return l, nil
}
