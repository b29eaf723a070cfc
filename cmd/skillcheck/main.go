// Skillcheck checks agent skills, and migrates and fixes them.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/skillcheck-dev/skillcheck/internal/app/cli"
)

func main() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		paceCollector(0)
		useHugePages()
		debug.SetMemoryLimit(200 << 20) // a soft limit, for outsized input
	}
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
