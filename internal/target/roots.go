package target

// Machine is what a runtime consults to find its skills.
type Machine struct {
	ReadFile func(name string) ([]byte, error)
	Home     string
	// Config is a settings file that the user named, in place of the runtime's usual ones.
	Config string
}

// HasRoots reports whether we know where the runtime looks when no folder is named.
func (p *Profile) HasRoots() bool { return p.roots != nil }

// Roots returns those folders, or none if the runtime's settings switch skills off. A root may start with "~/".
func (p *Profile) Roots(machine Machine) ([]string, error) { return p.roots(machine) }
