// Package migration moves a skill's workflow lists from its frontmatter into a skill-capabilities block,
// and keeps each entry's inputs right. Each step edits the text and parses it again, so no step works on stale positions.
package migration

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Options widen a migration.
type Options struct {
	// AddDead moves the entries of a legacy list that a block has switched off.
	AddDead bool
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
}

// run is one migration under way.
type run struct {
	profile    *target.Profile
	host       *target.Host
	options    Options
	skill      *skill.Skill
	added      map[string]int // entries that the author had not declared, by list
	unfinished []string
}

// Make plans the migration of s for a runtime that has a Host.
func Make(s *skill.Skill, profile *target.Profile, options Options) Plan {
	r := run{profile: profile, host: profile.Host, options: options, skill: s, added: map[string]int{}}
	for _, step := range []func() error{r.admit, r.moveLists, r.raiseBlock, r.declareFiles, r.dropStemNames, r.refreshInputs} {
		if err := step(); err != nil {
			return Plan{After: s, Refusal: err}
		}
	}
	if r.skill.File.Text == s.File.Text {
		return Plan{After: s, Unfinished: r.unfinished}
	}
	if err := r.verify(s); err != nil {
		return Plan{After: s, Refusal: err}
	}
	return Plan{After: r.skill, Unfinished: r.unfinished}
}

// Fix returns the plan as one edit of before, or nil if it changes nothing.
func (p Plan) Fix(before *skill.Skill, title string) *source.Fix {
	if p.After == before {
		return nil
	}
	return &source.Fix{Title: title, File: before.File, Edits: []source.Edit{source.Between(before.File.Text, p.After.File.Text)}}
}

func (r *run) edit(edits ...source.Edit) error {
	if len(edits) == 0 {
		return nil
	}
	edited, err := r.skill.WithEdits(edits...)
	if err == nil {
		r.skill = edited
	}
	return err
}

func (r *run) editor() capability.Editor {
	return capability.Editor{Text: r.skill.File.Text, Doc: r.skill.Capabilities().YAML}
}

// admit refuses what cannot be read well enough to edit. A skill with nothing to migrate passes, however broken.
func (r *run) admit() error {
	s := r.skill
	c, h := s.Capabilities(), s.Header
	switch {
	case s.HasUnreadList() && h.Err != nil:
		return r.syntaxError("the frontmatter around its list", h.Err.Start, h.Err.Problem)
	case s.HasUnreadList(), len(c.Legacy) > 0 && h.Fault != skill.Sound:
		return errors.New("the runtime does not find its frontmatter; run skillcheck lint to see why")
	case c.Block != nil && c.YAML == nil && (len(c.Legacy)+len(r.options.Add) > 0 || strings.Contains(c.Block.Content.Of(s.File.Text), "path:")):
		if _, err := s.YAML(c.Block.Content, true); err != nil {
			return r.syntaxError("its skill-capabilities block", err.Start, err.Problem)
		}
		return errors.New(`its skill-capabilities block does not start with a key such as "workflows:"`)
	}
	return nil
}

func (r *run) syntaxError(where string, offset int, problem string) error {
	line, _ := r.skill.File.Position(offset)
	return fmt.Errorf("%s is not valid YAML: on line %d, %s", where, line, problem)
}

func (r *run) declareFiles() error {
	var drafts []capability.Draft
	for _, name := range r.options.Add {
		w, err := r.host.Workflow(r.skill, name)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		drafts = append(drafts, capability.NewDraft(name, w.Name))
	}
	return r.declare(capability.Workflows, drafts)
}

// declare adds drafts to the block, which it makes if there is none.
func (r *run) declare(key string, drafts []capability.Draft) error {
	if len(drafts) == 0 {
		return nil
	}
	r.added[key] += len(drafts)
	block := r.skill.Capabilities().Block
	if block == nil {
		return r.edit(r.insertBlock(capability.NewList(key, drafts, source.LineEnding(r.skill.File.Text))))
	}
	edit, err := r.editor().Append(block.Content, key, drafts)
	if err != nil {
		return err
	}
	return r.edit(edit)
}

// blockEntries returns the workflows in the block.
func (r *run) blockEntries() []capability.Entry {
	if c := r.skill.Capabilities(); c.YAML != nil {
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

// refreshInputs goes round twice: an entry that merges another's keys inherits that one's new list.
func (r *run) refreshInputs() error {
	for range 2 {
		var edits []source.Edit
		r.unfinished = nil
		for _, entry := range r.blockEntries() {
			names, err := Inputs(r.skill, r.host, entry)
			if err != nil {
				r.unfinished = append(r.unfinished, fmt.Sprintf("the inputs of %s were not worked out: %v", entry.Path, err))
			}
			if err != nil || entry.Lists(names) {
				continue
			}
			set, err := r.editor().SetInputs(entry, names)
			if err != nil {
				return fmt.Errorf("cannot set the inputs of %s: %w", entry.Path, err)
			}
			edits = append(edits, set...)
		}
		if err := r.edit(edits...); err != nil || len(edits) == 0 {
			return err
		}
	}
	return nil
}

// Inputs returns the names that entry should list, or why they cannot be known.
func Inputs(s *skill.Skill, host *target.Host, entry capability.Entry) ([]string, error) {
	name, ok := host.Resolve(s, entry.Path)
	if !ok {
		return nil, errors.New("the runtime finds no such file")
	}
	w, err := host.Workflow(s, name)
	switch {
	case err != nil:
		return nil, err
	case w.Limit != nil:
		return nil, w.Limit
	case w.Parses:
		return w.Inputs(entry.Intended()), nil
	}
	if i := slices.IndexFunc(w.Faults, workflow.Fault.Stops); i >= 0 {
		line, _ := w.File.Position(w.Faults[i].Start)
		return nil, fmt.Errorf("on line %d, %s", line, w.Faults[i].Problem)
	}
	return nil, errors.New("it relies on a node of a type that the runtime does not know")
}
