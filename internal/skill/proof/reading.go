package proof

import (
	"errors"
	"path"
	"slices"
	"sort"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// reading is a file cut into YAML documents and the prose around them.
type reading struct {
	text      string
	documents []document // in order
	hasLines  bool
}

// document is the frontmatter, a fenced block, or a whole YAML file.
type document struct {
	outer   source.Span // with its markers
	content source.Span
	yaml    *yamldoc.Doc // nil unless it reads as a set of keys, or as nothing
	// declares is set where the lists of workflows and scripts mean the same as in any other such document.
	declares bool
}

func readSkill(s *skill.Skill) *reading {
	r := &reading{text: s.File.Text, hasLines: s.State == skill.Parsed}
	if !r.hasLines {
		return r
	}
	if h := s.Header; h.Found() {
		r.add(source.Span{End: h.Closing.Next}, h.Content, h.YAML, true)
	}
	for _, block := range s.Capabilities().Blocks {
		if !block.Example {
			r.add(block.Lines(), block.Content, s.BlockYAML(block.Content), true)
		}
	}
	return r
}

func readBundled(name, text string) *reading {
	r := &reading{text: text, hasLines: true}
	content := source.Span{End: len(text)}
	if workflow.HasFence(text) && !skill.IsYAML(name) {
		content, _ = workflow.FencedYAML(&source.File{Text: text})
	} else if !skill.IsYAML(name) && path.Ext(name) != ".workflow" {
		return r
	}
	doc, _ := yamldoc.Parse(text, content)
	r.add(content, content, doc, false)
	return r
}

func (r *reading) add(outer, content source.Span, doc *yamldoc.Doc, declares bool) {
	if doc != nil && doc.Root != nil && doc.Root.Kind != yamldoc.Map && doc.Root.Kind != yamldoc.Null {
		doc = nil
	}
	r.documents = append(r.documents, document{outer, content, doc, declares})
}

func (r *reading) touchesYAML(edit source.Edit) bool {
	i := sort.Search(len(r.documents), func(i int) bool { return r.documents[i].outer.End > edit.Start })
	return i < len(r.documents) && r.documents[i].outer.Start <= max(edit.Start, edit.End-1) ||
		i > 0 && r.documents[i-1].content.End == edit.Start
}

// claim is what an edit says that it changes.
type claim struct {
	alters     []string // keys
	migrates   bool     // it may add entries, and drop values that a block overrides
	editsProse bool     // its edits lie outside all YAML, and have been checked one by one
}

var errUnreadable = errors.New("its YAML could no longer be read")

func (r *reading) readableIn(after *reading) error {
	readable := func(r *reading) (count int) {
		for _, d := range r.documents {
			if d.yaml != nil {
				count++
			}
		}
		return count
	}
	if r.hasLines && !after.hasLines || readable(after) < readable(r) {
		return errUnreadable
	}
	return nil
}

func (r *reading) sameIn(after *reading, c claim) error {
	if err := r.readableIn(after); err != nil {
		return err
	}
	if !c.editsProse && !slices.Equal(r.prose(), after.prose()) {
		return errors.New("the text around its YAML would change")
	}
	shared := places{}
	was, is := &statements{claim: c, places: shared}, &statements{claim: c, places: shared}
	mended := map[int]bool{}
	for i, d := range r.documents {
		if d.yaml == nil && len(after.documents) == len(r.documents) && after.documents[i].yaml != nil {
			if mended[i] = true; !spells(d.content.Of(r.text), after.documents[i], after.text) {
				return r.lostError("the invalid YAML", d.content.Start)
			}
			continue
		}
		was.addDocument(d, r.text)
	}
	for i, d := range after.documents {
		if !mended[i] {
			is.addDocument(d, after.text)
		}
	}
	if lost, ok := was.firstMissing(is); ok {
		return r.lostError(lost.what(), lost.offset)
	}
	// Mended prose may turn out to be frontmatter, whose keys are then read for the first time.
	if key, ok := is.firstNew(was); ok && !c.editsProse {
		return errors.New("it would gain the key " + source.Quote(key))
	}
	return nil
}

// prose returns the lines outside the documents. Blank ones are left out, since a block that moves takes some along.
func (r *reading) prose() []string {
	var lines []string
	start := source.AfterBOM(r.text)
	take := func(end int) {
		for line := range source.Lines(r.text, source.Span{Start: start, End: end}) {
			if !source.IsBlank(line.Of(r.text)) {
				lines = append(lines, line.Of(r.text))
			}
		}
	}
	for _, d := range r.documents {
		take(d.outer.Start)
		start = d.outer.End
	}
	take(len(r.text))
	return lines
}
