package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// Report is what a change does. Its paths start at the working folder, except those in Results.
type Report struct {
	// Base is the name that the user gave, and Commit the merge base with it.
	Base, Commit string
	Skills       []Skill
	Listings     []Listing
	// Results hold the findings that the base lacks.
	Results          []lint.Result
	Mended, Accepted int
	Notes            []Note
	// Failures are what the change has made unreadable.
	Failures []error
}

// Cost is a skill's size in tokens.
type Cost struct{ Listing, Body int }

// Change is what happened to a skill.
type Change string

// The changes, in the order in which they are summed up.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Renamed Change = "renamed"
	Changed Change = "changed"
)

// Skill is one that the change touches.
type Skill struct {
	Path, From    string // of SKILL.md; From is set for a rename
	Name          string
	Change        Change
	Before, After Cost // zero on the side that lacks it
}

// Listing is the skills that are offered together with one that the change touches.
type Listing struct {
	Dir           string
	Before, After Total
}

// Total is what a listing adds to every request.
type Total struct{ Skills, Tokens int }

// Note is something that fails no run, and that a reviewer should look at twice.
type Note struct {
	Kind NoteKind
	Path string
	Text string
}

// NoteKind is what a note is about. Its values are part of the JSON.
type NoteKind string

// The kinds of note.
const (
	NotOffered   NoteKind = "not-offered"
	NewScript    NoteKind = "script"
	WiderTools   NoteKind = "allowed-tools"
	NewHook      NoteKind = "hook"
	WorkflowCall NoteKind = "workflow"
	Growth       NoteKind = "growth"
	Wording      NoteKind = "wording"
	Silencing    NoteKind = "settings"
	NotCompared  NoteKind = "not-compared"
)

// noteOrder puts first what a reviewer can least afford to miss.
var noteOrder = []NoteKind{NotCompared, NotOffered, NewHook, WiderTools, NewScript, WorkflowCall, Silencing, Wording, Growth}

// keepFindingsOf drops the findings that other, a report on the same files, lacks.
func (r *Report) keepFindingsOf(other *Report) {
	shared := map[[2]string]bool{}
	for _, result := range other.Results {
		for _, f := range result.Findings {
			shared[[2]string{f.Path, f.Fingerprint}] = true
		}
	}
	for i, result := range r.Results {
		r.Results[i].Findings = slices.DeleteFunc(result.Findings, func(f lint.Finding) bool { return !shared[[2]string{f.Path, f.Fingerprint}] })
	}
}

// joined lists texts in a sentence, and counts those after the fifth.
func joined(texts []string) string {
	const most = 5
	if len(texts) > most+1 {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return strings.Join(texts, "")
}

func quoted(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = source.Quote(text)
	}
	return joined(all)
}
