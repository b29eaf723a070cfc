package migration

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
)

// verify loads the new text as the runtime would, and holds it to what the author wrote in before.
func (r *run) verify(before *skill.Skill) error {
	after := r.skill
	if block := after.Capabilities().Block; block != nil && block.Unseen != "" {
		return errors.New("the runtime does not find its skill-capabilities block, because " + block.Unseen + "; skillcheck lint --fix can often mend that")
	}
	was, is := r.load(before), r.load(after)
	if was.Name != is.Name || was.Description != is.Description || !sameKeys(before.Header.Root(), after.Header.Root(), movedKeys(before)...) {
		return errors.New("the rest of its frontmatter would read differently without the list; move the list by hand")
	}
	for _, key := range []string{capability.Workflows, capability.Scripts} {
		written, kept := before.Capabilities().Entries(key), after.Capabilities().Entries(key)
		if len(kept) != len(written)+r.added[key] || !slices.EqualFunc(written, kept[:len(written)], func(a, b capability.Entry) bool {
			return sameKeys(a.YAML, b.YAML, capability.InputsKey, "name") && r.host.ID(before, a) == r.host.ID(after, b)
		}) {
			return errors.New("its entries would read differently in a block; move them by hand")
		}
	}
	if !slices.EqualFunc(after.Capabilities().Entries(capability.Workflows), is.Tools, func(entry capability.Entry, tool target.Tool) bool {
		return entry.Path == tool.Path && slices.Equal(entry.Inputs(), tool.Inputs)
	}) {
		return errors.New("the runtime would not read the workflows that the block declares; run skillcheck lint to see why")
	}
	return nil
}

// load leaves out a byte-order mark, which is a fault of its own and stays as it is.
func (r *run) load(s *skill.Skill) target.View {
	if text, marked := strings.CutPrefix(s.File.Text, source.BOM); marked {
		s = s.WithText(text)
	}
	return r.profile.Load(s)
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
	values := func(node *yamldoc.Node) (texts []string) {
		if node != nil {
			for _, pair := range node.Pairs {
				if !slices.Contains(except, pair.Key.Text) {
					texts = append(texts, pair.Key.JSON(), pair.Value.JSON())
				}
			}
		}
		return texts
	}
	return slices.Equal(values(a), values(b))
}

// Dead returns the entries of the frontmatter's list under key whose paths the block lacks.
func Dead(s *skill.Skill, host *target.Host, key string) []capability.Entry {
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
