package runtimes_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// apiary is all the code of a small runtime that rejects a skill for a reason of its own.
var apiary = &profile.Profile{
	Name: "apiary", Title: "Apiary",
	Search: profile.Search{Folders: []string{".apiary/skills"}, Claims: []string{".apiary"}, Depth: 1},
	Prompt: profile.Prompt{Entry: func(v profile.View) string { return v.Label + ": " + v.Summary }},
	Read: func(l *profile.Loader) {
		l.FindHeader(profile.ExactMarker, profile.ExactMarker)
		if l.Parse(profile.Parser{}); l.Keys.Get("stings").Display() == "true" {
			l.Reject(profile.BadField, "stings", "the skill stings", "Calm it.")
		}
	},
}

func TestANewRuntimeNeedsOnlyItsProfileAndItsPlaceInTheList(t *testing.T) {
	runtimes.Add(t, apiary)
	const dir, reason = ".apiary/skills/bees", "the skill stings, so Apiary will skip the skill"
	fsys := fstest.MapFS{dir + "/SKILL.md": {Data: []byte("---\nname: bees\ndescription: Use when the user asks how to catch a swarm.\nstings: true\n---\nSmoke first.\n")}}

	entries, _ := catalog.Load(t.Context(), []bundle.Location{{FS: fsys, Dir: dir}}, catalog.Options{Targets: runtimes.Choice{}.For})
	if len(entries) != 1 || entries[0].Loaded() || entries[0].Offer.Reason != reason {
		t.Errorf("list has %+v", entries)
	}

	linter, err := lint.New(lint.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var found []lint.Finding
	for result, err := range linter.Run(t.Context(), slices.Values([]lint.Input{{FS: fsys, Dir: dir}})) {
		if found = append(found, result.Findings...); err != nil {
			t.Fatal(err)
		}
	}
	if len(found) != 1 || found[0].Rule != "frontmatter-field" || found[0].Severity != rules.Error || found[0].Line != 4 || found[0].Message != reason {
		t.Errorf("lint finds %+v", found)
	}
}
