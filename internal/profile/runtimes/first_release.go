package runtimes

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/claudecode"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// A baseline from the first release must pass its unchanged tree, and still fail a new fault which that release knew.
// It knew the coding agents less well or not at all, so for them another target stands in for what it saw.

const claudeFolder = ".claude/skills"

// standIn returns the target that reads s most as the first release did for target.
func standIn(s *skill.Skill, target *profile.Profile) *profile.Profile {
	switch {
	case !slices.ContainsFunc(agents, func(agent *profile.Profile) bool { return agent.Name == target.Name }) && target != claudeAI:
		return target
	case liesUnder(s, ".agents/skills"):
		return agentskills
	}
	return generic
}

func liesUnder(s *skill.Skill, folder string) bool {
	return profile.Nearest(path.Dir(s.Folder.Dir), []string{folder}) != ""
}

// wasClaudeCodes reports whether the first release chose Claude Code for s. It did so near any manifest, even one that does not ship s.
func wasClaudeCodes(s *skill.Skill) bool {
	type key string
	return bundle.Once(s.Folder.Shared, key(bundle.Parent(s.Folder.Dir)), func() bool {
		_, noPlugin := fs.Stat(s.Folder.FS, path.Join(profile.SkillsFolder(s.Folder.Dir), "../.claude-plugin"))
		return liesUnder(s, claudeFolder) || noPlugin == nil && !liesUnder(s, ".agents/skills")
	})
}

func isNested(s *skill.Skill) bool {
	return bundle.Parent(s.Folder.Dir) != profile.SkillsFolder(s.Folder.Dir)
}

// FirstReleaseKnew reports whether the first release held s to the target's own fields and variables.
func FirstReleaseKnew(s *skill.Skill, target *profile.Profile) bool {
	if target.Name != claudecode.Profile.Name {
		return standIn(s, target) == target
	}
	return wasClaudeCodes(s)
}

// FirstReleaseMissed reports whether the first release may have lacked the finding for one of the target's problems with s.
func FirstReleaseMissed(s *skill.Skill, target *profile.Profile, problem profile.Problem) bool {
	subject := func(p profile.Problem) string { return cmp.Or(p.Subject, p.Span.Of(s.File.Text)) }
	isNew := func(p profile.Problem) bool {
		// It left a no-break space out of a faulty value, which gave another fingerprint.
		hasOddSpace := p.Cause == profile.Syntax && strings.TrimSpace(subject(p)) != strings.Trim(subject(p), " \t\r\n")
		return p.NewlyCaught || p.Edition > 0 || hasOddSpace || p.Cause > profile.Syntax && !s.Header.Readable()
	}
	former := standIn(s, target)
	switch {
	case problem.Cause == profile.LongDescription && problem.Size <= claudecode.Profile.Limits.Description && (former != target || target == generic) && wasClaudeCodes(s):
		return true // it was held to Claude Code's limit alone
	case former == target, problem.Cause <= profile.FileName:
		return isNew(problem)
	case problem.Cause == profile.Encoding:
		return false
	case problem.Cause == profile.LongDescription && problem.Size <= target.Limits.Description:
		return true // it is too long only as the runtime counts
	case problem.Cause == profile.BadField || problem.Cause == profile.LongDescription:
		if s.Header.Fault == skill.Sound && s.Header.Err == nil && FirstReleaseKnew(s, target) {
			return isNew(problem)
		}
	case problem.Cause == profile.Undiscovered:
		return isNew(problem) || !liesUnder(s, claudeFolder) || !isNested(s) || !FirstReleaseKnew(s, target)
	}
	return !slices.ContainsFunc(former.Load(s).Problems, func(p profile.Problem) bool {
		return p.Cause == problem.Cause && !isNew(p) && subject(p) == subject(problem)
	})
}

// FirstReleaseListed reports whether the first release surely listed s, and under the ID that target gives it.
// It is asked about every neighbour, so it goes by the frontmatter and loads nothing.
func FirstReleaseListed(s *skill.Skill, target *profile.Profile, id string) bool {
	former, root := standIn(s, target), s.Header.Root()
	if former == generic && target.Name != claudecode.Profile.Name && isNested(s) && wasClaudeCodes(s) {
		return false // it did not look that deep for Claude Code
	}
	if former == target {
		return true
	}
	name, description := root.Get("name").Str(), root.Get("description").Str()
	if s.Header.Fault != skill.Sound || s.Header.Err != nil || s.File.Decoded() || strings.HasPrefix(s.File.Text, source.BOM) || source.IsBlank(description) {
		return false
	}
	if former == generic {
		return name == id || name == s.Folder.Name()
	}
	return name == s.Folder.Name() && profile.SpecNameFault(name) == "" && len(description) <= former.Limits.Description &&
		!strings.Contains(s.Header.Content.Of(s.File.Text), skill.Marker) && len(s.Header.YAML.Decorated) == 0 &&
		!slices.ContainsFunc(root.Pairs, func(pair yamldoc.Pair) bool {
			_, known := former.Field(pair.Key.Text)
			return !known || !pair.Value.IsScalar()
		})
}
