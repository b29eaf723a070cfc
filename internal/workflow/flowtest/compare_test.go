package flowtest

import (
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

func TestAMappingMatchesInAnyOrderAndOnlyWhole(t *testing.T) {
	want := js.Parse(`{"a": [1], "b": null}`)
	for got, matches := range map[string]bool{`{"b":null,"a":[1]}`: true, `{"a":[1],"b":null,"c":2}`: false, `{"a":[1]}`: false, `{"a":["1"],"b":null}`: false} {
		var c checker
		if c.compare(nil, "it", want, js.String(got)); (len(c.differences) == 0) != matches {
			t.Errorf("%s: got %+v", got, c.differences)
		}
	}
}
