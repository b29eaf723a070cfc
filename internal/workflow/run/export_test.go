package run

import "testing"

func LowerTotalSteps(t *testing.T, most int) {
	before := maxTotalSteps
	maxTotalSteps = most
	t.Cleanup(func() { maxTotalSteps = before })
}
