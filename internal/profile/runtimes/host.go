package runtimes

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// hostByContent returns the runtime that a skill's workflows are written for, or nil if it has and declares none.
func hostByContent(s *skill.Skill) *profile.Profile {
	if !s.Exists() {
		return nil
	}
	c := s.Capabilities()
	var names []string
	for _, entry := range c.Entries(capability.Workflows) {
		names = append(names, capability.CleanPath(entry.Path))
	}
	hasScripts := len(names) == 0 && len(c.Entries(capability.Scripts)) > 0
	if len(names) == 0 {
		names = s.FilesWithNodes(gemihub.Host.Dialect)
	}
	switch {
	case len(names) == 0 && hasScripts:
		return obsidian.Profile
	case len(names) == 0 && c.Block == nil && len(c.Legacy) == 0 && !s.HasUnreadList():
		return nil
	}
	// Most of the files decide, so that one stray file is a finding and not a change of runtime.
	votes := map[*profile.Profile]int{}
	for _, name := range names {
		votes[hostOfFile(s, name)]++
	}
	switch {
	case votes[obsidian.Profile]+votes[desktop.Profile] <= votes[gemihub.Profile]:
		return gemihub.Profile
	case votes[obsidian.Profile] > 0:
		return obsidian.Profile // which reads both kinds
	}
	return desktop.Profile
}

// hostOfFile returns the runtime that one workflow is written for, or nil if the file does not tell.
func hostOfFile(s *skill.Skill, name string) *profile.Profile {
	if skill.IsMarkdown(name) {
		file, err := s.Folder.Read(name)
		if err == nil && strings.Contains("\n"+file.Text, "\nnodes:") && !strings.Contains(file.Text, "```") {
			return gemihub.Profile // plain YAML under the wrong extension
		}
		return obsidian.Profile
	}
	if !desktop.HasOwnExtension(name) {
		return gemihub.Profile
	}
	hub, err := s.Workflow(name, gemihub.Dialect())
	if err != nil {
		return nil
	}
	own, _ := s.Workflow(name, desktop.Dialect())
	switch {
	case len(own.Nodes) < len(hub.Nodes):
		return gemihub.Profile
	case len(own.Nodes) > len(hub.Nodes) || slices.ContainsFunc(own.Nodes, (*workflow.Node).UsesVariablesObject):
		return desktop.Profile
	case slices.ContainsFunc(hub.Nodes, func(node *workflow.Node) bool { return strings.HasPrefix(node.Type, "drive-") }):
		return gemihub.Profile // Desktop only tolerates these names
	}
	return nil
}
