package runtimes

import (
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// Add puts a runtime in the list for the length of a test.
func Add(t *testing.T, target *profile.Profile) {
	t.Helper()
	before := all
	all = append(All(), target)
	t.Cleanup(func() { all = before })
}
