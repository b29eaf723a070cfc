package migration

import (
	"errors"
	"fmt"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

// refreshInputs gives each entry of the block its list, and checks that the edited text reads so.
func (r *run) refreshInputs() error {
	entries := r.blockEntries()
	wanted := make([][]string, len(entries))
	var edits []source.Edit
	anchorEdited, room := false, bundle.MaxFileSize
	for i, entry := range entries {
		w, report, err := vetEntry(r.skill, r.host, entry)
		if err != nil {
			r.unfinished = append(r.unfinished, fmt.Sprintf("the inputs of %s were not worked out: %v", entry.Path, err))
			continue
		}
		names := report.Inputs
		wanted[i] = names
		r.tell(entry, w, report)
		// A list that is merged in from an entry above may be about to change. An alias changes with its anchor.
		pair, _ := entry.YAML.Pair(capability.InputsKey)
		if entry.Lists(names) && (!pair.Merged || !anchorEdited) || entry.YAML.Style == yamldoc.Alias && anchorEdited {
			continue
		}
		set, err := r.editor().SetInputs(entry, names)
		if err != nil {
			return fmt.Errorf("cannot set the inputs of %s: %w", entry.Path, err)
		}
		if room -= len(set[0].Text); room < 0 {
			return errTooBig
		}
		edits, anchorEdited = append(edits, set...), anchorEdited || r.editor().Doc.IsShared(entry.YAML)
	}
	if err := r.edit(edits...); err != nil {
		return err
	}
	edited := r.blockEntries()
	if len(edited) != len(entries) {
		return errMisread
	}
	for i, entry := range edited {
		switch {
		case wanted[i] == nil && !entry.YAML.Get(capability.InputsKey).Equal(entries[i].YAML.Get(capability.InputsKey)):
			return fmt.Errorf("%s would get the inputs of another entry through an anchor; write the entry out", entry.Path)
		case wanted[i] != nil && !entry.Lists(wanted[i]):
			return errMisread
		}
	}
	return nil
}

// tell passes on what a person must still decide about an entry's list.
func (r *run) tell(entry capability.Entry, w *workflow.Workflow, report *vet.Report) {
	const mostTold = 10
	for _, slip := range report.Slips[:min(len(report.Slips), mostTold)] {
		line, _ := w.File.Position(slip.Start)
		r.unfinished = append(r.unfinished, fmt.Sprintf("%s is not listed as an input, because of line %d of %s: %s. %s", source.Quote(slip.Name), line, entry.Path, slip.Message, slip.Help))
	}
	if entry.Lists(report.Inputs) {
		return
	}
	for _, pair := range report.Alike[:min(len(report.Alike), mostTold)] {
		r.notes = append(r.notes, fmt.Sprintf("%s and %s are both listed as inputs of %s; if one is a slip for the other, spell them alike", source.Quote(pair[0]), source.Quote(pair[1]), entry.Path))
	}
}

// vetEntry checks the workflow of an entry, or says why its inputs cannot be known.
func vetEntry(s *skill.Skill, host *profile.Host, entry capability.Entry) (*workflow.Workflow, *vet.Report, error) {
	name, ok := host.Resolve(s, entry.Path)
	if !ok {
		return nil, nil, errors.New("the runtime finds no such file")
	}
	w, err := host.Workflow(s, name)
	switch {
	case err != nil:
		return nil, nil, err
	case w.Limit != nil:
		return nil, nil, w.Limit
	case w.File.Decoded() || !skill.HasLines(w.File.Text):
		return nil, nil, errors.New("it is not UTF-8 text with LF or CRLF line ends")
	case w.Parses:
		return w, vet.Declared(w, entry.Intended()), nil
	}
	if i := slices.IndexFunc(w.Faults, workflow.Fault.Stops); i >= 0 {
		line, _ := w.File.Position(w.Faults[i].Start)
		return nil, nil, fmt.Errorf("on line %d, %s", line, w.Faults[i].Problem)
	}
	return nil, nil, errors.New("it relies on a node of a type that the runtime does not know")
}
