package lint

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// mostPerRule is how many findings of one rule a skill shows. The last of them counts the rest.
const mostPerRule = 50

// mostEdits is how many edits of one fix a finding lists.
const mostEdits = 1000

// place is a span turned into what output needs, so that the file can be let go.
type place struct {
	file    string // from the skill's folder
	offset  int
	at      Range
	excerpt Excerpt
}

// draft is a finding that still lacks its runtimes' names and its fingerprint.
type draft struct {
	place
	rule          *rules.Rule
	level         rules.Severity
	message, help string
	subject       string
	size          int
	targets       []*profile.Profile
	fix           *Fix
	aboutListing  bool
}

type placer struct {
	skill  *skill.Skill
	masked map[*source.File]string
}

func newPlacer(s *skill.Skill) *placer { return &placer{skill: s, masked: map[*source.File]string{}} }

func rangeOf(file *source.File, span source.Span) (r Range) {
	r.Line, r.Column = file.Position(span.Start)
	r.EndLine, r.EndColumn = file.Position(span.End)
	return r
}

func (p *placer) place(file *source.File, span source.Span) place {
	text, ok := p.masked[file]
	if !ok {
		text = scan.Mask(file.Text)
		p.masked[file] = text
	}
	return place{file: file.Path, offset: span.Start, at: rangeOf(file, span), excerpt: excerpt(text, span)}
}

func excerpt(text string, span source.Span) Excerpt {
	const context, longest = 60, 160 // bytes
	line := source.LineAt(text, span.Start)
	if strings.Contains(line.Of(text), "\x00") || span.Start > line.End {
		return Excerpt{}
	}
	end := min(span.End, line.End)
	before, marked, after := text[line.Start:span.Start], text[span.Start:end], text[end:line.End]
	if len(before) > context {
		cut := len(before) - context
		for cut < len(before) && !utf8.RuneStart(before[cut]) {
			cut++
		}
		before = "…" + before[cut:]
	}
	if len(marked) > longest {
		marked, after = shorten(marked, longest), ""
	}
	kept := func(part string) string { return strings.Clone(strings.ToValidUTF8(part, "\ufffd")) }
	return Excerpt{Before: kept(before), Marked: kept(marked), After: kept(shorten(after, context))}
}

func shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}

func (p *placer) drafts(found []raised) []draft {
	totals, shown := map[*rules.Rule]int{}, map[*rules.Rule]int{}
	for _, r := range found {
		totals[r.rule]++
	}
	var drafts []draft
	for _, r := range found {
		if shown[r.rule]++; shown[r.rule] > mostPerRule {
			continue
		}
		d := draft{place: p.place(r.File, r.Span), rule: r.rule, level: r.Severity, message: r.Message, help: r.Help, size: r.Size, targets: r.targets}
		if d.subject = strings.Clone(r.Subject); d.subject == "" {
			d.subject = source.OneLine(shorten(r.Of(r.File.Text), 200))
		}
		if more := totals[r.rule] - mostPerRule; shown[r.rule] == mostPerRule && more > 0 {
			d.message += fmt.Sprintf(" (%d more like it in this skill are not shown)", more)
		}
		if r.Fix != nil {
			d.fix = p.export(r.Fix())
		}
		drafts = append(drafts, d)
	}
	return drafts
}

func (p *placer) export(fix *source.Fix) *Fix {
	if fix == nil {
		return nil
	}
	exported := &Fix{Title: scan.Mask(fix.Title), Safe: !fix.Unsafe, Path: path.Join(p.skill.Folder.Dir, fix.File.Path)}
	for _, edit := range fix.Edits {
		if len(fix.Edits) > mostEdits || scan.Mask(edit.Text) != edit.Text {
			exported.Edits = nil
			break
		}
		exported.Edits = append(exported.Edits, Edit{edit.Start, edit.End, rangeOf(fix.File, edit.Span), strings.Clone(edit.Text)})
	}
	return exported
}
