package workspace

import (
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// IsAboutListing reports whether a finding depends on a skill's neighbours.
func IsAboutListing(f lint.Finding) bool {
	rule, _ := rules.Lookup(f.Rule)
	return rule.Engine.CheckListing != nil
}
