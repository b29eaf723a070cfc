// Package split moves one section of a skill's body to a file under references/, where it is read only when it is needed.
package split

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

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
}

// move is the work on one section.
type move struct {
	skill   *skill.Skill
	body    document
	heading markdown.Heading
	section source.Span // from the heading to the end of its last line that is not blank
	content source.Span // the same, without the heading
	to      string
	newline string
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

func (m *move) findSection(request Request) error {
	// A heading in a quote or a list divides only that.
	headings := slices.DeleteFunc(slices.Clone(m.body.Headings), func(h markdown.Heading) bool {
		written := strings.TrimLeft(h.Of(m.body.text), " "+source.BOM)
		return !strings.HasPrefix(written, "#") && !strings.HasPrefix(source.OneLine(written), h.Text)
	})
	heading, err := m.choose(headings, request)
	if err != nil {
		return err
	}
	text, end := m.body.text, len(m.body.text)
	if i := slices.IndexFunc(headings, func(h markdown.Heading) bool { return h.Start > heading.Start && h.Level <= heading.Level }); i >= 0 {
		end = headings[i].Start
	}
	end = source.LineAt(text, len(strings.TrimRight(text[:end], " \t\r\n"))).Next
	m.heading, m.section = heading, source.Span{Start: heading.Start, End: end}
	m.content = source.Span{Start: source.LineAt(text, heading.End).Next, End: end}
	if m.content.Start >= end {
		return fmt.Errorf("there is nothing under %s to move", source.Quote(heading.Text))
	}
	return nil
}

// choose takes the heading as it is written, or failing that as it is shown, in any letter case.
func (m *move) choose(headings []markdown.Heading, request Request) (markdown.Heading, error) {
	wanted := strings.TrimSpace(request.Heading)
	hashes, title, _ := strings.Cut(wanted, " ")
	level := 0
	if strings.Trim(hashes, "#") == "" {
		level, wanted = len(hashes), strings.TrimSpace(title)
	}
	for _, form := range []func(string) string{source.OneLine, fileStem} {
		var lines []string
		var found markdown.Heading
		for _, h := range headings {
			if form(wanted) != "" && form(h.Text) == form(wanted) && cmp.Or(level, h.Level) == h.Level && cmp.Or(request.Line, m.line(h.Start)) == m.line(h.Start) {
				found, lines = h, append(lines, fmt.Sprint(m.line(h.Start)))
			}
		}
		if len(lines) == 1 {
			return found, nil
		} else if len(lines) > 1 {
			return found, fmt.Errorf("the heading %s is on lines %s; choose one with --line", source.Quote(wanted), strings.Join(lines, ", "))
		}
	}
	var titles []string
	for _, section := range m.skill.Sections() {
		if section.Heading != "" && len(titles) < 20 {
			titles = append(titles, source.Quote(section.Heading))
		}
	}
	problem := "the body has no heading " + source.Quote(request.Heading)
	if request.Line > 0 {
		problem += fmt.Sprintf(" on line %d", request.Line)
	}
	if len(titles) > 0 {
		problem += "; its main sections are " + strings.Join(titles, ", ")
	}
	return markdown.Heading{}, errors.New(problem)
}

func fileStem(heading string) string {
	const longest = 50 // characters
	stem := []rune(strings.Join(strings.FieldsFunc(strings.ToLower(shown(heading)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc) || unicode.Is(unicode.Variation_Selector, r)
	}), "-"))
	return strings.TrimSuffix(string(stem[:min(len(stem), longest)]), "-")
}

// reservedStems would make a skill of the folder, be loaded by an agent as its own instructions, or name a device on Windows.
var reservedStems = []string{"skill", "skills", "agents", "claude", "gemini", "con", "prn", "aux", "nul"}

func (m *move) chooseFile(name string) error {
	if name = strings.TrimPrefix(name, "references/"); name == "" {
		if name = cmp.Or(fileStem(m.heading.Text), "section"); slices.Contains(reservedStems, name) {
			name += "-section"
		}
	}
	stem := strings.TrimSuffix(name, ".md")
	if stem == "" || stem[0] == '.' || slices.Contains(reservedStems, strings.ToLower(stem)) || strings.ContainsFunc(stem, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_.", r)
	}) {
		return fmt.Errorf("%s cannot be the new file's name; give --to a plain one, such as details.md", source.Quote(name))
	}
	folder := "references"
	if entry, ok := m.skill.Folder.Find(folder); ok && (!entry.IsDir || entry.Linked) {
		return fmt.Errorf("%s is not a folder of the skill's own, so no file is put there", entry.Path)
	} else if ok {
		folder = entry.Path
	}
	m.to = path.Join(folder, stem+".md")
	if entry, taken := m.skill.Folder.Find(m.to); taken {
		return fmt.Errorf("%s is already there, and is never overwritten; choose another name with --to", entry.Path)
	}
	return nil
}

func (m *move) pointer() string {
	return fmt.Sprintf("Read [%s](%[1]s) when you need this section.", m.to)
}

func (m *move) plan() (*Plan, error) {
	text := m.body.text
	var staying, moving []source.Edit
	for _, edit := range m.mendLinks(m.body) {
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
	taken, kept := m.sharedDefinitions()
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
	for _, other := range m.linkingDocuments() {
		after, err := source.Apply(other.text, m.mendLinks(other))
		if err != nil {
			return nil, err
		}
		if after != other.text {
			plan.Edited = append(plan.Edited, File{other.path, other.text, after})
		}
	}
	plan.Edited = append(plan.Edited, File{m.body.path, text, body})
	return plan, nil
}
