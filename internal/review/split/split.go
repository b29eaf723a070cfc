// Package split moves one section of a skill's body to a file under references/, where it is read only when it is needed.
package split

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Request says which section to move, and where.
type Request struct {
	Heading string
	// Line chooses among headings with the same text. Zero is any.
	Line int
	// File is the new file's name in references/. The default is made from the heading.
	File string
}

// File is one file's part in a split. Its path starts at the skill's folder.
type File struct{ Path, Before, After string }

// Plan is a split that has been checked, and not yet written.
type Plan struct {
	// Reference is the new file.
	Reference File
	// Edited are the documents whose links are mended, and last SKILL.md. Written in this order, no link is ever dead.
	Edited                    []File
	TokensBefore, TokensAfter int
	// Leftovers say what the author still has to do.
	Leftovers []string
}

// move is the work on one section.
type move struct {
	skill    *skill.Skill
	body     document
	heading  markdown.Heading
	section  source.Span // from the heading to the end of its last line that is not blank
	content  source.Span // the same, without the heading
	to       string
	newline  string
	comments []suppress.Comment // the ignore comments of SKILL.md
}

// New plans a split, or says why the section cannot be moved.
func New(s *skill.Skill, request Request) (*Plan, error) {
	switch {
	case s.State != skill.Parsed || s.File.Decoded() || s.MarkdownLimit() != nil:
		return nil, errors.New("the skill's body cannot be read as it is; skillcheck lint says why")
	case s.Linked:
		return nil, errors.New("its SKILL.md is a link, so other folders may share the body; name the folder that holds the real file")
	}
	m := &move{skill: s, body: document{s.File.Path, s.File.Text, s.Markdown()}, newline: source.LineEnding(s.File.Text)}
	m.comments = slices.DeleteFunc(suppress.Find(s), func(comment suppress.Comment) bool { return comment.File != s.File })
	if err := m.findSection(request); err != nil {
		return nil, err
	}
	if err := m.checkMovable(); err != nil {
		return nil, err
	}
	if err := m.chooseFile(request.File); err != nil {
		return nil, err
	}
	plan, err := m.plan()
	if err != nil {
		return nil, err
	}
	return plan, m.verify(plan)
}

func (m *move) line(offset int) int {
	line, _ := m.skill.File.Position(offset)
	return line
}

func (m *move) pointer() string {
	return fmt.Sprintf("Read [%s](%[1]s) when you need this section.", m.to)
}

func (m *move) plan() (*Plan, error) {
	text, relink := m.body.text, m.relinker()
	var staying, moving []source.Edit
	for _, edit := range relink.mendLinks(m.body) {
		if m.section.Contains(edit.Start) {
			moving = append(moving, source.Edit{Span: edit.Shift(-m.section.Start), Text: edit.Text})
		} else {
			staying = append(staying, edit)
		}
	}
	reference, err := source.Apply(m.section.Of(text), moving)
	if err != nil {
		return nil, err
	}
	taken, kept := relink.sharedDefinitions()
	if taken != "" && !strings.HasSuffix(reference, "\n") {
		reference += m.newline
	}
	left := m.newline + m.pointer() + m.newline + kept
	if rest := text[m.section.End:]; !strings.HasSuffix(m.section.Of(text), "\n") {
		left = strings.TrimSuffix(left, m.newline)
	} else if !source.IsBlank(source.LineAt(rest, 0).Of(rest)) {
		left += m.newline // or an underlined heading would take the pointer in
	}
	body, err := source.Apply(text, append(staying, source.Edit{Span: m.content, Text: left}))
	if err != nil {
		return nil, err
	}
	plan := &Plan{Reference: File{Path: m.to, After: reference + taken}, TokensBefore: m.skill.BodyTokens(), TokensAfter: m.skill.WithText(body).BodyTokens()}
	plan.Leftovers = append(m.leftovers(), relink.linksFromNeighbours()...)
	if err := relink.mendOtherDocuments(plan); err != nil {
		return nil, err
	}
	plan.Edited = append(plan.Edited, File{m.body.path, text, body})
	return plan, nil
}

func (m *move) leftovers() []string {
	all := []string{fmt.Sprintf("Reword the pointer under %s to say when the model needs the file.", source.Quote(m.heading.Text))}
	for _, comment := range m.comments {
		if !m.content.Contains(comment.Start) && comment.Covers.Contains(m.section.Start) {
			all = append(all, fmt.Sprintf("The comment on line %d hides %s only in %s. If the section needs it, put it in %s too.", m.line(comment.Start), comment.Rule, m.body.path, m.to))
		}
	}
	return all
}
