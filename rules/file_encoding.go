package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var fileEncoding = Rule{
	ID:       "file-encoding",
	Summary:  "The file's bytes are not what the runtime reads.",
	Severity: Error,
	FixDoc:   "Removes a byte-order mark, converts marked UTF-16 to UTF-8 unless text was added to it in another encoding, and converts line ends to LF.",
	Doc: "Runtimes read SKILL.md, workflows and references as UTF-8; for a Markdown file in `references/`, or one that the body leads to, this is a warning. A byte-order mark, which some Windows editors add, hides the opening `---` from most of them. " +
		"On a target that reads the file all the same, this is info, though before edition 2 a mark is a warning on Claude Code, whose older versions did not. CRLF is reported only on a target that misreads it. A NUL byte is reported wherever it is. " +
		"From edition 2 a mark before no frontmatter is info, and so are a few stray bytes in a document outside `references/` that the body does not name. " +
		"It is info when the frontmatter holds Chinese, Japanese or Russian that was once opened in the wrong encoding and saved so.",
	Engine: analysis.Rule{AnyState: true, Check: checkEncoding, Example: analysis.Example{
		Bad: file("trip/SKILL.md", source.BOM+exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

func checkEncoding(p *analysis.Pass) {
	s := p.Skill
	isPlain := s.State == skill.Parsed && !s.File.Decoded()
	for _, problem := range p.View.Problems {
		// Saving the file as plain UTF-8 comes before its mark and line ends.
		if problem.Cause == profile.Encoding && (isPlain || problem.Kind == "") {
			reportAsLoaded(p, problem)
		}
	}
	if s.State != skill.Parsed {
		return
	}
	if d, ok := nulByte(s.File); ok && !s.File.Decoded() {
		p.Report(d)
	}
	if d, ok := garbledHeader(s); ok {
		p.Report(d)
	}
	isWorkflow := map[*source.File]bool{}
	for _, use := range p.Workflows() {
		isWorkflow[use.File] = true
		if d, ok := notUTF8(use.File, false); ok {
			p.Report(d)
		}
	}
	for _, file := range s.Texts()[1:] {
		if !skill.IsMarkdown(file.Path) || isWorkflow[file] {
			continue
		}
		d, ok := notUTF8(file, false)
		if !ok {
			d, ok = nulByte(file)
		}
		if d.Severity = Warning; ok && isMeantToBeRead(p, file.Path) { // the skill still loads
			if isLegibleAside(s, file) {
				d.Excuse = "This matters little, since nearly all of it can be read, and the body does not name it."
			}
			p.Report(d)
		}
	}
}

func isMeantToBeRead(p *analysis.Pass, name string) bool {
	return bundle.InFolder(name, bundle.References) || slices.Contains(references(p).Reached, name)
}

// isLegibleAside is true of a document with a few stray bytes that is reached only through its folder or another document, as old notes are.
func isLegibleAside(s *skill.Skill, file *source.File) bool {
	const bytesPerStray = 20
	stored := file.Stored()
	if bundle.InFolder(file.Path, bundle.References) || strings.IndexByte(stored, 0) >= 0 || strings.Contains(s.File.Text, path.Base(file.Path)) {
		return false
	}
	return (len(stored)-len(strings.ToValidUTF8(stored, "")))*bytesPerStray < len(stored)
}

// reportAsLoaded reports a fault that the target's loader meets in the bytes of SKILL.md.
func reportAsLoaded(p *analysis.Pass, problem profile.Problem) {
	file := p.Skill.File
	d := analysis.Diagnostic{Span: firstLine(file), Kind: problem.Kind}
	switch problem.Kind {
	case profile.ByteOrderMark:
		d.Message = "the file starts with an invisible byte-order mark, which can hide the frontmatter from " + runtime
		if p.Target.Composite {
			d.Message = strings.Replace(d.Message, runtime, "some runtimes", 1)
		}
		d.Help = `Save it as "UTF-8", not "UTF-8 with BOM".`
		d.Fix = reencode(file, "Remove the byte-order mark", source.Edit{Span: source.Span{End: len(source.BOM)}})
	case profile.WindowsLineEnds:
		d.Message = "the file has Windows line ends (CRLF), so " + runtime + " will find no frontmatter and list the skill without its description"
		d.Help = `Save it with LF line ends. "*.md text eol=lf" in .gitattributes keeps them.`
		d.Fix = reencode(file, "End the lines with LF", source.Between(file.Text, strings.ReplaceAll(file.Text, "\r\n", "\n")))
	default:
		d, _ = notUTF8(file, true)
	}
	d.Severity, d.SilentFrom, d.Excuse = problem.Effect.Severity(), problem.SilentFrom, problem.Excuse
	// A profile may still warn, for the sake of the runtime's older versions.
	if _, warns := p.Target.Severities["file-encoding/"+d.Kind]; problem.Effect == profile.Repaired && !warns {
		fault, _, _ := strings.Cut(d.Message, ", ")
		d.Message = fault + ", which " + runtime + " will read and other runtimes may not"
	}
	if problem.Effect == profile.Repaired && !p.Target.Composite {
		d.AdviceFrom = 2
	}
	if d.Help != "" {
		p.Report(d)
	}
}

// notUTF8 returns the finding for a file that is not UTF-8 text with lines. Only SKILL.md is hurt by lines that end in CR.
func notUTF8(file *source.File, isSkillFile bool) (analysis.Diagnostic, bool) {
	if !file.Decoded() && skill.HasLines(file.Text) {
		return analysis.Diagnostic{}, false
	}
	encoding, offset := skill.EncodingOf(file.Stored())
	d := analysis.Diagnostic{File: file, Span: source.At(min(offset, len(file.Text))), Help: "Save the file as UTF-8."}
	switch {
	case encoding == skill.UTF16:
		d.Message = "the file is saved as UTF-16, which most runtimes cannot read"
	case encoding == skill.MixedUTF16:
		d.Message = "the file is saved as UTF-16, which most runtimes cannot read, and text has been added to it in another encoding"
		d.Help = "Save the file as UTF-8, and type the added text again: an editor shows it as Chinese characters."
	case encoding == skill.OtherBytes:
		d.Message = "the file is not UTF-8 (it may be Windows-1252 or Shift JIS), so runtimes will refuse it or garble the text from here"
	case encoding == skill.LoneCR && isSkillFile:
		d.Message, d.Help = "the lines end in CR alone, so most runtimes will see one long line and no frontmatter", "Save the file with LF line ends."
		d.NewlyCaught = strings.Contains(file.Text, "\n")
	default:
		return nulByte(file)
	}
	if text, ok := skill.AsUTF8(file); ok {
		d.Fix = reencode(file, "Save as plain UTF-8", source.Edit{Span: source.Span{End: len(file.Stored())}, Text: text})
	}
	return d, true
}

func nulByte(file *source.File) (analysis.Diagnostic, bool) {
	at := strings.IndexByte(file.Text, 0)
	if at < 0 {
		return analysis.Diagnostic{}, false
	}
	return analysis.Diagnostic{
		File: file, Span: source.At(at), Subject: "NUL", NewlyCaught: true,
		Message: "there is a NUL byte here" + repeats(strings.Count(file.Text, "\x00")) + ", which will reach the model as noise, and can make git hide the file's changes from a review",
		Help:    "Delete it, or type the text again. Windows PowerShell's >> leaves these, since it adds text as UTF-16.",
	}, true
}

// reencode returns the fix that makes an edit to a file's stored bytes.
func reencode(file *source.File, title string, edit source.Edit) func() *source.Fix {
	stored := &source.File{Path: file.Path, Text: file.Stored()}
	return analysis.Now(&source.Fix{Title: title, File: stored, Reencodes: true, Edits: []source.Edit{edit}})
}
