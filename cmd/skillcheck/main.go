// Skillcheck checks agent skills, and migrates and fixes them.
package main

import (
	"context"
	"os"

	"github.com/skillcheck-dev/skillcheck/internal/app/cli"
	"github.com/skillcheck-dev/skillcheck/internal/collector"
	_ "github.com/skillcheck-dev/skillcheck/internal/collector/stack" // for a quicker start
)

func main() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") == "" {
		collector.Allow()
	}
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
