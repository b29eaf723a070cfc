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

	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// goneName is a name that a skill had before the change, and no longer has.
type goneName struct {
	text string
	pair *pair
	// asName and asFolder say in which of its uses it leads nowhere.
	asName, asFolder bool
}

// calls returns what the item's skill answers to.
func (it *item) calls() []string {
	if it.read() == nil {
		return nil
	}
	all := []string{cmp.Or(it.field("name").Str(), path.Base(it.Dir))}
	for _, entry := range it.entries {
		all = append(all, entry.View.Label)
	}
	return all
}

func (c *comparison) goneNames() []goneName {
	var gone []goneName
	for _, p := range c.pairs {
		if p.depth != touched || p.before.quotable() == nil {
			continue
		}
		// Frontmatter that cannot be read has a finding of its own, and may well still hold the name.
		if s := p.after.read(); s != nil && !p.isMoved() && p.after.field("name") == nil && !s.Header.Readable() {
			continue
		}
		folder, movedOn := path.Base(p.before.Dir), p.after == nil || path.Base(p.after.Dir) != path.Base(p.before.Dir)
		for _, name := range append(p.before.calls(), folder) {
			g := goneName{name, p, !slices.Contains(p.after.calls(), name) && (movedOn || slices.Contains(p.before.calls(), name)), name == folder && movedOn}
			if (g.asName || g.asFolder) && !slices.ContainsFunc(gone, func(other goneName) bool { return other.text == name }) {
				gone = append(gone, g)
			}
		}
	}
	return gone
}

// lessTaken drops the uses of a name that another skill still serves. files are all that hold one of the names.
func (c *comparison) lessTaken(gone []goneName, files []string) []goneName {
	declared, folders := map[string]bool{}, map[string][]*item{}
	for _, file := range files {
		if strings.EqualFold(path.Base(file), skill.FileName) { // an excluded skill is still a skill
			declared[(&item{Location: bundle.Location{FS: c.after.FS, Dir: path.Dir(file)}}).field("name").Str()] = true
		}
	}
	for _, it := range c.after.items {
		folders[path.Base(it.Dir)] = append(folders[path.Base(it.Dir)], it)
	}
	for i := range gone {
		g := &gone[i]
		isTaken := slices.ContainsFunc(folders[g.text], func(it *item) bool { return it != g.pair.after && it.read() != nil })
		g.asName, g.asFolder = g.asName && !isTaken && !declared[g.text], g.asFolder && !isTaken && !exists(c.after.FS, g.pair.before.Dir)
	}
	return slices.DeleteFunc(gone, func(g goneName) bool { return !g.asName && !g.asFolder })
}

// reportMentions adds a finding for each file that still names a skill which the change renames or removes.
// The rule that lint has for this must guess what is a skill's name. Here that is known, so it fails a run at any edition.
func (c *comparison) reportMentions(gone []goneName, files []string) {
	if len(gone) == 0 || !c.after.checker.Runs(neighbour.RuleID) {
		return
	}
	gone = c.lessTaken(gone, files)
	for _, name := range files {
		info, err := fs.Lstat(c.after.FS, name)
		if err != nil || !info.Mode().IsRegular() || c.Workspace.Config.Excludes(name) || isHistory(name) || !c.isAsked(name) {
			continue
		}
		owner, level := c.after.owner(name), rules.Info
		if owner != nil && owner.read() == nil {
			owner = nil
		}
		switch {
		case owner != nil && slices.ContainsFunc(owner.read().Texts(), func(f *source.File) bool { return path.Join(owner.Dir, f.Path) == name }), isInstructions(c.shown(name)):
			level = cmp.Or(c.Workspace.Config.OptionsFor(name).Rules[neighbour.RuleID], rules.Warning)
		case path.Ext(name) != ".md" || c.Workspace.Config.OptionsFor(name).Rules[neighbour.RuleID] == rules.Off:
			continue
		}
		if level == rules.Off {
			continue
		}
		file := &source.File{Path: name, Text: scan.Mask(readText(c.after.FS, name))}
		var found []lint.Finding
		for _, g := range gone {
			if spans := staleMentions(file, g, owner); len(spans) > 0 {
				found = append(found, g.finding(file, spans, level, owner))
			}
		}
		if owner != nil {
			owner.pair.fresh = append(owner.pair.fresh, found...)
		} else if len(found) > 0 {
			c.report.Results = append(c.report.Results, lint.Result{Dir: path.Dir(name), Findings: found})
		}
	}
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

// staleMentions leaves out the mentions that a comment hides, or that a finding about a missing file already covers.
// It takes lint's own finding for the name away.
func staleMentions(file *source.File, g goneName, owner *item) []source.Span {
	spans := slices.DeleteFunc(neighbour.Mentions(file.Text, 0, g.text), func(span source.Span) bool {
		line := strings.ToLower(source.LineAt(file.Text, span.Start).Of(file.Text))
		isPath := strings.HasPrefix(file.Text[span.End:], "/")
		return isPath && !g.asFolder || !isPath && !g.asName || slices.ContainsFunc(pastCues, func(cue string) bool { return strings.Contains(line, cue) })
	})
	if owner == nil || len(spans) == 0 {
		return spans
	}
	owner.pair.fresh = slices.DeleteFunc(owner.pair.fresh, func(f lint.Finding) bool {
		return f.Rule == neighbour.RuleID && f.Path == file.Path && strings.HasSuffix(f.Excerpt.Marked, g.text)
	})
	comments := suppress.Find(owner.read())
	return slices.DeleteFunc(spans, func(span source.Span) bool {
		line, column := file.Position(span.Start)
		return slices.ContainsFunc(owner.findings, func(f lint.Finding) bool {
			return f.Rule != neighbour.RuleID && f.Severity > rules.Info && f.Path == file.Path && f.Line == line && strings.Contains(f.Excerpt.Marked, g.text+"/") && column >= f.Column
		}) || slices.ContainsFunc(comments, func(comment suppress.Comment) bool {
			first, _ := comment.File.Position(comment.Covers.Start)
			last, _ := comment.File.Position(comment.Covers.End)
			return comment.Rule == neighbour.RuleID && comment.HasReason && comment.File.Path == disk.Relative(owner.Dir, file.Path) && first <= line && line <= last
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
