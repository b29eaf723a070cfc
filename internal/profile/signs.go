package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// IsUsedAround reports whether the project that holds folder has one of the runtime's Signs.
// Outside a repository, the project is the folder that holds .agents/skills or the like.
func (p *Profile) IsUsedAround(folder *bundle.Folder) bool {
	hasSign := func(dir string) bool {
		return dir != "" && slices.ContainsFunc(p.Search.Signs, func(sign string) bool {
			_, found := folder.FindFrom(dir, sign)
			return found
		})
	}
	root := Nearest(folder.Dir, p.Search.Folders)
	return hasSign(folder.Repository) || root != "" && hasSign(path.Dir(path.Dir(root)))
}

// IsHomeOf reports whether the folder that holds a skill's skills folder has one of the runtime's Homes, or a README that names it.
// A repository's own name does not count, since a clone may have any.
func (p *Profile) IsHomeOf(folder *bundle.Folder) bool {
	dir := path.Dir(SkillsFolder(folder.Dir))
	if len(dir) < len(folder.Repository) {
		dir = folder.Repository
	}
	isMissing := func(name string) bool {
		if own, isOwn := strings.CutSuffix(name, "/"); isOwn {
			return dir == folder.Repository || path.Base(dir) != own
		}
		_, found := folder.FindFrom(dir, name)
		return !found
	}
	return slices.ContainsFunc(p.Search.Homes, func(home string) bool { return !slices.ContainsFunc(strings.Fields(home), isMissing) }) ||
		p.Search.Homes != nil && statedAgent(folder, dir) == strings.ToLower(p.Title)
}

// agentNames are what a README calls the agents that it serves, those that are no target included.
var agentNames = []string{"claude code", "codex", "gemini cli", "opencode", "copilot", "openclaw", "cursor", "windsurf", "hermes agent", "grok build"}

// statedAgent returns the agent whose skills the README in dir announces, in its title or the line below, or "".
// A collection often outgrows its title, so the rest must name no other.
func statedAgent(from *bundle.Folder, dir string) string {
	type key string
	return bundle.Once(from.Shared, key(dir), func() string {
		readme, err := plugin.Open(from, dir).Read("README.md")
		if err != nil {
			return ""
		}
		text := strings.ToLower(readme.Text[source.AfterBOM(readme.Text):])
		title, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
		opening, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		named := slices.DeleteFunc(slices.Clone(agentNames), func(name string) bool { return !source.ContainsAny(text, name, strings.ReplaceAll(name, " ", "-")) })
		if len(named) != 1 || !strings.HasPrefix(title, "# ") || !strings.Contains(title, "skills") {
			return ""
		}
		if !strings.Contains(strings.ReplaceAll(title, "-", " "), named[0]) && !strings.Contains(opening, named[0]+" skills") {
			return ""
		}
		return named[0]
	})
}
