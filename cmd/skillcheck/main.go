// Skillcheck checks agent skills, and migrates and fixes them.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/skillcheck-dev/skillcheck/internal/app/cli"
)

func main() {
	// Little stays alive, so by default the collector would run every few skills. The soft limit reins it in on outsized input.
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		// Most runs end before a first collection at 32 MiB. The cleanup of a dead marker then sets the pace for the rest.
		debug.SetGCPercent(800)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, 300)
		debug.SetMemoryLimit(200 << 20)
	}
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
