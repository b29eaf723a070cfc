package migration

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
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
	if !was.HeaderLost && after.Header.Root() != nil && (was.Name != is.Name || was.Description != is.Description) ||
		before.Header.Readable() != after.Header.Readable() || !sameKeys(before.Header.Root(), after.Header.Root(), movedKeys(before)...) {
		return errors.New("the rest of its frontmatter would read differently without the list; move the list by hand")
	}
	if err := r.verifyLists(before); err != nil {
		return err
	}
	if !slices.EqualFunc(after.Capabilities().Entries(capability.Workflows), is.Tools, func(entry capability.Entry, tool profile.Tool) bool {
		return entry.Path == tool.Path && slices.Equal(entry.Inputs(), tool.Inputs)
	}) {
		return errors.New("the runtime would not read the workflows that the block declares; run skillcheck lint to see why")
	}
	return nil
}

// verifyLists checks that the block holds what was in force, then what was added, and nothing else.
func (r *run) verifyLists(before *skill.Skill) error {
	written, kept := before.Header.Root(), r.skill.Capabilities().Root
	if liveBlock(before) != nil {
		written = before.Capabilities().Root
		if !sameKeys(written, kept, capability.Workflows, capability.Scripts) {
			return errors.New("its block shares its list with another key through an anchor; write the list out")
		}
	}
	for key, declared := range map[string]int{capability.Workflows: r.declared, capability.Scripts: 0} {
		wanted, entries := append(capability.Entries(written, key), r.revived[key]...), capability.Entries(kept, key)
		changing := []string{capability.InputsKey, "name"}
		if key == capability.Scripts {
			changing = nil
		}
		if len(entries) != len(wanted)+declared || !slices.EqualFunc(wanted, entries[:len(wanted)], func(a, b capability.Entry) bool {
			return sameKeys(a.YAML, b.YAML, changing...) && r.host.ID(before, a) == r.host.ID(r.skill, b)
		}) {
			return errMisread
		}
	}
	return nil
}

// load leaves out a byte-order mark, which is a fault of its own and stays as it is.
func (r *run) load(s *skill.Skill) profile.View {
	if text, marked := strings.CutPrefix(s.File.Text, source.BOM); marked {
		s = s.WithText(text)
	}
	return r.target.Load(s)
}

func movedKeys(s *skill.Skill) []string {
	var keys []string
	for _, list := range s.Capabilities().Legacy {
		keys = append(keys, list.Key.Text)
	}
	return keys
}

// sameKeys reports whether two mappings hold the same, apart from the keys in except.
func sameKeys(a, b *yamldoc.Node, except ...string) bool {
	rest := func(node *yamldoc.Node) []yamldoc.Pair {
		if node == nil {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(node.Pairs), func(pair yamldoc.Pair) bool { return slices.Contains(except, pair.Key.Text) })
	}
	return slices.EqualFunc(rest(a), rest(b), yamldoc.Pair.Equal)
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
