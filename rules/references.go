package rules

import (
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
)

const exampleReference = "-- trip/references/fares.md --\n# Fares\n"

func references(p *analysis.Pass) reference.Result {
	return p.Skill.References(reference.Options{NeedPath: p.Target.NeedsReferencePaths()})
}

// written returns a mention's path as its author wrote it.
func written(m reference.Mention) string { return m.Span.Of(m.File.Text) }

// folderVariable returns the target's variable that has word in its name, or "".
func folderVariable(p *analysis.Pass, word string) string {
	for _, variable := range p.Target.FolderVariables {
		if strings.Contains(strings.ToUpper(variable), word) {
			return variable
		}
	}
	return ""
}

func pluginRoot(p *analysis.Pass) (string, bool) {
	f := p.Skill.Folder
	for dir := f.Dir; dir != "." && path.Dir(dir) != dir; dir = path.Dir(dir) {
		for _, name := range []string{".claude-plugin/plugin.json", ".codex-plugin/plugin.json"} {
			if _, err := fs.Stat(f.FS, path.Join(dir, name)); err == nil {
				return dir, !strings.HasPrefix(f.Dir, dir+"/.")
			}
		}
		if dir == f.Repository {
			break
		}
	}
	return "", false
}
