package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var fileEncoding = Rule{
	ID:       "file-encoding",
	Summary:  "The file's bytes are not what the runtime reads.",
	Severity: Error,
	FixDoc:   "Removes a byte-order mark, converts marked UTF-16 to UTF-8, and converts line ends to LF.",
	Doc: "Runtimes read SKILL.md, workflows and references as UTF-8; for a Markdown reference this is a warning. A byte-order mark, which some Windows editors add, hides the opening `---` from most of them. " +
		"CRLF is reported only on a target that misreads it.",
	Engine: analysis.Rule{AnyState: true, Check: checkEncoding, Example: analysis.Example{
		Bad: file("trip/SKILL.md", source.BOM+exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

func checkEncoding(p *analysis.Pass) {
	s, text := p.Skill, p.Skill.File.Text
	if s.State == skill.NotText || s.File.Decoded() {
		reportNotText(p, s.File, Error)
		return
	}
	if s.State != skill.Parsed {
		return
	}
	if strings.HasPrefix(text, source.BOM) {
		p.Report(analysis.Diagnostic{
			Span: firstLine(s.File), Kind: profile.ByteOrderMark,
			Message: "the file starts with an invisible byte-order mark, which can hide the frontmatter from " + runtime,
			Help:    `Save it as "UTF-8", not "UTF-8 with BOM".`,
			Fix:     analysis.Now(p.Edit("Remove the byte-order mark", source.Edit{Span: source.Span{End: len(source.BOM)}})),
		})
	}
	if h := s.Header; p.Target.MisreadsCRLF() && h.Found() && (text[h.Opening.End] == '\r' || strings.HasPrefix(text[h.Closing.End:], "\r")) {
		p.Report(analysis.Diagnostic{
			Span:    firstLine(s.File),
			Message: "the file has Windows line ends (CRLF), so " + runtime + " will find no frontmatter and list the skill without its description",
			Help:    `Save it with LF line ends. "*.md text eol=lf" in .gitattributes keeps them.`,
			Fix:     analysis.Now(rewrite(s.File, "End the lines with LF", strings.ReplaceAll(text, "\r\n", "\n"))),
		})
	}
	reported := map[*source.File]bool{}
	for use := range workflowsInUse(p) {
		if !skill.IsUTF8(use.File.Stored()) {
			reportNotText(p, use.File, Error)
			reported[use.File] = true
		}
	}
	for _, file := range s.Texts()[1:] {
		if skill.IsMarkdown(file.Path) && !reported[file] && !skill.IsUTF8(file.Stored()) {
			reportNotText(p, file, Warning) // the skill still loads
		}
	}
}

func reportNotText(p *analysis.Pass, file *source.File, level Severity) {
	encoding, offset := skill.EncodingOf(file.Stored())
	d := analysis.Diagnostic{File: file, Span: source.At(min(offset, len(file.Text))), Severity: level, Help: "Save the file as UTF-8."}
	switch encoding {
	case skill.UTF16:
		d.Message = "the file is saved as UTF-16, which runtimes cannot read"
	case skill.LoneCR:
		d.Message, d.Help = "the lines end in CR alone, so runtimes will see one long line and no frontmatter", "Save the file with LF line ends."
	default:
		d.Message = "the file is not UTF-8 (it may be Windows-1252 or Shift JIS), so runtimes will refuse it or garble the text from here"
	}
	if text, ok := skill.AsUTF8(file.Stored()); ok {
		stored := &source.File{Path: file.Path, Text: file.Stored()}
		d.Fix = analysis.Now(&source.Fix{Title: "Save as plain UTF-8", File: stored, Reencodes: true, Edits: []source.Edit{{Span: source.Span{End: len(stored.Text)}, Text: text}}})
	}
	p.Report(d)
}

func rewrite(file *source.File, title, text string) *source.Fix {
	return &source.Fix{Title: title, File: file, Edits: []source.Edit{source.Between(file.Text, text)}}
}
