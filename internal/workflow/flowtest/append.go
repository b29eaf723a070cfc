package flowtest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Append returns a test file's text, which is empty for a new file, with item at the end of its tests, and that test as it reads back.
// Every other byte stays.
func Append(text, item string) (string, Test, error) {
	if text == "" {
		text = fmt.Sprintf("version: %d\n", Version)
	}
	before, faults := Read(text)
	if len(faults) > 0 {
		return "", Test{}, fmt.Errorf("line %d: %s", faults[0].Line, faults[0].Message)
	}
	old := (&reader{text: text}).parse()
	place, lead, err := placeFor(text, old)
	if err != nil {
		return "", Test{}, err
	}
	added := lead.header + indented(item, lead.indent)
	if place > source.AfterBOM(text) && text[place-1] != '\n' {
		added = "\n" + added
	}
	next := text[:place] + strings.ReplaceAll(added, "\n", source.LineEnding(text)) + text[place:]
	if list := old.Get("tests"); list.Is(yamldoc.List) && len(list.Items) == 0 {
		next = strings.TrimRight(next[:list.Start], " ") + next[list.End:]
	}
	after, faults := Read(next)
	switch {
	case len(faults) > 0:
		return "", Test{}, fmt.Errorf("with the test added, %s", faults[0].Message)
	case len(after) != len(before)+1 || !keeps(old, (&reader{text: next}).parse()):
		return "", Test{}, errors.New("adding to the file would change what is in it")
	}
	test := after[len(before)]
	if slices.ContainsFunc(before, func(other Test) bool { return other.Name == test.Name }) {
		return "", Test{}, fmt.Errorf("it has a test called %q already; choose another name, or delete that test", test.Name)
	}
	return next, test, nil
}

type leadIn struct{ header, indent string }

// placeFor returns the start of the line on which a new test goes, or the end of the text.
func placeFor(text string, root *yamldoc.Node) (int, leadIn, error) {
	pair, has := root.Pair("tests")
	list := pair.Value
	switch {
	case !has:
		return len(text), leadIn{"tests:\n", "  "}, nil
	case len(list.Items) == 0:
		return source.LineAt(text, list.End).Next, leadIn{"", "  "}, nil
	case list.Style != yamldoc.Plain:
		return 0, leadIn{}, errors.New("its tests are in brackets; write them as lines that start with a dash")
	}
	first := source.LineAt(text, list.Start).Of(text)
	return source.LineAt(text, list.TextEnd(text)).Next, leadIn{"", first[:source.Indent(first)]}, nil
}

// keeps reports whether next has all that old has, with at most more tests.
func keeps(old, next *yamldoc.Node) bool {
	return old == nil || !slices.ContainsFunc(old.Pairs, func(pair yamldoc.Pair) bool {
		now := next.Get(pair.Key.Text)
		if pair.Key.Text == "tests" {
			return !slices.EqualFunc(pair.Value.Items, now.Items[:len(pair.Value.Items)], (*yamldoc.Node).Equal)
		}
		return !pair.Value.Equal(now)
	})
}
