package desktop

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Name is what --target calls the runtime.
const Name = "gemihub-desktop"

// extensions are those that the ID drops, longest first.
var extensions = []string{".workflow.yaml", ".workflow.yml", ".yaml", ".yml", ".workflow"}

// Host is how Desktop finds and names a skill's workflows.
var Host = &profile.Host{
	LaterEntryWins: true,
	Extensions:     extensions,
	Dialect:        func(string) *workflow.Dialect { return Dialect() },
	ToolID: func(folder, skillName, entryPath, _ string) string {
		stem := entryPath[:strings.LastIndexByte(entryPath, '/')+1] + profile.Stem(entryPath, extensions)
		return cmp.Or(strings.TrimSpace(skillName), folder) + "/" + strings.ReplaceAll(stem, "/", "_")
	},
}

// HasOwnExtension reports whether a file is named as only Desktop names its workflows.
func HasOwnExtension(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".workflow.yaml") || strings.HasSuffix(name, ".workflow.yml") || strings.HasSuffix(name, ".workflow")
}
