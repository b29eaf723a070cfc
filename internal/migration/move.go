package migration

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// moveLists cuts the legacy lists out of the frontmatter. They become the block, or are removed if there is one already.
func (r *run) moveLists() error {
	s := r.skill
	c, doc := s.Capabilities(), s.Header.YAML
	if len(c.Legacy) == 0 {
		return nil
	}
	cuts, err := r.legacyLines()
	if err != nil {
		return err
	}
	text := doc.RepairListBullets(s.File.Text, s.Header.Content)
	var moved strings.Builder
	var edits []source.Edit
	for _, cut := range cuts {
		moved.WriteString(cut.Of(text))
		edits = append(edits, source.Edit{Span: cut})
	}
	if liveBlock(r.skill) == nil {
		return r.edit(append(edits, r.insertBlock(moved.String()))...)
	}

	leftOut := map[string][]capability.Draft{}
	var paths []string
	for _, list := range c.Legacy {
		if i := slices.IndexFunc(list.Value.Items, func(item *yamldoc.Node) bool {
			return item.Kind != yamldoc.Null && !item.Get("path").Is(yamldoc.String)
		}); i >= 0 {
			line, _ := s.File.Position(list.Value.Items[i].Start)
			return fmt.Errorf("it has a block, and removing its frontmatter list would lose the entry on line %d, %s, which has no path; give it one or delete it",
				line, source.Quote(list.Value.Items[i].Display()))
		}
		r.switchedOn[list.Key.Text] = LeftOutOfBlock(s, r.host, list.Key.Text)
		for _, entry := range r.switchedOn[list.Key.Text] {
			leftOut[list.Key.Text] = append(leftOut[list.Key.Text], capability.Editor{Text: text, Doc: doc}.Copy(entry))
			paths = append(paths, entry.Path)
		}
	}
	if len(paths) > 0 && !r.options.AddUndeclared {
		return fmt.Errorf("the runtime ignores its frontmatter list, because there is a block, and only that list has %s; "+
			"delete what is not wanted, or pass --add-undeclared to switch it on", strings.Join(paths, ", "))
	}
	if err := r.edit(edits...); err != nil {
		return err
	}
	if err := r.declare(capability.Workflows, leftOut[capability.Workflows]); err != nil {
		return err
	}
	return r.declare(capability.Scripts, leftOut[capability.Scripts])
}

// legacyLines returns the whole lines of each list, with the indented comments that follow it.
func (r *run) legacyLines() ([]source.Span, error) {
	h, text := r.skill.Header, r.skill.File.Text
	if h.Root().Style == yamldoc.Flow {
		return nil, errors.New("its frontmatter is written inside braces; put each key on a line of its own")
	}
	var cuts []source.Span
	for _, list := range r.skill.Capabilities().Legacy {
		if list.Merged {
			return nil, fmt.Errorf("its %s list comes from an anchor through <<; write it out", list.Key.Text)
		}
		first := source.LineAt(text, list.Key.Start)
		cut := source.Span{Start: first.Start, End: source.LineAt(text, list.Value.TextEnd(text)).Next}
		for line := range source.Lines(text, source.Span{Start: cut.End, End: h.Content.End}) {
			if source.IsBlank(line.Of(text)) {
				continue
			}
			if source.Indent(line.Of(text)) <= source.Indent(first.Of(text)) {
				break
			}
			cut.End = line.Next
		}
		cuts = append(cuts, cut)
	}
	isCut := func(offset int) bool {
		return slices.ContainsFunc(cuts, func(cut source.Span) bool { return cut.Contains(offset) })
	}
	for _, reference := range h.YAML.References {
		if isCut(reference.Alias.Start) != isCut(reference.Anchor.Start) {
			return nil, fmt.Errorf("the anchor &%s is shared by its list and the rest of the frontmatter; write the value out in both places", reference.Name)
		}
	}
	return cuts, nil
}

// insertBlock puts content in a new block at the top of the body.
func (r *run) insertBlock(content string) source.Edit {
	newline := source.LineEnding(r.skill.File.Text)
	return r.insertFirst(capability.Opening + newline + content + capability.Closing)
}

// insertFirst puts lines at the top of the body with a blank line on each side, using those that are there.
func (r *run) insertFirst(lines string) source.Edit {
	text, at := r.skill.File.Text, r.skill.BodyStart()
	newline := source.LineEnding(text)
	isBlankAt := func(offset int) bool {
		line := source.LineAt(text, offset)
		return line.Next > line.End && source.IsBlank(text[offset:line.Next])
	}
	if r.skill.Header.Found() {
		if text[at-1] != '\n' {
			return source.Edit{Span: source.At(at), Text: newline + newline + lines}
		}
		if isBlankAt(at) {
			at = source.LineAt(text, at).Next
		} else {
			lines = newline + lines
		}
	}
	if lines += newline; at < len(text) && !isBlankAt(at) {
		lines += newline
	}
	return source.Edit{Span: source.At(at), Text: lines}
}

// raiseBlock moves the block above an example that the runtime would take for it.
func (r *run) raiseBlock() error {
	block, text := r.skill.Capabilities().Block, r.skill.File.Text
	found, ok := capability.Search(text, r.skill.BodyStart())
	if block == nil || !ok || block.Unseen != "" || found.Opening.Start >= block.Opening.Start {
		return nil
	}
	old := block.Lines()
	if next := source.LineAt(text, old.End); next.Span == source.At(old.End) && source.IsBlank(source.LineAt(text, old.Start-1).Of(text)) {
		old.End = next.Next
	}
	return r.edit(r.insertFirst(text[block.Opening.Start:block.Closing.End]), source.Edit{Span: old})
}
