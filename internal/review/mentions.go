package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	for _, g := range c.lessTaken(gone, files) {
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
		file := &source.File{Path: name, Text: scan.Mask(text)}
		var found []lint.Finding
		for _, g := range named {
			spans := lessReported(file, c.staleMentions(file, g), g.text, owner)
			if len(spans) == 0 {
				continue
			}
			f := g.finding(file, spans, level, owner)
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

// mentionLevel is a warning in a file that a model reads, and info in one for people.
func (c *comparison) mentionLevel(name string, owner *item) rules.Severity {
	settings, subject := c.Workspace.Config, name
	if owner != nil {
		subject = owner.path()
	}
	chosen := settings.Options.Rules[neighbour.RuleID]
	for _, override := range settings.Options.Overrides {
		if override.Match(subject) {
			chosen = cmp.Or(override.Options.Rules[neighbour.RuleID], chosen)
		}
	}
	switch info, err := fs.Lstat(c.after.FS, name); {
	case err != nil || !info.Mode().IsRegular() || chosen == rules.Off || settings.Excludes(name) || isHistory(name) || !c.isAsked(name):
		return rules.Off
	case owner != nil && slices.ContainsFunc(owner.read().Texts(), func(f *source.File) bool { return path.Join(owner.Dir, f.Path) == name }),
		isInstructions(disk.Relative(c.repository.Root, name)):
		return cmp.Or(chosen, rules.Warning)
	case path.Ext(name) == ".md":
		return rules.Info
	}
	return rules.Off
}

// isInstructions reports whether agents read a file that belongs to no skill.
func isInstructions(name string) bool {
	return slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md", "copilot-instructions.md"}, path.Base(name)) ||
		path.Ext(name) == ".md" && slices.Contains([]string{"commands", "agents"}, path.Base(path.Dir(name))) && !strings.Contains("/"+name, "/docs/") && path.Base(name) != "README.md"
}

// isHistory reports whether a file tells of the past, where an old name belongs.
func isHistory(name string) bool {
	stem := strings.ToLower(path.Base(name))
	return slices.ContainsFunc([]string{"changelog", "changes", "history", "release", "migrat", "upgrad", "news"}, func(word string) bool { return strings.HasPrefix(stem, word) }) ||
		path.Base(path.Dir(name)) == ".changeset" || strings.HasPrefix(stem, "20") && strings.Count(stem, "-") >= 2 // dated
}

// pastCues show that a line says what a skill used to be called.
var pastCues = []string{"formerly", "previously", "renamed", "replaces", "replaced", "supersede", "deprecated", "merged into", "merged from", "used to be", "old name", "no longer", "retired", "was removed"}

// staleMentions returns the places where a file means the skill that had the name, and expects it to be there.
func (c *comparison) staleMentions(file *source.File, g goneName) []source.Span {
	g.asName = g.asName && !c.hasCommand(path.Dir(file.Path), g.text)
	return slices.DeleteFunc(neighbour.Mentions(file.Text, 0, g.text), func(span source.Span) bool {
		line, rest := strings.ToLower(source.LineAt(file.Text, span.Start).Of(file.Text)), file.Text[span.End:]
		switch namespace := namespaceAt(file.Text, span); {
		case slices.ContainsFunc(pastCues, func(cue string) bool { return strings.Contains(line, cue) }):
			return true
		case strings.HasPrefix(rest, "/"):
			return !g.asFolder
		case len(rest) > 1 && rest[0] == ':' && isNameCharacter(rune(rest[1])): // it names a plugin here
			return true
		case namespace != "" && !slices.Contains(c.namespaces(g.pair.before), namespace):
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

// lessReported leaves out the mentions that a comment hides, or that a finding about a missing file covers.
// lint's own finding for the name gives way.
func lessReported(file *source.File, spans []source.Span, name string, owner *item) []source.Span {
	if owner == nil || len(spans) == 0 {
		return spans
	}
	owner.pair.fresh = slices.DeleteFunc(owner.pair.fresh, func(f lint.Finding) bool {
		return f.Rule == neighbour.RuleID && f.Path == file.Path && f.Excerpt.Marked[strings.LastIndexAny(f.Excerpt.Marked, ":/$")+1:] == name
	})
	isPathReported := slices.ContainsFunc(owner.findings, func(f lint.Finding) bool {
		return f.Rule != neighbour.RuleID && f.Severity > rules.Info && f.Path == file.Path && strings.Contains(f.Excerpt.Marked, "/"+name+"/")
	})
	comments := suppress.Find(owner.read())
	return slices.DeleteFunc(spans, func(span source.Span) bool {
		line, _ := file.Position(span.Start)
		return isPathReported && strings.HasPrefix(file.Text[span.End:], "/") || slices.ContainsFunc(comments, func(comment suppress.Comment) bool {
			first, _ := comment.File.Position(comment.Covers.Start)
			last, _ := comment.File.Position(max(comment.Covers.Start, comment.Covers.End-1))
			return comment.Rule == neighbour.RuleID && comment.HasReason && path.Join(owner.Dir, comment.File.Path) == file.Path && first <= line && line <= last
		})
	})
}

func (g goneName) finding(file *source.File, spans []source.Span, level rules.Severity, owner *item) lint.Finding {
	f := lint.Finding{Rule: neighbour.RuleID, Severity: level, Path: file.Path, Scope: path.Dir(file.Path), Excerpt: excerpt(file.Text, spans[0])}
	f.Line, f.Column = file.Position(spans[0].Start)
	f.EndLine, f.EndColumn = file.Position(spans[0].End)
	f.Message, f.Help = "this change removes the skill "+source.Quote(g.text), "Name the skill that takes its place, or take the mention out."
	if now := g.pair.after; now.read() != nil {
		successor := now.calls()[0]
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
			f.Targets = append(f.Targets, entry.Target.Name)
		}
	}
	// As lint makes it, so that one baseline serves both.
	sum := sha256.Sum256([]byte(f.Rule + "\n" + disk.Relative(f.Scope, f.Path) + "\n" + g.text + "\n0"))
	f.Fingerprint = hex.EncodeToString(sum[:8])
	return f
}

func excerpt(text string, span source.Span) lint.Excerpt {
	const context = 60 // characters
	line := source.LineAt(text, span.Start)
	before, after := []rune(text[line.Start:span.Start]), []rune(text[span.End:max(span.End, line.End)])
	if len(before) > context {
		before = append([]rune("…"), before[len(before)-context:]...)
	}
	if len(after) > context {
		after = append(after[:context], '…')
	}
	return lint.Excerpt{Before: string(before), Marked: span.Of(text), After: string(after)}
}
