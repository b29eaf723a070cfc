package vet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// checkLookalikes reports one of the workflow's own names in braces that are not a placeholder's: {{a}, {a} or {{a + 1}}.
// With any other name such text may well be for some other template language.
func (c *checker) checkLookalikes(at int, node *workflow.Node) {
	const mostReported = 20
	for _, key := range node.Keys {
		text := node.Property(key.Name)
		if !key.Expands() || !strings.ContainsAny(text, "{}") || node.HasUnquoted() {
			continue
		}
		filled, _ := workflow.Fill(text, hole)
		done := map[string]bool{}
		for i := 0; i < len(filled) && len(done) < mostReported; i++ {
			if filled[i] != '{' {
				continue
			}
			found := readLookalike(filled, i)
			i += found.opens - 1
			if written := found.Of(text); !done[written] && c.isMeantAsPlaceholder(at, key, found, filled) {
				done[written] = true
				c.reportLookalike(node, key.Name, found, written)
			}
		}
	}
}

// lookalike is a name after opening braces.
type lookalike struct {
	source.Span
	opens, closes int
	path          string // with its :json
	more          bool   // other words follow the name, before two closing braces
}

func readLookalike(text string, start int) lookalike {
	const longest = 100
	inner := strings.TrimLeft(text[start:], "{")
	found := lookalike{opens: len(text) - start - len(inner)}
	inner = inner[:min(len(inner), longest)]
	named := inner
	if found.opens > 1 {
		named = strings.TrimLeft(inner, " ")
	}
	rest := strings.TrimLeftFunc(named, expr.InPath)
	rest = strings.TrimPrefix(rest, ":json")
	found.path = named[:len(named)-len(rest)]
	if words, _, closed := strings.Cut(rest, "}}"); closed && found.opens > 1 && strings.TrimSpace(words) != "" && !strings.ContainsAny(words, "{}\n") {
		found.more, rest = true, rest[len(words):]
	}
	found.closes = min(2, len(rest)-len(strings.TrimLeft(rest, "}")))
	found.Span = source.Span{Start: start + max(0, found.opens-2), End: start + found.opens + len(inner) - len(rest) + found.closes}
	return found
}

func (c *checker) isMeantAsPlaceholder(at int, key workflow.Key, found lookalike, text string) bool {
	name := expr.Root(strings.TrimSuffix(found.path, ":json"))
	isReported := func(invalid workflow.Invalid) bool { return invalid.Written == found.Of(text) }
	if !c.isAtHand(name, at) && !c.isAtHand(found.path, at) || slices.ContainsFunc(c.Nodes[at].Invalid, isReported) {
		return false
	}
	afterDollar := strings.HasSuffix(text[:found.Start], "$")
	switch inQuotes := strings.HasSuffix(text[:found.Start], `"`); {
	case found.opens > 1 && found.more:
		return !afterDollar && (key.Holds != workflow.Code || inQuotes || !strings.ContainsAny(found.Of(text), ":;=("))
	case found.opens > 1:
		return found.closes < 2 && !strings.HasPrefix(strings.TrimLeft(text[found.End:], " "), "}") && (key.Holds != workflow.Code || inQuotes || found.closes == 1)
	case key.Holds == workflow.Code && !inQuotes:
		return false // an object, a block or a template string
	case strings.HasSuffix(strings.TrimRightFunc(text[max(0, found.Start-20):found.Start], unicode.IsLetter), `\`) && key.Holds == workflow.Prose:
		return false // the argument of a TeX command
	case found.closes == 2:
		return true
	}
	return found.closes == 1 && (c.isIdle(name) || key.Holds == workflow.Condition || key.Holds == workflow.FilePath)
}

// isAtHand reports whether name is an input, or can have been set when the run comes to a node.
func (c *checker) isAtHand(name string, at int) bool {
	return c.isListed[name] || c.isNeeded[name] || c.IsAccumulator(name) ||
		slices.ContainsFunc(c.fewSetters(name), func(s setter) bool { return c.RunsBefore(s.at, at) })
}

func (c *checker) reportLookalike(node *workflow.Node, key string, found lookalike, written string) {
	problem := Problem{Topic: Placeholder, Age: NewScope, Subject: written}
	span, exact := c.locate(node, key, written)
	if problem.Span = span; found.more {
		problem.Message = quote(written) + " will never be replaced, because only a name can stand between the braces"
		problem.Help = "Write " + braced(found.path) + " alone. A set node computes one operator outside the braces, as in \"{{i}} + 1\", and a script node anything else."
	} else {
		mended := "{{" + found.path + "}}"
		problem.Message = quote(written) + " will never be replaced, because a placeholder has two braces on each side"
		problem.Help = "Write " + mended + "."
		if before := c.File.Text[:span.Start]; exact && span.Start > node.YAML.Get(key).Start && !strings.HasSuffix(before, "$") {
			problem.Fix = c.guess("Write "+mended, span, mended)
		}
	}
	c.addBreaking(node, problem)
}
