package migration

import (
	"errors"
	"fmt"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
)

// refuseUnreadable refuses what cannot be read well enough to edit. A skill with nothing to migrate passes, however broken.
func (r *run) refuseUnreadable() error {
	s := r.skill
	c, h, block := s.Capabilities(), s.Header, liveBlock(r.skill)
	switch {
	case s.HasUnreadList() && h.Err != nil:
		return r.syntaxError("the frontmatter around its list", h.Err.Start, h.Err.Problem)
	case s.HasUnreadList(), len(c.Legacy) > 0 && h.Fault != skill.Sound && r.load(s).HeaderLost:
		return errNoHeader
	case block == nil:
		return nil
	}
	content := block.Content.Of(s.File.Text)
	hasWork := len(c.Legacy)+len(r.files()) > 0 || strings.Contains(content, "path:") || strings.Contains(content, capability.Workflows+":")
	switch {
	case !hasWork:
		return nil
	case block.Unseen != "":
		return unseen(block)
	case c.YAML == nil:
		if _, err := s.YAML(block.Content, true); err != nil && err.Limit != nil {
			return fmt.Errorf("its skill-capabilities block was not read, because %w", err.Limit)
		} else if err != nil {
			return r.syntaxError("its skill-capabilities block", err.Start, err.Problem)
		}
		return errors.New(`its skill-capabilities block does not start with a key such as "workflows:"`)
	case block.Opening.Start > s.Body().Start && s.MarkdownLimit() != nil:
		return fmt.Errorf("its block cannot be told from an example, because %w; put the block first in the body", s.MarkdownLimit())
	}
	return nil
}

var errNoHeader = errors.New("the runtime does not find its frontmatter; run skillcheck lint to see why")

func unseen(block *capability.Block) error {
	return errors.New("the runtime does not find its skill-capabilities block, because " + block.Unseen + "; skillcheck lint --fix can often mend that")
}

func (r *run) syntaxError(where string, offset int, problem string) error {
	line, _ := r.skill.File.Position(offset)
	return fmt.Errorf("%s is not valid YAML: on line %d, %s; skillcheck lint says how to mend it", where, line, problem)
}
