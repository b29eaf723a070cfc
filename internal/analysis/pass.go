package analysis

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Description returns the description that the author meant, so that a misreading is not also a bad description.
// In invalid frontmatter it counts only if the runtime still reads one.
func (p *Pass) Description() string {
	if field, ok := p.Skill.Field("description"); ok {
		if field.Value.Kind >= yamldoc.List {
			return ""
		}
		return strings.TrimSpace(field.Text)
	}
	if p.Skill.Header.Readable() || !p.View.Loaded() {
		return ""
	}
	if written, count := p.Skill.WrittenAlone("description"); count == 1 && p.View.Description != "" {
		return strings.TrimSpace(written)
	}
	return strings.TrimSpace(p.View.Description)
}

// Judge classifies text as this skill's description. Two rules ask about the same text, so the last answer is kept.
func (p *Pass) Judge(text string) description.Verdict {
	if text != p.judged {
		p.judged, p.verdict = text, description.Judge(p.Skill.Header.Root().Get("name").Display(), p.Skill.Folder.Name(), text)
	}
	return p.verdict
}

// Place returns where a finding about a frontmatter key goes.
func (p *Pass) Place(key string) source.Span { return p.Skill.Place(key) }

// Edit returns a safe fix to SKILL.md.
func (p *Pass) Edit(title string, edits ...source.Edit) *source.Fix {
	return &source.Fix{Title: title, File: p.Skill.File, Edits: edits}
}

// Now wraps a fix that is already made.
func Now(fix *source.Fix) func() *source.Fix { return func() *source.Fix { return fix } }

// Unsafe marks fix as one that needs asking for. It accepts nil.
func Unsafe(fix *source.Fix) *source.Fix {
	if fix != nil {
		fix.Unsafe = true
	}
	return fix
}
