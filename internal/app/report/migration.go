package report

import (
	"io"

	"github.com/skillcheck-dev/skillcheck/migrate"
)

type jsonMigration struct {
	Path       string             `json:"path"`
	Status     migrate.Status     `json:"status"`
	Reason     string             `json:"reason"`
	Workflows  []jsonMigratedFlow `json:"workflows"`
	Unfinished []string           `json:"unfinished"`
	Undeclared []string           `json:"undeclared"`
}

type jsonMigratedFlow struct {
	Path           string   `json:"path"`
	InputVariables []string `json:"inputVariables"`
}

// Migrations writes migrate's JSON as the results arrive.
type Migrations struct{ list *jsonList[jsonMigration] }

// NewMigrations starts the document.
func NewMigrations(out io.Writer) Migrations {
	return Migrations{openJSON[jsonMigration](out, `"skills"`)}
}

// Add writes one skill.
func (m Migrations) Add(result migrate.Result) {
	item := jsonMigration{result.Path, result.Status, result.Reason, []jsonMigratedFlow{}, list(result.Unfinished), list(result.Undeclared)}
	for _, workflow := range result.Workflows {
		item.Workflows = append(item.Workflows, jsonMigratedFlow{workflow.Path, list(workflow.InputVariables)})
	}
	m.list.Add(item)
}

// Close ends the document.
func (m Migrations) Close() error { return m.list.Close() }
