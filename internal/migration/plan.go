// Package migration moves a skill's workflow lists from its frontmatter into a skill-capabilities block,
// and keeps each entry's inputs right. Each step edits the text and parses it again, so no step works on stale positions.
package migration

import (
	"errors"
	"fmt"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Options widen a migration.
type Options struct {
	// AddUndeclared declares the entries of a legacy list that a block has switched off, and every workflow file that nothing declares.
	AddUndeclared bool
	// Add are workflow files to declare.
	Add []string
}

// Plan is the outcome of a migration, which has written nothing.
type Plan struct {
	// After is the skill once migrated. It is the skill itself if nothing changes or the migration is refused.
	After   *skill.Skill
	Refusal error
	// Unfinished says which entries could not be given their inputs, and why.
	Unfinished []string
	// Notes are worth a look, but leave no work undone.
	Notes []string
}

// run is one migration under way.
type run struct {
	target     *profile.Profile
	host       *profile.Host
	options    Options
	skill      *skill.Skill
	switchedOn map[string][]capability.Entry // entries of an ignored list that were added to the block, by its key
	declared   int                           // files that were added to the block
	unfinished []string
	notes      []string
}

// Make plans the migration of s for a runtime that has a Host.
func Make(s *skill.Skill, target *profile.Profile, options Options) Plan {
	r := run{target: target, host: target.Host, options: options, skill: s, switchedOn: map[string][]capability.Entry{}}
	for _, step := range []func() error{r.refuseUnreadable, r.moveLists, r.raiseBlock, r.declareFiles, r.dropStemNames, r.refreshInputs} {
		if err := step(); err != nil {
			return Plan{After: s, Refusal: err}
		}
	}
	if r.skill.File.Text == s.File.Text {
		r.skill = s
	} else if err := r.verify(s); err != nil {
		return Plan{After: s, Refusal: err}
	}
	return Plan{After: r.skill, Unfinished: r.unfinished, Notes: r.notes}
}

// Fix returns the plan as one edit of before, or nil if it changes nothing.
func (p Plan) Fix(before *skill.Skill, title string) *source.Fix {
	if p.After == before {
		return nil
	}
	return &source.Fix{Title: title, File: before.File, Alters: []string{capability.InputsKey}, Edits: []source.Edit{source.Between(before.File.Text, p.After.File.Text)}}
}

var errTooBig = errors.New("the result would be past a limit, 1 MiB of text or 512 KiB of YAML; split the skill")

func (r *run) edit(edits ...source.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	edited, err := r.skill.WithEdits(edits...)
	switch {
	case err != nil:
		return errMisread
	case len(edited.File.Text) > bundle.MaxFileSize:
		return errTooBig
	}
	if c := edited.Capabilities(); c.Block != nil && c.YAML == nil {
		if _, fault := edited.YAML(c.Block.Content, false); fault != nil && fault.Limit != nil {
			return errTooBig
		}
		return errMisread
	}
	r.skill = edited
	return nil
}

// liveBlock returns the skill's block, or nil if it has none that a runtime's search would stop at.
func liveBlock(s *skill.Skill) *capability.Block {
	block := s.Capabilities().Block
	if block == nil || block.Unseen == "" {
		return block
	}
	if found, ok := capability.Search(s.File.Text, block.Opening.Start); ok && found.Opening == block.Opening {
		return block
	}
	return nil
}

func (r *run) editor() capability.Editor {
	return capability.Editor{Text: r.skill.File.Text, Doc: r.skill.Capabilities().YAML}
}

// files returns the workflow files to declare. It is asked after the lists have moved, since their entries may call some.
func (r *run) files() []string {
	if r.options.AddUndeclared {
		return r.host.Undeclared(r.skill)
	}
	return r.options.Add
}

func (r *run) declareFiles() error {
	var drafts []capability.Draft
	for _, name := range r.files() {
		w, err := r.host.Workflow(r.skill, name)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		drafts = append(drafts, capability.NewDraft(name, w.Name))
	}
	r.declared = len(drafts)
	return r.declare(capability.Workflows, drafts)
}

// declare adds drafts to the block, which it makes if there is none.
func (r *run) declare(key string, drafts []capability.Draft) error {
	if len(drafts) == 0 {
		return nil
	}
	block := r.skill.Capabilities().Block
	switch {
	case block == nil:
		return r.edit(r.insertBlock(capability.NewList(key, drafts, source.LineEnding(r.skill.File.Text))))
	case block.Unseen != "":
		return unseen(block)
	case r.skill.Capabilities().YAML == nil:
		return errMisread
	}
	edit, err := r.editor().Append(block.Content, key, drafts)
	if err != nil {
		return err
	}
	return r.edit(edit)
}

// blockEntries returns the workflows in the block.
func (r *run) blockEntries() []capability.Entry {
	if c := r.skill.Capabilities(); c.YAML != nil && liveBlock(r.skill) != nil {
		return c.Entries(capability.Workflows)
	}
	return nil
}

func (r *run) dropStemNames() error {
	var edits []source.Edit
	for _, entry := range r.blockEntries() {
		if entry.Name() != "" && entry.Name() == r.host.Stem(entry.Path) {
			if edit, ok := r.editor().RemoveKey(entry, "name"); ok {
				edits = append(edits, edit)
			}
		}
	}
	return r.edit(edits...)
}
