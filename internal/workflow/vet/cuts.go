package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// checkCuts reports text that YAML takes for a comment.
func (c *checker) checkCuts(_ int, node *workflow.Node) {
	for _, pair := range node.YAML.Pairs {
		key, known := node.Key(pair.Key.Text)
		remark, ok := c.remarkAfter(pair)
		if !known || !ok || !key.Expands() || len(key.Values) > 0 || pair.Merged || !c.continuesValue(node, pair, remark) {
			continue
		}
		start := remark.Start
		if pair.Value.Kind != yamldoc.Null {
			start = pair.Value.Start
		}
		whole := source.Span{Start: start, End: remark.End}
		problem := Problem{
			Span: remark, Subject: node.ID + " " + key.Name,
			Message: "YAML takes a # after a space for the start of a comment, so " + key.Name + " will lose " + quote(remark.Of(c.File.Text)),
			Help:    "Put the whole value in quotes. If this is a comment, move it to a line of its own.",
		}
		if text := whole.Of(c.File.Text); !strings.ContainsAny(text, "\r\n") {
			problem.Fix = c.guess("Put the whole value in quotes", whole, yamldoc.Quote(text))
		}
		c.addBreaking(node, problem)
	}
}

// remarkAfter returns the comment that follows an unquoted or absent value on its line.
func (c *checker) remarkAfter(pair yamldoc.Pair) (source.Span, bool) {
	text, end := c.File.Text, pair.Value.End
	if !pair.Value.IsScalar() || pair.Value.Style != yamldoc.Plain {
		return source.Span{}, false
	}
	if pair.Value.Kind == yamldoc.Null {
		end = min(pair.Key.End+len(":"), len(text))
	}
	start := len(text) - len(strings.TrimLeft(text[end:], " \t"))
	if start == end || !strings.HasPrefix(text[start:], "#") {
		return source.Span{}, false
	}
	rest := text[start:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	return source.Span{Start: start, End: start + len(strings.TrimRight(rest, " \t"))}, true
}

// continuesValue guesses whether a comment was meant as part of the value before it.
func (c *checker) continuesValue(node *workflow.Node, pair yamldoc.Pair, remark source.Span) bool {
	after := remark.Of(c.File.Text)[1:]
	if strings.Contains(after, "skillcheck-ignore") {
		return false
	}
	holes := slices.Collect(expr.Placeholders(after))
	if slices.ContainsFunc(holes, func(hole expr.Placeholder) bool { return c.isIdle(expr.Root(hole.Path)) }) {
		return true
	}
	switch pair.Value.Kind {
	case yamldoc.Null: // a heading, a tag or a colour; or a note on an input
		return node.Action != workflow.Declare || len(holes) > 0 || after != "" && after[0] != ' '
	case yamldoc.String:
		before := c.File.Text[pair.Value.Start:remark.Start]
		isPhrase := strings.Contains(pair.Value.Text, " ") || pair.Key.Text == "prompt" || pair.Key.Text == "content" || strings.HasPrefix(after, "{{")
		return isPhrase && yamldoc.HashIsText(before, after)
	default:
		return false
	}
}
