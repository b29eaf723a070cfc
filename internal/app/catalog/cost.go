package catalog

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Cost is what a skill takes of the context, in its three layers.
type Cost struct {
	Path, Name                string
	Listing, Body, References int
	BodyLimit                 int // what the body is shown against
	Sections                  []SectionCost
	// Uncounted says which of its files were left out, and why.
	Uncounted []string
}

// SectionCost is the part of the body under one heading.
type SectionCost struct {
	Heading string
	Tokens  int
}

// Measure counts s as profile lists it. With sections it also breaks the body down by heading.
func Measure(s *skill.Skill, target *profile.Profile, encoding tokens.Encoding, sections bool) Cost {
	view := target.Load(s)
	cost := Cost{Path: s.Path(), Name: view.OwnName()}
	if s.LinksOutside() {
		cost.Name, sections = s.Folder.Name(), false
	}
	if s.State != skill.Parsed {
		cost.Uncounted = []string{view.Rejected}
		return cost
	}
	cost.Listing, cost.Body = target.ListingTokens(view, encoding), tokens.Count(s.BodyText(), encoding)
	for _, name := range s.Documents() {
		if file, err := s.Folder.Read(name); err == nil {
			cost.References += tokens.Count(skill.Countable(file.Text), encoding)
		} else {
			cost.Uncounted = append(cost.Uncounted, name+" was not counted: "+disk.Cause(err).Error())
		}
	}
	if sections {
		for _, section := range s.Sections() {
			cost.Sections = append(cost.Sections, SectionCost{section.Heading, tokens.Count(section.Text, encoding)})
		}
	}
	return cost
}
