package body

import (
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
	promptVerbs = []string{"add", "define", "describe", "document", "explain", "fill", "insert", "list", "provide", "put", "replace", "specify", "write"}
	// Under such a heading, blanks are for the model to fill.
	formHeadings = []string{"template", "format", "output", "skeleton", "placeholder"}
)

// Prompts returns the lines of a body that still ask its author to write it.
func Prompts(text string, body source.Span, doc *markdown.Doc) []source.Span {
	var found []source.Span
	isSure, formLevel := false, 0
	headings := doc.Headings
	for line := range source.Lines(text, body) {
		if len(headings) > 0 && headings[0].Start < line.Next {
			if heading := headings[0]; formLevel == 0 || heading.Level <= formLevel {
				if formLevel = 0; containsAny(strings.ToLower(heading.Text), formHeadings) {
					formLevel = heading.Level
				}
			}
			headings = headings[1:]
		}
		written := strings.TrimLeft(line.Of(text), " \t#>*_-+.)0123456789")
		span := source.Span{Start: line.End - len(written), End: line.End}
		if formLevel > 0 || len(written) < len("TODO") {
			continue
		}
		if isMarked, isWorded := isTodo(written), isPrompt(written); (isMarked || isWorded) && !doc.InCode(span.Start) && !doc.InComment(span.Start) {
			found, isSure = append(found, span), isSure || isMarked && written[0] == '['
		}
	}
	if !isSure && len(found) < 2 && body.End-body.Start > shortBody {
		return nil
	}
	return found
}

func isTodo(line string) bool {
	if rest, ok := strings.CutPrefix(line, "[TODO"); ok {
		return strings.HasPrefix(rest, ":") || strings.TrimSpace(rest) == "]"
	}
	rest, ok := strings.CutPrefix(line, "TODO")
	rest = strings.TrimLeft(rest, ":*-— ")
	return ok && (rest == "" || startsWithVerb(rest))
}

func startsWithVerb(line string) bool {
	first, _, _ := strings.Cut(line[:min(len(line), len("document "))], " ")
	return slices.ContainsFunc(promptVerbs, func(verb string) bool { return len(verb) == len(first) && strings.EqualFold(verb, first) })
}

// isPrompt knows a line that speaks to the skill's author, about the skill or the place where it stands.
func isPrompt(line string) bool {
	if line = strings.TrimLeft(line, "[(<{"); len(line) > longestPrompt {
		return false
	}
	if line = strings.TrimRight(line, "])>}.*_ "); line == "First step" || line == "Second step" || strings.HasPrefix(line, "Lorem ipsum dolor") {
		return true
	}
	if strings.HasSuffix(line, " goes here") || strings.HasSuffix(line, " go here") {
		return containsAny(strings.ToLower(line), []string{"instructions", "skill content", "description", "steps"}) && strings.Count(line, " ") < 6
	}
	if !startsWithVerb(line) {
		return false
	}
	line = strings.ToLower(line)
	return containsAny(line, []string{"when this skill", "what this skill", "when to use this skill", "when to trigger this skill", "purpose of this skill", "description of the skill"}) ||
		(strings.HasSuffix(line, " here") || strings.HasSuffix(line, "insert instructions below")) && strings.Count(line, " ") < 8 &&
			containsAny(line, []string{"instructions", "content", "description", "steps", "example", "your "})
}

// IsTemplate reports whether a skill's folder, or the one above it, is named as something to copy and fill in.
func IsTemplate(dir string) bool {
	return slices.ContainsFunc([]string{path.Base(dir), path.Base(path.Dir(dir))}, func(name string) bool {
		name = strings.TrimSuffix(strings.Trim(strings.ReplaceAll(strings.ToLower(name), "skill", ""), "-_."), "s")
		return slices.Contains([]string{"template", "example", "skeleton", "scaffold", "starter", "boilerplate", "asset"}, name)
	})
}
