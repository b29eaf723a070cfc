package rules

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/target"
)

var fileRules = []Rule{{
	ID:       "skill-file-name",
	Summary:  "The file is not spelt SKILL.md.",
	Severity: Error,
	Doc:      "Most runtimes open exactly `SKILL.md`. Another spelling works on macOS and Windows, which ignore letter case, and then vanishes on Linux.",
	Engine: check.Rule{AnyState: true, Check: checkFileName, Example: check.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}, {
	ID:       "skill-file-missing",
	Summary:  "A folder among skills has no SKILL.md.",
	Severity: Warning,
	Doc: "The folder lies beside other skills and has `references/`, `workflows/` or `scripts/`, but no SKILL.md at any depth, so no runtime loads it. " +
		"Folders whose names start with `.` or `_`, or are `shared` or `common`, are taken for shared material.",
	Engine: check.Rule{AnyState: true, Check: checkFileMissing, Example: check.Example{
		Beside: otherSkill("recipes", "recipes", "Use when the user wants a recipe scaled to more servings."),
		Bad:    file("trip/references/fares.md", "# Fares\n"),
		Good:   withBody("See references/fares.md.") + file("trip/references/fares.md", "# Fares\n"),
	}},
}, {
	ID:       "skill-undiscovered",
	Summary:  "The runtime's search never reaches the skill.",
	Severity: Error,
	Doc: "The skill is too deep below the nearest folder named `skills`, its SKILL.md is a link that the runtime skips, or its folder has a built-in's name. " +
		"A link to nothing among skills is a warning. A repository's own `.abhed/skills` is info: Abhed reads it only if it is configured or trusted.",
	Engine: check.Rule{AnyState: true, Check: checkUndiscovered, Example: check.Example{
		Flags: "--target abhed", Bad: file("travel/trip/SKILL.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}, {
	ID:       "file-encoding",
	Summary:  "The file's bytes are not what the runtime reads.",
	Severity: Error,
	Fix:      "Removes a byte-order mark, converts marked UTF-16 to UTF-8, and converts line ends to LF.",
	Doc: "Runtimes read SKILL.md and workflows as UTF-8. A byte-order mark, which some Windows editors add, hides the opening `---` from most of them. " +
		"CRLF is reported only on a target that misreads it.",
	Engine: check.Rule{AnyState: true, Check: checkEncoding, Example: check.Example{
		Bad: file("trip/SKILL.md", source.BOM+exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}, {
	ID:       "input-limit",
	Summary:  "A file is too big or too deeply nested to check.",
	Severity: Error,
	Doc:      "The file is past one of skillcheck's limits, which are set well above real use, and was not checked. For a reference this is info.",
	Engine: check.Rule{AnyState: true, Check: checkLimits, Example: check.Example{
		Bad: withBody(strings.Repeat(">", 60) + " " + exampleBody), Good: withBody("> " + exampleBody),
	}},
}}

func checkFileName(p *check.Pass) {
	if s := p.Skill; s.Exists() && s.File.Path != skill.FileName {
		p.Report(check.Diagnostic{
			Span: firstLine(s.File), Subject: s.File.Path,
			Message: "the file is named " + s.File.Path + ", and a runtime that opens exactly SKILL.md will not find it where letter case counts, as on Linux",
			Help:    "Rename it to SKILL.md. In git: git mv " + s.File.Path + " SKILL.md",
		})
	}
}

func checkFileMissing(p *check.Pass) {
	if p.Skill.State == skill.NoFile {
		p.Report(check.Diagnostic{
			Message: "this folder looks like the skills beside it, but has no SKILL.md, so it will not be loaded",
			Help:    "Add a SKILL.md. If the folder is shared material, start its name with _.",
		})
	}
}

func checkUndiscovered(p *check.Pass) {
	s := p.Skill
	if s.State == skill.Dangling {
		destination, _ := fs.ReadLink(s.Folder.FS, s.Path())
		p.Report(check.Diagnostic{
			Severity: Warning,
			Message:  "this link leads to " + quote(destination) + ", which is not there, so no skill will be loaded from it",
			Help:     "Point the link at the skill's present place, or remove it.",
		})
	}
	if !s.Exists() {
		return
	}
	depth, root := target.Depth(s.Folder.Dir)
	if reason, advice := p.Target.Undiscovered(s, depth); reason != "" {
		p.Report(check.Diagnostic{Span: firstLine(s.File), Message: runtime + " will never find this skill, because " + reason, Help: advice})
	} else if own := s.Folder.Repository; own != "" && p.Target.Untrusted != "" && root == path.Join(own, p.Target.Untrusted) {
		p.Report(check.Diagnostic{
			Span: firstLine(s.File), Severity: Info,
			Message: runtime + " will not read a repository's own " + p.Target.Untrusted + " unless it is told to",
			Help:    "Add the folder to skills.dirs in your own settings, or link the skill into the folder of that name in your home folder.",
		})
	}
}

func checkEncoding(p *check.Pass) {
	s, text := p.Skill, p.Skill.File.Text
	if s.State == skill.NotText {
		reportNotText(p, s.File)
	}
	if s.State != skill.Parsed {
		return
	}
	if strings.HasPrefix(text, source.BOM) {
		p.Report(check.Diagnostic{
			Span: firstLine(s.File), Kind: "a byte-order mark",
			Message: "the file starts with an invisible byte-order mark, which can hide the frontmatter from " + runtime,
			Help:    `Save it as "UTF-8", not "UTF-8 with BOM".`,
			Fix:     check.Now(p.Edit("Remove the byte-order mark", source.Edit{Span: source.Span{End: len(source.BOM)}})),
		})
	}
	if h := s.Header; p.Target.Has.All(target.NeedsLF) && h.Found() && (text[h.Opening.End] == '\r' || strings.HasPrefix(text[h.Closing.End:], "\r")) {
		p.Report(check.Diagnostic{
			Span:    firstLine(s.File),
			Message: "the lines end in CRLF, so " + runtime + " will find no frontmatter and list the skill without its description",
			Help:    `Save it with LF line ends. "*.md text eol=lf" in .gitattributes keeps them.`,
			Fix:     check.Now(rewrite(s.File, "End the lines with LF", strings.ReplaceAll(text, "\r\n", "\n"))),
		})
	}
	for _, use := range workflowsInUse(p) {
		if encoding, _ := skill.EncodingOf(use.File.Text); encoding != skill.UTF8 && encoding != skill.LoneCR {
			reportNotText(p, use.File)
		}
	}
}

func reportNotText(p *check.Pass, file *source.File) {
	encoding, offset := skill.EncodingOf(file.Text)
	d := check.Diagnostic{File: file, Span: source.At(offset), Help: "Save the file as UTF-8."}
	switch encoding {
	case skill.UTF16:
		d.Message = "the file is saved as UTF-16, which runtimes cannot read"
	case skill.LoneCR:
		d.Message, d.Help = "the lines end in CR alone, so runtimes will see one long line and no frontmatter", "Save the file with LF line ends."
	default:
		d.Message = "the file is not UTF-8 (it may be Windows-1252 or Shift JIS), so runtimes will refuse it or garble the text from here"
	}
	if text, ok := skill.AsUTF8(file.Text); ok {
		d.Fix = check.Now(&source.Fix{Title: "Save as plain UTF-8", File: file, Edits: []source.Edit{{Span: source.Span{End: len(file.Text)}, Text: text}}})
	}
	p.Report(d)
}

func rewrite(file *source.File, title, text string) *source.Fix {
	return &source.Fix{Title: title, File: file, Edits: []source.Edit{source.Between(file.Text, text)}}
}

func checkLimits(p *check.Pass) {
	s := p.Skill
	report := func(file *source.File, limit *source.Limit, level Severity) {
		if limit != nil {
			p.Report(check.Diagnostic{
				File: file, Span: source.At(limit.Offset), Severity: level, Subject: limit.What,
				Message: "this file was not checked in full, because it has " + limit.What,
				Help:    "Make it smaller or flatter. A model cannot make use of so much either.",
			})
		}
	}
	if s.State != skill.Parsed {
		report(s.File, s.Limit, Error)
		return
	}
	report(s.File, s.MarkdownLimit(), Error)
	unread := func(names []string, level Severity) {
		for _, name := range names {
			_, err := s.Folder.Read(name)
			limit, _ := errors.AsType[*source.Limit](err)
			report(&source.File{Path: name}, limit, level)
		}
	}
	unread(s.Documents(), Info)
	if p.Target.Host == nil {
		return
	}
	if block := s.Capabilities().Block; block != nil {
		if _, err := s.YAML(block.Content, false); err != nil {
			report(s.File, err.Limit, Error)
		}
	}
	names, _ := p.Target.Host.Used(s)
	unread(names, Error)
	for _, use := range workflowsInUse(p) {
		report(use.File, use.Limit, Error)
	}
}
