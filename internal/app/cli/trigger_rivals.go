package cli

import (
	"cmp"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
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

// loadRivals returns the entries that load gives, with the skills of each listing under one target.
// Without it, auto would set a skill with workflows apart from the neighbours that compete for its requests.
func (s *invocation) loadRivals(load func(catalog.Options) ([]catalog.Entry, error)) ([]catalog.Entry, error) {
	shared := map[string]*profile.Profile{} // by the skill's folder
	options := catalog.Options{Home: s.resolve("~"), Shown: s.shown, ListingOf: s.configuredListing, Targets: func(opened *skill.Skill) []*profile.Profile {
		location := opened.Folder.Location
		named := s.targetsFor(location)
		if target := shared[location.Dir]; target != nil && len(named) == 0 {
			return []*profile.Profile{target}
		}
		targets := s.choiceFor(location).For(opened)
		return targets[:min(len(targets), max(1, len(named)))]
	}}
	entries, err := load(options)
	if err != nil || len(s.targets) > 0 {
		return entries, err
	}
	commonest := map[string]catalog.Listing{}
	for _, listing := range catalog.Listings(entries) {
		if listing.Target.Name != "generic" && len(listing.Entries) > len(commonest[listing.Dir].Entries) {
			commonest[listing.Dir] = listing
		}
	}
	for _, e := range entries {
		if target := commonest[e.View.Listing].Target; target != nil && target.Name != e.Profile.Name {
			shared[e.Dir] = target
		}
	}
	if len(shared) == 0 {
		return entries, nil
	}
	return load(options)
}
