package profile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Machine is what a runtime consults to find its skills.
type Machine struct {
	ReadFile func(name string) ([]byte, error)
	Home     string
	// Config is a settings file that the user named, in place of the runtime's usual ones.
	Config string
}

// HasRoots reports whether we know where the runtime looks when no folder is named.
func (p *Profile) HasRoots() bool { return p.FindRoots != nil }

// Roots returns those folders, or none if the runtime's settings switch skills off. A root may start with "~/".
func (p *Profile) Roots(machine Machine) ([]string, error) { return p.FindRoots(machine) }

// Distrusts reports whether root is a project's own copy of the skills folder that the runtime reads only from the home folder.
// A project need not be a git repository, so any copy outside the home folder counts.
func (p *Profile) Distrusts(root string) bool {
	owner, ok := strings.CutSuffix("/"+root, "/"+p.Untrusted)
	if p.Untrusted == "" || !ok {
		return false
	}
	home, _ := os.UserHomeDir() // with none, no folder is the user's own
	resolved, _ := filepath.EvalSymlinks(home)
	return !slices.ContainsFunc([]string{home, resolved}, func(dir string) bool {
		return dir != "" && strings.Trim(filepath.ToSlash(dir), "/") == strings.Trim(owner, "/")
	})
}
