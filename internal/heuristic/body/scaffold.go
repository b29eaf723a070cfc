package body

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	longestPrompt = 200
	// In a body longer than this, one line that only sounds like a prompt is more likely an instruction.
	shortBody = 2500
)

var (
	// What generators write, less any full stop at the end.
	stockLines = []string{
		"First step", "Second step", "Insert instructions below",
		"Instructions for the agent to follow when this skill is activated", "Structuring This Skill",
	}
	// What people write where the instructions are still to come.
	standIns = []string{"coming soon", "placeholder", "tba", "tbd", "to be added", "to be written", "wip", "work in progress", "待补充", "待完善", "準備中"}
	// Under such a heading, blanks are for the model to fill.
	formHeadings = []string{"template", "format", "output", "skeleton", "placeholder"}
)

// Prompts returns the lines of a body that still ask its author to write it.
func Prompts(text string, body source.Span, doc *markdown.Doc) []source.Span {
	var found []source.Span
	isSure := false
	for line := range linesOutside(doc.Fences, text, body) {
		at := line.Start
		for at < line.End && text[at] < 'A' { // markers and numbers
			at++
		}
		written := text[at:line.End]
		if len(written) < len("TODO") {
			continue
		}
		standsForText := isTodo(written) && (written[0] == '[' || len(found) > 0 || opensSection(text[body.Start:line.Start]))
		if (standsForText || isPrompt(written)) && !doc.InCode(at) && !doc.InComment(at) && !IsUnder(doc.Headings, at, formHeadings) {
			found, isSure = append(found, source.Span{Start: at, End: line.End}), isSure || strings.HasPrefix(written, "[TODO")
		}
	}
	if !isSure && len(found) < 2 && body.End-body.Start > shortBody {
		return nil
	}
	return found
}

// Stub returns the first line of a body that has nothing but headings and words such as "TBD".
func Stub(text string, body source.Span) (first source.Span, isStub bool) {
	for line := range source.Lines(text, body) {
		switch written := strings.TrimSpace(line.Of(text)); {
		case written == "" || written[0] == '#':
		case !isStandIn(written):
			return source.Span{}, false
		case !isStub:
			first, isStub = line.Span, true
		}
	}
	return first, isStub
}

func isStandIn(line string) bool {
	if len(line) > longestPrompt {
		return false
	}
	words := strings.ToLower(strings.Trim(line, " .!…。-*_>()[]（）"))
	isSlot := strings.HasPrefix(words, "{{") && strings.Index(words, "}}") == len(words)-2 && source.ContainsAny(words, "instructions", "content", "body") &&
		!strings.ContainsAny(words, `"'./`) // else it includes a file
	return isSlot || slices.Contains(standIns, words) || strings.HasPrefix(words, "replace this ") && strings.HasSuffix(words, "instructions") || words == "" && source.ContainsAny(line, "...", "…")
}

// linesOutside yields the lines of body, less the content of its fences.
func linesOutside(fences []markdown.Fence, text string, body source.Span) iter.Seq[source.Line] {
	return func(yield func(source.Line) bool) {
		for at := body.Start; at < body.End; {
			if len(fences) > 0 && at >= fences[0].Content.Start {
				at, fences = max(at, fences[0].Content.End), fences[1:]
				continue
			}
			line := source.LineFrom(text[:body.End], at)
			if at = line.Next; !yield(line) {
				return
			}
		}
	}
}

// opensSection reports whether nothing but a heading comes just before a line. After instructions, a TODO is a note on what they lack.
func opensSection(before string) bool {
	before = strings.TrimSpace(before)
	last := before[strings.LastIndexByte(before, '\n')+1:]
	return last == "" || last[0] == '#'
}

func isTodo(line string) bool {
	if rest, ok := strings.CutPrefix(line, "[TODO"); ok {
		return strings.HasPrefix(rest, ":") || strings.TrimSpace(rest) == "]"
	}
	rest, ok := strings.CutPrefix(line, "TODO")
	if ok {
		rest = strings.TrimLeft(rest, ":*-— ")
	}
	return ok && (rest == "" || startsWithVerb(rest))
}

func startsWithVerb(line string) bool {
	first, _, _ := strings.Cut(line[:min(len(line), len("document "))], " ")
	switch strings.ToLower(first) {
	case "add", "define", "describe", "document", "explain", "fill", "insert", "list", "provide", "put", "replace", "specify", "write":
		return true
	}
	return false
}

// isPrompt knows a line that speaks to the skill's author, about the skill or the place where it stands.
func isPrompt(line string) bool {
	line = strings.TrimPrefix(line, "[")
	for line != "" && (line[len(line)-1] < 'A' || line[len(line)-1] == ']') {
		line = line[:len(line)-1]
	}
	switch {
	case len(line) > longestPrompt:
		return false
	case slices.Contains(stockLines, line), strings.HasPrefix(line, "Lorem ipsum dolor"):
		return true
	case strings.HasSuffix(line, " here"):
		return strings.Count(line, " ") < 7 && (startsWithVerb(line) || strings.HasSuffix(line, " go here") || strings.HasSuffix(line, " goes here")) &&
			source.ContainsAny(strings.ToLower(line), "instructions", "content", "description", "steps", "examples")
	}
	return strings.IndexByte(line, 'k') >= 0 && strings.Contains(line, "skill") && (startsWithVerb(line) || strings.Contains(line, "escription of")) &&
		source.ContainsAny(line, "when this skill", "what this skill", "when to use this skill", "when to trigger this skill", "purpose of this skill", "description of the skill")
}

// IsTemplate reports whether a skill's folder, or the one above it, is named as something to copy and fill in.
func IsTemplate(dir string) bool {
	return slices.ContainsFunc([]string{path.Base(dir), path.Base(path.Dir(dir))}, func(name string) bool {
		name = strings.TrimSuffix(strings.Trim(strings.ReplaceAll(strings.ToLower(name), "skill", ""), "-_."), "s")
		return slices.Contains([]string{"template", "example", "skeleton", "scaffold", "starter", "boilerplate", "asset"}, name)
	})
}
