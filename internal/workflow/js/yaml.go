package js

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Property is the text that a workflow's loader makes of a YAML value: 007 is 7, a list is compact JSON,
// and a date is JSON with its quotes. Null and an absent key give empty text.
func Property(node *yamldoc.Node) string {
	switch {
	case node == nil || node.Kind == yamldoc.Null:
		return ""
	case node.Kind == yamldoc.String:
		return node.Text
	case node.Kind == yamldoc.Date:
		return JSON(FromYAML(node))
	}
	return Text(FromYAML(node))
}

// FromYAML is the value that js-yaml makes of node, with a date as the text that JSON has for it.
func FromYAML(node *yamldoc.Node) Value { return fromYAML(node, timestamp) }

// FromYAMLData is FromYAML for data that no runtime reads, where a date stays as it was written.
func FromYAMLData(node *yamldoc.Node) Value {
	return fromYAML(node, func(written string) string { return written })
}

func fromYAML(node *yamldoc.Node, date func(string) string) Value {
	if node == nil {
		return nil
	}
	switch node.Kind {
	case yamldoc.String:
		return String(node.Text)
	case yamldoc.Number:
		return yamlNumber(node.Text)
	case yamldoc.Bool:
		return Bool(strings.EqualFold(node.Text, "true"))
	case yamldoc.Date:
		return String(date(node.Text))
	case yamldoc.List:
		list := make(List, len(node.Items))
		for i, item := range node.Items {
			list[i] = fromYAML(item, date)
		}
		return list
	case yamldoc.Map:
		object := new(Object)
		// Merged keys take the place of their <<, which the node does not keep. By custom that is first.
		for _, merged := range []bool{true, false} {
			for _, pair := range node.Pairs {
				if pair.Merged == merged {
					object.Set(Coerce(fromYAML(pair.Key, date)), fromYAML(pair.Value, date))
				}
			}
		}
		return object
	}
	return Null{}
}

// yamlNumber leaves as text a number that is too large.
func yamlNumber(text string) Value {
	size := strings.TrimLeft(text, "+-")
	n, ok := WholeNumber(size)
	switch {
	case strings.EqualFold(size, ".inf") || size == "Infinity":
		n = math.Inf(1)
	case !ok:
		return Number(math.NaN())
	case math.IsInf(n, 0):
		return String(text)
	}
	if text[0] == '-' {
		n = -n
	}
	return Number(n)
}

var timestampPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+)-(\d+)-(\d+)(?:[Tt \t]+(\d+):(\d+):(\d+)(?:\.(\d*))?[ \t]*(?:Z|([-+])(\d+)(?::(\d+))?)?)?$`)
})

// timestamp lets a day or an hour that is out of range run over into the next, as Date.UTC does.
func timestamp(text string) string {
	parts := timestampPattern().FindStringSubmatch(text)
	if parts == nil {
		return text
	}
	number := func(text string) int { n, _ := strconv.Atoi(cmp.Or(text, "0")); return n }
	year, millisecond := number(parts[1]), number((parts[7] + "000")[:3])
	if year < 100 {
		year += 1900
	}
	offset := number(parts[9])*60 + number(parts[10])
	if parts[8] == "-" {
		offset = -offset
	}
	return FormatTime(time.Date(year, time.Month(number(parts[2])), number(parts[3]), number(parts[4]), number(parts[5])-offset, number(parts[6]), millisecond*1e6, time.UTC))
}

// FormatTime is toISOString.
func FormatTime(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
