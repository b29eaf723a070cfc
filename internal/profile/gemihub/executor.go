package gemihub

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// executor is the one in the browser, as it runs when the chat calls a skill's workflow.
func executor() workflow.Executor {
	return workflow.Executor{
		Scripts:  script.Style{HasUtils: true},
		MaxSteps: 100_000, MaxRounds: 1000, MaxDepth: 20,
		WritePath: func(path string) string {
			if strings.Contains(path[strings.LastIndexByte(path, '/')+1:], ".") {
				return path
			}
			return path + ".md"
		},
		ReadPaths: func(path string) []string {
			if strings.HasSuffix(path, ".md") {
				return []string{path}
			}
			return []string{path, path + ".md"}
		},
		CallPaths: func(path string) []string {
			if strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml") {
				return []string{path}
			}
			return []string{path, path + ".yaml", path + ".yml"}
		},
	}
}
