package migrate_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/migrate"
)

func ExampleSkill() {
	files := fstest.MapFS{
		"garden/SKILL.md": {Data: []byte(`---
name: garden
workflows:
  - path: workflows/water.yaml
---

Ask which plant is meant.
`)},
		"garden/workflows/water.yaml": {Data: []byte(`nodes:
  - type: command
    prompt: How often does {{plant}} need water?
`)},
	}
	result, err := migrate.Skill(files, "garden", migrate.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status)
	fmt.Print(result.After)
	// Output:
	// changed
	// ---
	// name: garden
	// ---
	//
	// ```skill-capabilities
	// workflows:
	//   - path: workflows/water.yaml
	//     inputVariables: [plant]
	// ```
	//
	// Ask which plant is meant.
}
