package desktop

import (
	"cmp"
	"path"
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
	Refuses: func(name string) (workflow.Remark, bool) {
		name = "/" + strings.ToLower(name)
		stem := profile.Stem(name, extensions)
		loads := strings.Contains(name, "/workflows/") && stem != path.Base(name) || HasOwnExtension(name) && path.Ext(name) != ".workflow" || stem == "workflow"
		return workflow.Remark{
			Problem: "GemiHub Desktop loads a workflow only from a YAML file, so every call of this one will fail",
			Advice:  "Keep the YAML alone in a file under workflows/ that ends in .workflow.yaml.",
		}, !loads
	},
}

// HasOwnExtension reports whether a file is named as only Desktop names its workflows.
func HasOwnExtension(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".workflow.yaml") || strings.HasSuffix(name, ".workflow.yml") || strings.HasSuffix(name, ".workflow")
}
