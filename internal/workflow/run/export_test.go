package run

import (
	"testing"
	"time"
)

func SetLimits(t *testing.T, steps int, duration time.Duration) {
	stepsBefore, timeBefore := maxTotalSteps, maxTime
	maxTotalSteps, maxTime = steps, duration
	t.Cleanup(func() { maxTotalSteps, maxTime = stepsBefore, timeBefore })
}
