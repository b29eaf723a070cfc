package cli

import (
	"maps"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

// configuredListing returns the folder of the skills that the configuration installs together with this one, or "" to go by the target.
func (s *invocation) configuredListing(location bundle.Location) string {
	return s.workspace().ListingFolder(s.config.OptionsFor(location.Dir+"/SKILL.md").Listing, location)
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

// namedOrFirstTarget returns the targets that the user named for a skill, or else its first.
func (s *invocation) namedOrFirstTarget(opened *skill.Skill) []*profile.Profile {
	location := opened.Folder.Location
	targets := s.choiceFor(location).For(opened)
	return targets[:min(len(targets), max(1, len(s.targetsFor(location))))]
}

// rivalOptions read a skill for its target in shared, if it has one there.
func (s *invocation) rivalOptions(shared map[string]*profile.Profile) catalog.Options {
	return catalog.Options{Home: s.resolve("~"), Shown: s.shown, ListingOf: s.configuredListing, SkipBodyTokens: true, Targets: func(opened *skill.Skill) []*profile.Profile {
		if target := shared[opened.Folder.Dir]; target != nil {
			return []*profile.Profile{target}
		}
		return s.namedOrFirstTarget(opened)
	}}
}
