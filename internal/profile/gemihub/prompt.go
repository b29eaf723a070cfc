package gemihub

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// fileID stands for the ID that Drive gives SKILL.md. It has the length and the mix of a real one, so it costs about as many tokens.
const fileID = "1Xq7Rk2mVb9TzL4nWc8HsD3fYj6PgA5eU"

// Entry renders one skill as GemiHub lists it.
func Entry(v profile.View) string {
	lines := []string{"## Skill: " + v.Label}
	if v.Summary != "" {
		lines = append(lines, v.Summary)
	}
	lines = append(lines, "SKILL.md fileId: `"+fileID+"` — call `read_drive_file({fileId: \""+fileID+"\"})` to load the full instructions and workflow details.")
	if len(v.Tools) > 0 {
		lines = append(lines, "", "### Available Workflow IDs")
	}
	for _, tool := range v.Tools {
		inputs := cmp.Or(strings.Join(tool.Inputs, ", "), "(none declared)")
		lines = append(lines, "- `"+tool.ID+"` — "+cmp.Or(tool.Description, tool.Path)+"; inputVariables: "+inputs)
	}
	return strings.Join(lines, "\n")
}
