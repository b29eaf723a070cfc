package lint_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/lint"
)

var skills = fstest.MapFS{"skills/trip/SKILL.md": {Data: []byte(`---
description: Use when the user plans a trip: fares, seats or hotels.
---
Ask for the dates first.
`)}}

func ExampleLinter_Run() {
	linter, err := lint.New(lint.Options{Targets: []string{"copilot"}})
	if err != nil {
		log.Fatal(err)
	}
	inputs := []lint.Input{{FS: skills, Dir: "skills/trip"}}
	for result, err := range linter.Run(context.Background(), slices.Values(inputs)) {
		if err != nil {
			log.Fatal(err)
		}
		for _, finding := range result.Findings {
			fmt.Printf("%s:%d: %s [%s]\n", finding.Path, finding.Line, finding.Severity, finding.Rule)
		}
	}
	// Output: skills/trip/SKILL.md:2: error [frontmatter-syntax]
}

func ExampleLinter_Fix() {
	linter, err := lint.New(lint.Options{})
	if err != nil {
		log.Fatal(err)
	}
	changes, err := linter.Fix(context.Background(), lint.Input{FS: skills, Dir: "skills/trip"}, lint.FixOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(changes[0].After)
	// Output:
	// ---
	// description: "Use when the user plans a trip: fares, seats or hotels."
	// ---
	// Ask for the dates first.
}
