package claudecode

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// checkReservedName reports a name that only Anthropic's marketplaces may have. Where one is hosted is not known, so it goes by the owner.
func checkReservedName(r *plugin.Reader) {
	name, owner := r.Root.Get("name"), r.Root.Get("owner")
	if isReserved(name.Str()) && !strings.Contains(strings.ToLower(owner.Get("name").Str()+owner.Get("email").Str()), "anthropic") {
		r.Report(plugin.Field, name.Span, plugin.Loss("refuse to add the marketplace"), "the name "+source.Quote(name.Text)+" is kept for Anthropic's own marketplaces",
			`Choose another, such as your own name followed by "-tools".`)
	}
}

// checkIDParts reports the names that cannot be a part of an id, which is "plugin@marketplace". A space, and a plugin's separators, are reported with their key.
func checkIDParts(r *plugin.Reader) {
	report := func(name *yamldoc.Node, fault string, effect plugin.Effect) {
		if name.Str() != "" && fault != "" {
			r.Report(plugin.Field, name.Span, effect, "the name "+source.Quote(name.Text)+" "+fault, `Write one such as "travel-tools".`)
		}
	}
	if name := r.Root.Get("name"); spaceFault(name.Str()) == "" {
		fault, revision := marketplaceNameFault(strings.ToLower(name.Str()))
		report(name, fault, plugin.Loss("refuse to add the marketplace").Since(revision))
	}
	for _, entry := range plugin.Items(r.Root.Get("plugins")) {
		if name := entry.Get("name"); nameFault(name.Str()) == "" {
			report(name, idPartFault(name.Str()), plugin.Loss("refuse to install this plugin").Since(1))
		}
	}
}

func marketplaceNameFault(name string) (fault string, revision int) {
	const kept = "is kept for plugins from other places"
	switch {
	case idPartFault(name) != "":
		return idPartFault(name), 1
	case slices.Contains([]string{"builtin", "inline", "skills-dir", "synced"}, name):
		return kept, 1
	case strings.HasPrefix(name, "claudeai-"):
		return kept, 2
	case strings.Contains(name, ".."):
		return "may not hold two dots in a row", 2
	}
	return "", 0
}

func idPartFault(name string) string {
	fault := plugin.Only("._-")(name)
	if fault == "" && (name == "" || strings.ContainsAny(name[:1], "._-")) {
		return "must start with a letter or a digit"
	}
	return fault
}

// isReserved is true for the names of Anthropic's marketplaces, and for those that pass for one.
func isReserved(name string) bool {
	name = strings.ToLower(name)
	for _, maker := range []string{"claude", "anthropic"} {
		for _, gap := range []string{"", "-", "_", "."} {
			if source.HasAnyPrefix(name, maker+gap+"plugins", maker+gap+"marketplace") || source.ContainsAny(name, "official"+gap+maker, maker+gap+"official") {
				return true
			}
		}
	}
	return slices.Contains([]string{
		"agent-skills", "anthropic-agent-skills", "claude-code-marketplace", "claude-code-plugins", "claude-community", "claude-for-financial-services", "claude-for-legal",
		"claude-tag-plugins", "financial-services-plugins", "first-party-plugins", "healthcare", "knowledge-work-plugins", "life-sciences",
	}, name)
}
