package migration

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/skill/proof"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var errMisread = errors.New("its entries would read differently once edited; write them as a plain list, or make the change by hand")

// verify loads the new text as the runtime would, and holds it to what the author wrote in before.
func (r *run) verify(before *skill.Skill) error {
	after := r.skill
	if block := after.Capabilities().Block; block != nil && block.Unseen != "" {
		return unseen(block)
	}
	if before.Header.Fault != after.Header.Fault || before.Header.Fault == skill.Unclosed && before.Header.Opening != after.Header.Opening ||
		before.Header.Fault == skill.Misplaced && after.Capabilities().Block.Opening.Start < after.Header.Opening.Start {
		return errNoHeader
	}
	// The runtime may read the frontmatter for the first time, now that bullets which it does not repair are gone.
	was, is := r.load(before), r.load(after)
	if !was.HeaderLost && after.Header.Root() != nil && (was.Name != is.Name || was.Description != is.Description) {
		return errors.New("the rest of its frontmatter would read differently without the list; move the list by hand")
	}
	if err := proof.Migrated(before, after); err != nil && liveBlock(before) != nil && len(before.Capabilities().Legacy) > 0 {
		return fmt.Errorf("it has a block, and with its frontmatter list gone %w; copy that into the block, or delete it", err)
	} else if err != nil {
		return fmt.Errorf("%w; make the change by hand", err)
	}
	if !r.keepsTools(before) {
		return errMisread
	}
	if !slices.EqualFunc(after.Capabilities().Entries(capability.Workflows), is.Tools, func(entry capability.Entry, tool profile.Tool) bool {
		return entry.Path == tool.Path && slices.Equal(entry.Inputs(), tool.Inputs)
	}) {
		return errors.New("the runtime would not read the workflows that the block declares; run skillcheck lint to see why")
	}
	return nil
}

// keepsTools reports whether the block has the entries that were in force, in their order and under their IDs, then those added, and no others.
func (r *run) keepsTools(before *skill.Skill) bool {
	written, kept := before.Header.Root(), r.skill.Capabilities().Root
	if liveBlock(before) != nil {
		written = before.Capabilities().Root
	}
	for key, declared := range map[string]int{capability.Workflows: r.declared, capability.Scripts: 0} {
		wanted, entries := append(capability.Entries(written, key), r.switchedOn[key]...), capability.Entries(kept, key)
		if len(entries) != len(wanted)+declared || !slices.EqualFunc(wanted, entries[:len(wanted)], func(a, b capability.Entry) bool {
			return a.Path == b.Path && r.host.ID(before, a) == r.host.ID(r.skill, b)
		}) {
			return false
		}
	}
	return true
}

// load leaves out a byte-order mark, which is a fault of its own and stays as it is.
func (r *run) load(s *skill.Skill) profile.View {
	if text, marked := strings.CutPrefix(s.File.Text, source.BOM); marked {
		s = s.WithText(text)
	}
	return r.target.Load(s)
}

// LeftOutOfBlock returns the entries of the frontmatter's list under key whose paths the block lacks.
func LeftOutOfBlock(s *skill.Skill, host *profile.Host, key string) []capability.Entry {
	identity := func(entry capability.Entry) string {
		if host.AnyCase {
			return strings.ToLower(capability.CleanPath(entry.Path))
		}
		return capability.CleanPath(entry.Path)
	}
	live := map[string]bool{}
	for _, entry := range s.Capabilities().Entries(key) {
		live[identity(entry)] = true
	}
	return slices.DeleteFunc(capability.Entries(s.Header.Root(), key), func(entry capability.Entry) bool { return live[identity(entry)] })
}
