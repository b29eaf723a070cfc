package lsp

import (
	"context"
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/lint"
)

func (s *server) actionsFor(ctx context.Context, q query) []codeAction {
	actions := []codeAction{}
	if q.Context.wants(kindQuickFix) {
		actions = append(actions, s.quickFixes(q)...)
	}
	// Editors ask for every kind whenever the cursor moves, so the fix loop runs then only if a shown finding calls for it.
	skill := s.latest.owners[q.file]
	if skill != nil && q.Context.wants(kindFixAll) && (len(q.Context.Only) > 0 || slices.ContainsFunc(skill.Findings, hasSafeFix)) {
		if action, ok := s.fixAll(ctx, skill); ok {
			actions = append(actions, action)
		}
	}
	return actions
}

func hasSafeFix(f lint.Finding) bool { return f.Fix != nil && f.Fix.Safe }

func (c actionContext) wants(kind string) bool {
	return len(c.Only) == 0 || slices.ContainsFunc(c.Only, func(wanted string) bool { return strings.HasPrefix(kind+".", wanted+".") })
}

// quickFixes goes by lines, so the cursor need not be on the finding itself.
func (s *server) quickFixes(q query) []codeAction {
	var actions []codeAction
	for _, f := range s.latest.findings[q.file] {
		if at := f.diagnostic.Range; f.Fix == nil || at.End.Line < q.Range.Start.Line || q.Range.End.Line < at.Start.Line {
			continue
		}
		action, ok := s.quickFix(f)
		if !ok {
			continue
		}
		// Several findings may share one fix.
		if i := slices.IndexFunc(actions, func(a codeAction) bool { return a.Title == action.Title && reflect.DeepEqual(a.Edit, action.Edit) }); i >= 0 {
			actions[i].Diagnostics = append(actions[i].Diagnostics, f.diagnostic)
		} else {
			actions = append(actions, action)
		}
	}
	return actions
}

func (s *server) quickFix(f placedFinding) (codeAction, bool) {
	var edits []source.Edit
	for _, edit := range f.Fix.Edits {
		edits = append(edits, source.Edit{Span: source.Span{Start: edit.Start, End: edit.End}, Text: edit.Text})
	}
	before := f.skill.texts[f.Fix.Path].stored
	after, err := source.Apply(before, edits)
	if err != nil {
		return codeAction{}, false // the file changed on the disk while it was checked
	}
	action := codeAction{Title: report.Visible(f.Fix.Title), Kind: kindQuickFix, Diagnostics: []diagnostic{f.diagnostic}, IsPreferred: f.Fix.Safe}
	if !f.Fix.Safe {
		action.Title += " (unsafe: may change what the skill does)"
	}
	ok := s.addChange(&action.Edit, lint.Change{Path: f.Fix.Path, Before: before, After: after})
	return action, ok
}

func (s *server) fixAll(ctx context.Context, skill *checkedSkill) (action codeAction, ok bool) {
	input := skill.checker.Input(skill.location)
	input.FS = s.latest.files
	changes, err := skill.checker.Linter.Fix(ctx, input, lint.FixOptions{})
	// The run has already named an unreadable file.
	if _, unreadable := errors.AsType[*fs.PathError](err); err != nil && !unreadable && !s.shownFixFaults[err.Error()] {
		s.shownFixFaults[err.Error()] = true
		s.showError(err.Error())
	}
	action = codeAction{Title: "Make every safe fix in this skill", Kind: kindFixAll}
	for _, change := range changes {
		ok = s.addChange(&action.Edit, change) || ok
	}
	return action, ok
}

// addChange reports false for a file that has changed since, and for a change that no edit can make.
func (s *server) addChange(to *workspaceEdit, change lint.Change) bool {
	text := s.latest.files.text(change.Path)
	if text.stored != change.Before {
		return false
	}
	edit, ok := text.editTo(change.After)
	switch id := s.identify(change.Path); {
	case !ok:
	case s.client.WorkspaceEdit.DocumentChanges:
		to.DocumentChanges = append(to.DocumentChanges, documentEdit{id, []textEdit{edit}})
	case to.Changes == nil:
		to.Changes = map[string][]textEdit{id.URI: {edit}}
	default:
		to.Changes[id.URI] = []textEdit{edit}
	}
	return ok
}
