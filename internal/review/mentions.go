package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// reportMentions adds a finding for each file that still names a skill which the change renames or removes.
// The rule that lint has for this must guess what is a skill's name. Here that is known, so it fails a run at any edition.
func (c *comparison) reportMentions(gone []goneName, files []string) {
	if len(gone) == 0 || !c.after.checker.Runs(neighbour.RuleID) {
		return
	}
	byFirstWord := map[string][]goneName{}
	for _, g := range c.withoutTaken(gone, files) {
		first := g.text[:len(g.text)-len(strings.TrimLeftFunc(g.text, isNameCharacter))]
		byFirstWord[first] = append(byFirstWord[first], g)
	}
	for _, name := range files {
		text := readText(c.after.FS, name)
		named := namedIn(text, byFirstWord)
		if len(named) == 0 {
			continue
		}
		owner := c.after.owner(name)
		if owner.read() == nil {
			owner = nil
		}
		level := c.mentionLevel(name, owner)
		if level == rules.Off {
			continue
		}
		file := &source.File{Path: name, Text: scan.Mask(text)} // now, since an excerpt may cut a credential in two
		var found []lint.Finding
		for _, g := range named {
			spans, severity := withoutReported(file, c.staleMentions(file, g, neighbour.Mentions(file.Text, 0, g.text)), g.text, owner), level
			if len(spans) == 0 && owner == nil { // no edition has this kind yet
				spans, severity = c.staleMentions(file, g, neighbour.Preloads(file.Text, g.text)), rules.Info
			}
			if len(spans) == 0 {
				continue
			}
			f := g.finding(file, spans, severity, owner)
			// In another plugin, a name of one word is as likely to mean something else.
			if !strings.ContainsAny(g.text, "-_") && namespaceAt(file.Text, spans[0]) == "" && !disk.Within(cmp.Or(c.after.pluginOf(name), "."), g.pair.before.Dir) {
				f.Severity = rules.Info
			}
			found = append(found, f)
		}
		if owner != nil {
			owner.pair.fresh = append(owner.pair.fresh, found...)
		} else if len(found) > 0 {
			c.report.Results = append(c.report.Results, lint.Result{Dir: path.Dir(name), Findings: found})
		}
	}
}

// namedIn returns the names that text may hold, in one pass however many there are.
func namedIn(text string, byFirstWord map[string][]goneName) []goneName {
	named, seen := slices.Clone(byFirstWord[""]), map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isNameCharacter(r) }) {
		if names := byFirstWord[word]; names != nil && !seen[word] {
			named, seen[word] = append(named, names...), true
		}
	}
	return named
}

// pastCues show that a line says what a skill used to be called.
var pastCues = []string{"formerly", "previously", "renamed", "replaces", "replaced", "supersede", "deprecated", "merged into", "merged from", "used to be", "old name", "no longer", "retired", "was removed"}

// staleMentions returns the spans at which a file means the skill that had the name, and expects it to be there.
func (c *comparison) staleMentions(file *source.File, g goneName, spans []source.Span) []source.Span {
	g.asName = g.asName && len(spans) > 0 && !c.hasCommand(path.Dir(file.Path), g.text)
	lineEnd, isPast := -1, false
	return slices.DeleteFunc(spans, func(span source.Span) bool {
		if span.Start > lineEnd { // a line is read once, however many mentions it holds
			line := source.LineAt(file.Text, span.Start)
			lower := strings.ToLower(line.Of(file.Text))
			lineEnd, isPast = line.End, slices.ContainsFunc(pastCues, func(cue string) bool { return strings.Contains(lower, cue) })
		}
		switch namespace, rest := namespaceAt(file.Text, span), file.Text[span.End:]; {
		case isPast:
			return true
		case strings.HasPrefix(rest, "/"):
			return !g.asFolder
		case len(rest) > 1 && rest[0] == ':' && isNameCharacter(rune(rest[1])): // it names a plugin here
			return true
		case namespace != "" && !slices.Contains(g.namespaces, namespace):
			return true
		}
		return !g.asName
	})
}

func isNameCharacter(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_')
}

// namespaceAt returns the "plugin" of "plugin:name", or "".
func namespaceAt(text string, name source.Span) string {
	before, ok := strings.CutSuffix(text[:name.Start], ":")
	if !ok {
		return ""
	}
	return before[len(strings.TrimRightFunc(before, isNameCharacter)):]
}

// withoutReported leaves out the mentions that a comment hides, or that a finding about a missing file covers.
// lint's own finding for the name gives way.
func withoutReported(file *source.File, spans []source.Span, name string, owner *item) []source.Span {
	if owner == nil || len(spans) == 0 {
		return spans
	}
	owner.pair.fresh = slices.DeleteFunc(owner.pair.fresh, func(f lint.Finding) bool {
		return f.Rule == neighbour.RuleID && f.Path == file.Path && f.Excerpt.Marked[strings.LastIndexAny(f.Excerpt.Marked, ":/$")+1:] == name
	})
	isPathReported := slices.ContainsFunc(owner.findings, func(f lint.Finding) bool {
		return f.Rule != neighbour.RuleID && f.Severity > rules.Info && f.Path == file.Path && strings.Contains(f.Excerpt.Marked, "/"+name+"/")
	})
	comments := slices.DeleteFunc(suppress.Find(owner.read()), func(comment suppress.Comment) bool {
		return comment.Rule != neighbour.RuleID || !comment.HasReason || path.Join(owner.Dir, comment.File.Path) != file.Path
	})
	return slices.DeleteFunc(spans, func(span source.Span) bool {
		return isPathReported && strings.HasPrefix(file.Text[span.End:], "/") ||
			slices.ContainsFunc(comments, func(comment suppress.Comment) bool {
				return comment.Covers.Contains(source.AfterBOM(comment.File.Text) + span.Start)
			})
	})
}

func (g goneName) finding(file *source.File, spans []source.Span, level rules.Severity, owner *item) lint.Finding {
	f := lint.Finding{Rule: neighbour.RuleID, Severity: level, Path: file.Path, Scope: path.Dir(file.Path), Excerpt: lint.Excerpt(source.ExcerptOf(file.Text, spans[0]))}
	f.Line, f.Column = file.Position(spans[0].Start)
	f.EndLine, f.EndColumn = file.Position(spans[0].End)
	f.Message, f.Help = "this change removes the skill "+source.Quote(g.text), "Name the skill that takes its place, or take the mention out."
	if now := g.pair.after; now.read() != nil {
		successor := now.names()[0]
		if strings.HasPrefix(file.Text[spans[0].End:], "/") {
			successor = path.Base(now.Dir)
		}
		f.Message, f.Help = "this change renames the skill "+source.Quote(g.text)+" to "+source.Quote(successor), "Write the new name."
	}
	if f.Message += ", and the old name is still here"; len(spans) > 1 {
		f.Message += fmt.Sprintf(" (%d times in this file)", len(spans))
	}
	if owner != nil {
		f.Scope = owner.Dir
		for _, entry := range owner.entries {
			f.Targets = append(f.Targets, entry.Profile.Name)
		}
	}
	f.Fingerprint = analysis.Fingerprint(analysis.Identity(f.Rule, disk.Relative(f.Scope, f.Path), g.text), 0)
	return f
}
