package target

// Machine is what a runtime consults to find its skills.
type Machine struct {
	ReadFile func(name string) ([]byte, error)
	Home     string
	// Config is a settings file that the user named, in place of the runtime's usual ones.
	Config string
}

// Roots returns the folders that the runtime searches when none is named. ok is false if it has no such default.
// A root may start with "~/".
func (p *Profile) Roots(machine Machine) (roots []string, ok bool, err error) {
	if p.roots == nil {
		return nil, false, nil
	}
	roots, err = p.roots(machine)
	return roots, true, err
}
