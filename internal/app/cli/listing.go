package cli

import (
	"cmp"
	"maps"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// configuredListing returns the folder of the skills that the configuration installs together with this one, or "" to go by the target.
func (s *invocation) configuredListing(location bundle.Location) string {
	switch s.config.OptionsFor(location.Dir + "/SKILL.md").Listing {
	case lint.ListingPerSkill:
		return location.Dir
	case lint.ListingPerRepository:
		return cmp.Or(location.Repository, s.config.Dir(), s.workingDir)
	}
	return ""
}

func isManifest(location bundle.Location) bool { return location.Manifest != "" }

// everyTargetOptions read a skill for each of its targets, as lint does.
func (s *invocation) everyTargetOptions() catalog.Options {
	return catalog.Options{Shown: s.shown, ListingOf: s.configuredListing, SkipBodyTokens: true, Targets: func(opened *skill.Skill) []*profile.Profile {
		return s.choiceFor(opened.Folder.Location).For(opened)
	}}
}

// sharedTargets is trigger.SharedTargets for the skills whose targets the user has not named.
func (s *invocation) sharedTargets(entries []catalog.Entry) map[string]*profile.Profile {
	shared := trigger.SharedTargets(entries)
	maps.DeleteFunc(shared, func(dir string, _ *profile.Profile) bool { return len(s.targetsFor(bundle.Location{Dir: dir})) > 0 })
	return shared
}

// rivalOptions read a skill for its target in shared, or else for those that the user named, or else for its first.
func (s *invocation) rivalOptions(shared map[string]*profile.Profile) catalog.Options {
	return catalog.Options{Home: s.resolve("~"), Shown: s.shown, ListingOf: s.configuredListing, SkipBodyTokens: true, Targets: func(opened *skill.Skill) []*profile.Profile {
		location := opened.Folder.Location
		if target := shared[location.Dir]; target != nil {
			return []*profile.Profile{target}
		}
		targets := s.choiceFor(location).For(opened)
		return targets[:min(len(targets), max(1, len(s.targetsFor(location))))]
	}}
}
