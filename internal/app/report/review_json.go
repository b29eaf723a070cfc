package report

import (
	"fmt"

	"github.com/skillcheck-dev/skillcheck/internal/review"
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
	listings := nextList[jsonListingTotal](out, "listings")
	for _, l := range r.Listings {
		listings.Add(jsonListingTotal{l.Dir, jsonBoth[int]{l.Before.Skills, l.After.Skills}, jsonBoth[int]{l.Before.Tokens, l.After.Tokens}})
	}
	notes := nextList[jsonNote](out, "notes")
	for _, note := range r.Notes {
		notes.Add(jsonNote{note.Kind, note.Path, note.Text})
	}
	findings := nextList[jsonFinding](out, "findings")
	for _, result := range r.Results {
		addFindings(findings, result)
	}
	return findings.Close()
}
