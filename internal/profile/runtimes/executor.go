package runtimes

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// Hosts returns the profiles that run workflows. The first is the one that a new workflow is written for.
func Hosts() []*profile.Profile {
	return slices.DeleteFunc(All(), func(p *profile.Profile) bool { return p.Host == nil })
}

// HostNames names the Hosts for a message, as in "a, b or c".
func HostNames() string {
	var names []string
	for _, host := range Hosts() {
		names = append(names, host.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
