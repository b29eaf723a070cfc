package flowtest

import (
	"fmt"
	"math"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// compare takes null for "absent". A run keeps lists, mappings and booleans as text, so such a want is compared with that text as JSON.
func (c *checker) compare(at *yamldoc.Node, what string, want, got js.Value) {
	text, gotText := got.(js.String)
	switch want := want.(type) {
	case js.String:
		if gotText && text != want {
			from := commonStart(string(want), string(text))
			c.differ(at, Difference{Problem: what + " differs", Want: shortened(string(want), from), Got: shortened(string(text), from)})
			return
		}
	case js.Null:
		if got == nil {
			return
		}
	case js.Bool, js.List, *js.Object:
		if parsed := js.Parse(string(text)); parsed != nil {
			got = parsed
		}
	}
	if !same(want, got) {
		c.differ(at, Difference{Problem: fmt.Sprintf("%s is %s, and should be %s", what, describe(got, want), describe(want, got))})
	}
}

func same(a, b js.Value) bool {
	switch a := a.(type) {
	case js.List:
		b, ok := b.(js.List)
		return ok && slices.EqualFunc(a, b, same)
	case *js.Object:
		b, ok := b.(*js.Object)
		for key, value := range a.All() {
			ok = ok && same(value, b.Get(key))
		}
		return ok && a.Len() == b.Len()
	case js.Number:
		b, ok := b.(js.Number)
		return ok && (a == b || math.IsNaN(float64(a)) && math.IsNaN(float64(b)))
	}
	return a == b
}

// describe names a value's type where that is all that tells it from other.
func describe(value, other js.Value) string {
	alike := js.Text(value) == js.Text(other)
	switch value.(type) {
	case nil, js.Null:
		return "absent"
	case js.Number:
		if alike {
			return "the number " + js.Text(value)
		}
		return js.Text(value)
	case js.String:
		if alike {
			return "the text " + shortened(js.JSON(value), 0)
		}
	}
	return shortened(js.JSON(value), 0)
}

const longestExcerpt = 2000

// commonStart returns how much of two long texts can be left out, because it is the same in both.
func commonStart(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return max(0, n-longestExcerpt/2)
}

func shortened(text string, from int) string { return excerpt.Part(text, from, from+longestExcerpt) }
