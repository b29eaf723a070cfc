package claudecode

import (
	"strings"
	"testing"
)

// The answers are those of "claude plugin marketplace add".
func TestReservedNames(t *testing.T) {
	const refused = "claude-plugins Claude_Plugins claudeplugins claude.plugins claude-plugins-acme claude-pluginsmith claude-marketplace anthropic-plugins-acme " +
		"Claude-Code-Plugins Agent-Skills healthcare unofficial-claude-tools acme-claude-official official-anthropic-tools"
	const added = "acme-claude-plugins claude-plugin claude-plugin-store claude-plugin-marketplace claude-code-plugins-plus agent_skills anthropic-tools " +
		"claude-tools-official official-acme-claude claude-skills"
	for names, want := range map[string]bool{refused: true, added: false} {
		for name := range strings.FieldsSeq(names) {
			if got := isReserved(name); got != want {
				t.Errorf("isReserved(%q) = %v, want %v", name, got, want)
			}
		}
	}
}

func TestMarketplaceNameFault(t *testing.T) {
	for name, isRefused := range map[string]bool{
		"a.b": false, "a.": false, "a_b": false, "claudeai": false, "claudeai_x": false, "github": false,
		"a..b": true, "_a": true, "a+b": true, "inline": true, "claudeai-x": true,
	} {
		if fault, _ := marketplaceNameFault(name); (fault != "") != isRefused {
			t.Errorf("%q has the fault %q", name, fault)
		}
	}
}
