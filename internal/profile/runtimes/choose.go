// Package runtimes lists every runtime, holds the small ones, and chooses among them for a skill.
package runtimes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/claudecode"
	"github.com/skillcheck-dev/skillcheck/internal/profile/codex"
	"github.com/skillcheck-dev/skillcheck/internal/profile/copilot"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemini"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/profile/openclaw"
	"github.com/skillcheck-dev/skillcheck/internal/profile/opencode"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Auto is the name that lets each skill's content and place choose its targets.
const Auto = "auto"

// All returns every profile.
func All() []*profile.Profile {
	return []*profile.Profile{gemihub.Profile, obsidian.Profile, abhed, focus, codex.Profile, agentskills, claudecode.Profile,
		gemini.Profile, opencode.Profile, copilot.Profile, openclaw.Profile, generic}
}

// Names returns what --target accepts.
func Names() []string {
	names := []string{Auto}
	for _, target := range All() {
		names = append(names, target.Name)
	}
	return names
}

// RootOf returns the nearest folder above dir that some runtime searches for skills, or "". It goes by the path alone.
func RootOf(dir string) (root string) {
	for _, target := range All() {
		if own := target.RootOf(dir); len(own) > len(root) {
			root = own
		}
	}
	return root
}

// Choice is the targets that a user named. The zero value is auto.
type Choice struct {
	named    []*profile.Profile
	alsoAuto bool
}

// Choose checks a list of target names.
func Choose(names []string) (Choice, error) {
	var choice Choice
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		i := slices.IndexFunc(All(), func(p *profile.Profile) bool { return p.Name == name })
		switch {
		case name == Auto:
			choice.alsoAuto = true
		case name == "":
			return Choice{}, errors.New("a target's name is empty; write the names with commas between them, and no spaces")
		case i < 0:
			return Choice{}, fmt.Errorf("unknown target %q%s; the targets are %s", name, suggest.Hint(name, Names()), strings.Join(Names(), ", "))
		case !slices.Contains(choice.named, All()[i]):
			choice.named = append(choice.named, All()[i])
		}
	}
	if hosts := slices.DeleteFunc(slices.Clone(choice.named), func(p *profile.Profile) bool { return p.Host == nil }); len(hosts) > 1 {
		return Choice{}, fmt.Errorf("%s and %s cannot both be targets, because a workflow is written for one of them; name one, or use auto", hosts[0].Name, hosts[1].Name)
	}
	return choice, nil
}

// Only returns the one target that was named, or nil for auto or several.
func (c Choice) Only() *profile.Profile {
	if len(c.named) == 1 && !c.alsoAuto {
		return c.named[0]
	}
	return nil
}

// For returns the targets of one skill. There is at least one, and at most one has a Host.
func (c Choice) For(s *skill.Skill) []*profile.Profile {
	profiles := slices.Clone(c.named)
	if len(profiles) == 0 || c.alsoAuto {
		for _, found := range []*profile.Profile{byContent(s), byPlace(s)} {
			if found != nil && !slices.ContainsFunc(profiles, func(p *profile.Profile) bool { return p == found || p.Host != nil && found.Host != nil }) {
				profiles = append(profiles, found)
			}
		}
	}
	if len(profiles) == 0 {
		profiles = append(profiles, generic)
	}
	for i, target := range profiles {
		profiles[i] = target.For(s)
	}
	return profiles
}

// WorkflowRunner returns the target that runs the skill's workflows, or nil if it has none.
func (c Choice) WorkflowRunner(s *skill.Skill) *profile.Profile {
	c.alsoAuto = true
	profiles := c.For(s)
	if i := slices.IndexFunc(profiles, func(p *profile.Profile) bool { return p.Host != nil }); i >= 0 {
		return profiles[i]
	}
	return nil
}

// byPlace takes the nearest home, since a repository may be checked out inside another runtime's folder.
func byPlace(s *skill.Skill) (nearest *profile.Profile) {
	longest := 0
	for _, target := range All() {
		if target.Home != nil {
			if home := target.Home(s); len(home) > longest {
				nearest, longest = target, len(home)
			}
		}
	}
	return nearest
}

func byContent(s *skill.Skill) *profile.Profile {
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
		names = s.WorkflowFiles()
	}
	switch {
	case len(names) == 0 && hasScripts:
		return obsidian.Profile
	case len(names) == 0 && c.Block == nil && len(c.Legacy) == 0 && !s.HasUnreadList():
		return nil
	}
	// Most of the files decide, so that one stray file is a finding and not a change of runtime.
	votes := 0
	for _, name := range names {
		votes += obsidianVote(s, name)
	}
	if votes > 0 {
		return obsidian.Profile
	}
	return gemihub.Profile
}

// obsidianVote is 1 for a workflow in Obsidian's dialects, -1 for one in GemiHub's, and 0 if it could be either.
func obsidianVote(s *skill.Skill, name string) int {
	if skill.IsMarkdown(name) {
		if file, err := s.Folder.Read(name); err != nil || workflow.HasFence(file.Text) || !strings.Contains("\n"+file.Text, "\nnodes:") ||
			strings.Contains(file.Text, "```") {
			return 1
		}
		return -1
	}
	if lower := strings.ToLower(name); strings.HasSuffix(lower, ".workflow.yaml") || strings.HasSuffix(lower, ".workflow.yml") {
		hub, err := s.Workflow(name, workflow.GemiHub())
		if err != nil {
			return 0
		}
		desktop, _ := s.Workflow(name, workflow.Desktop())
		return max(-1, min(1, len(desktop.Nodes)-len(hub.Nodes)))
	}
	return -1
}
