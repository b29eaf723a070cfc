package plugin

import (
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Prompts returns the paths of the commands and agents of the plugin in root, if manifest is that plugin's own.
func (s *System) Prompts(root *bundle.Folder, manifest *source.File) []string {
	if s == nil || s.Parts == nil || isSample(root) {
		return nil
	}
	parts := s.Parts(root)
	if !slices.Contains(parts, manifest.Path) {
		return nil
	}
	return slices.DeleteFunc(parts, func(name string) bool { return path.Ext(name) != ".md" || bundle.InFolder(name, "hooks") })
}
