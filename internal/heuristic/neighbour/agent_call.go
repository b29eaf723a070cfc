package neighbour

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// isAgentCall reports whether a name is given as the type of agent to start, which must be spelt exactly.
func isAgentCall(text string, m mention) bool {
	return m.form == agent && !isEverywhere(m.name) && endsWithAgentType(strings.TrimSuffix(justBefore(text, m.Start), m.prefix+":"))
}

// judgeCall returns what is wrong with a call of an agent by a name that the repository has.
func (k *known) judgeCall(folder *bundle.Folder, m mention) (Unknown, bool) {
	u := Unknown{Span: m.Span, Count: 1, Prefix: m.prefix, Noun: m.noun()}
	root := "."
	if m.prefix != "" {
		root = k.plugins[m.prefix]
	}
	if root == "" || k.folders > maxFolders || !k.has(root, m.name) {
		return u, false
	}
	var homes []string // the plugin of each agent of that name, or "" for a project's own
	for _, p := range k.agents {
		if isIn(p.file, root) && (p.name == m.name || p.declaredName(folder) == m.name) {
			homes = append(homes, k.pluginOf(path.Dir(p.file)))
			if strings.Contains("/"+p.file, "/.claude/agents/") {
				return u, false
			}
		}
	}
	if len(homes) == 0 {
		u.Evidence = NotAnAgent
		return u, slices.ContainsFunc(k.named[m.name], func(p *part) bool { return isIn(p.file, root) && path.Base(p.file) == "SKILL.md" })
	}
	own := k.pluginOf(folder.Dir)
	u.Evidence, u.Nearest = NoPrefix, own+":"+m.name
	return u, m.prefix == "" && own != "" && slices.Contains(homes, own)
}

func (p *part) isAgent() bool {
	return (strings.HasPrefix(p.file, "agents/") || strings.Contains(p.file, "/agents/")) && path.Base(p.file) != "SKILL.md"
}
