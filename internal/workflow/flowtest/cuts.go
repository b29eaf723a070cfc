package flowtest

import (
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Cuts returns the places where YAML has ended a given text at a comma. It reads {answer: Yes, one room} as "Yes" and a key "one room"
// that holds nothing. The run tells the keys that an author may really have meant so.
func (t Test) Cuts(result *run.Result) []Difference {
	c := checker{Test: t, result: result}
	c.findCuts(t.given.Get("inputs"), "", result.HasName)
	c.findCuts(t.given.Get("files"), "", hasExtension)
	c.findCuts(t.given.Get("stubs"), "", func(id string) bool { return !result.LacksNode(id) })
	return c.differences
}

// checkCuts is Cuts for what is expected, where a test would pass on half of its text.
func (c *checker) checkCuts() (isWhole bool) {
	c.findCuts(c.expect.Get("variables"), "", c.result.HasName)
	c.findCuts(c.expect.Get("files"), "", hasExtension)
	c.findCuts(c.expect.Get("effects"), "", isBody)
	return c.differences == nil
}

// hasExtension is true of "log.1", and not of "about 2.5".
func hasExtension(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return expr.IsWord(extension) && (strings.ContainsFunc(extension, unicode.IsLetter) || !strings.Contains(name, " "))
}

// isBody is true of the one part of a request or a reply that may be absent.
func isBody(key string) bool { return key == "body" }

// findCuts looks at any depth below node, which is the value of owner. isName holds for its own keys.
func (c *checker) findCuts(node *yamldoc.Node, owner string, isName func(key string) bool) {
	if node == nil {
		return
	}
	for i, pair := range node.Pairs {
		c.findCuts(pair.Value, pair.Key.Text, isBody)
		if i == 0 {
			continue
		}
		if before := node.Pairs[i-1]; c.continues(before.Value, pair.Key) && (!isName(pair.Key.Text) || c.splitsNumber(before.Value, pair.Key)) {
			c.reportCut(before.Key.Text, pair.Key)
			return
		}
	}
	for i, item := range node.Items {
		// [1,250] may be two numbers, but nobody writes one as 000.
		if c.findCuts(item, owner, isBody); i > 0 && strings.HasPrefix(item.Text, "000") && c.continues(node.Items[i-1], item) && c.splitsNumber(node.Items[i-1], item) {
			c.reportCut(owner, item)
			return
		}
	}
}

func (c *checker) reportCut(owner string, rest *yamldoc.Node) {
	c.differ(rest, Difference{Problem: "YAML ends the text of " + owner + " at the comma before " + source.Quote(rest.Text), Help: "Put the whole text in quotes."})
}

// continues reports whether rest reads as more of value: neither has quotes, only a comma lies between, and no colon follows.
func (c *checker) continues(value, rest *yamldoc.Node) bool {
	if isAbsent(value) || !value.IsScalar() || value.Style != yamldoc.Plain || rest.Style != yamldoc.Plain || value.End > rest.Start {
		return false
	}
	return strings.TrimSpace(c.text[value.End:rest.Start]) == "," && !strings.HasPrefix(strings.TrimLeft(c.text[rest.End:], " \t"), ":")
}

var thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\D)[1-9]\d{0,2},\d{3}(\D|$)`) })

func (c *checker) splitsNumber(value, rest *yamldoc.Node) bool {
	return thousands().MatchString(c.text[value.Start:rest.End])
}
