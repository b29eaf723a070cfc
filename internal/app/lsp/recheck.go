package lsp

import (
	"context"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// editedFile is an open file whose text has changed since it was checked.
type editedFile struct{ name, before, after string }

// afterEdits returns the project with only those skills checked again that read an edited file.
// Their neighbours are read too only if an edit can change what a listing holds.
func (p project) afterEdits(ctx context.Context, files *overlay, edits []editedFile) *project {
	p.skills = slices.Clone(p.skills)
	for i, old := range p.skills {
		if !slices.ContainsFunc(edits, func(edit editedFile) bool { return old.reads.opened(edit.name) }) {
			continue
		}
		if slices.ContainsFunc(edits, old.mayChangeOthers) {
			return p.checked(ctx, files)
		}
		alone := check(ctx, p.checker, files, []bundle.Location{old.location})
		if len(alone) != 1 || !sameEntry(old.Result, alone[0].Result) {
			return p.checked(ctx, files)
		}
		now := alone[0]
		isOwn := func(f lint.Finding) bool { return !workspace.IsAboutListing(f) }
		now.Findings = append(slices.DeleteFunc(slices.Clone(old.Findings), isOwn), slices.DeleteFunc(now.Findings, workspace.IsAboutListing)...)
		now.place(files)
		p.skills[i] = now
	}
	return &p
}

// mayChangeOthers is true for an edit to a manifest or to the frontmatter, and beside an ignore comment, which may be about the listing.
func (s *checkedSkill) mayChangeOthers(edit editedFile) bool {
	if s.location.Manifest != "" {
		return edit.name == s.subject()
	}
	return strings.Contains(s.texts[s.Path].stored, suppress.Keyword) ||
		edit.name == s.Path && (strings.Contains(edit.after, suppress.Keyword) || top(edit.before) != top(edit.after))
}

// top returns text as far as the end of its frontmatter, or all of it if it has none.
func top(text string) string {
	const closing = "\n" + skill.Marker
	start := strings.Index(text, skill.Marker)
	if end := strings.Index(text[start+1:], closing); start >= 0 && end >= 0 {
		return text[:min(len(text), start+1+end+len(closing)+1)]
	}
	return text
}

// sameEntry catches the edits to a body or a workflow that give a skill other targets, or another entry in the listing.
func sameEntry(a, b lint.Result) bool {
	return slices.Equal(a.Targets, b.Targets) && a.Name == b.Name && a.ListingTokens == b.ListingTokens
}
