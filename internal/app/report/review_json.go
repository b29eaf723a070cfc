package report

import (
	"fmt"

	"github.com/skillcheck-dev/skillcheck/internal/review"
	"github.com/skillcheck-dev/skillcheck/lint"
)

type jsonChangedSkill struct {
	Path   string               `json:"path"`
	Name   string               `json:"name"`
	Change review.Change        `json:"change"`
	From   string               `json:"from"`
	Tokens jsonBoth[jsonTokens] `json:"tokens"`
}

type jsonBoth[Value any] struct {
	Before Value `json:"before"`
	After  Value `json:"after"`
}

type jsonListingTotal struct {
	Path   string        `json:"path"`
	Skills jsonBoth[int] `json:"skills"`
	Tokens jsonBoth[int] `json:"tokens"`
}

type jsonNote struct {
	Kind    review.NoteKind `json:"kind"`
	Path    string          `json:"path"`
	Message string          `json:"message"`
}

func reviewJSON(settings Settings, r Review) error {
	out := settings.Out
	skills := openJSON[jsonChangedSkill](out, fmt.Sprintf(`"mergeBase": %q, "mended": %d, "skills"`, r.Commit, r.Mended))
	for _, s := range r.Skills {
		skills.Add(jsonChangedSkill{s.Path, s.Name, s.Change, s.From, jsonBoth[jsonTokens]{jsonTokens(s.Before), jsonTokens(s.After)}})
	}
	next := func(name string) { _, _ = fmt.Fprintf(out, "\n], %q: [", name) }
	next("listings")
	listings := jsonList[jsonListingTotal]{out: out}
	for _, l := range r.Listings {
		listings.Add(jsonListingTotal{l.Dir, jsonBoth[int]{l.Before.Skills, l.After.Skills}, jsonBoth[int]{l.Before.Tokens, l.After.Tokens}})
	}
	next("notes")
	notes := jsonList[jsonNote]{out: out}
	for _, note := range r.Notes {
		notes.Add(jsonNote{note.Kind, note.Path, note.Text})
	}
	next("findings")
	// Findings have lint's form. The skills that it would list after them are dropped.
	findings := jsonFindings{findings: &jsonList[jsonFinding]{out: out}}
	findings.skills.out = &findings.kept
	for _, result := range r.Results {
		findings.Add(withTargetLists(result))
	}
	return findings.findings.Close()
}

func withTargetLists(result lint.Result) lint.Result {
	for i := range result.Findings {
		result.Findings[i].Targets = list(result.Findings[i].Targets)
	}
	return result
}
