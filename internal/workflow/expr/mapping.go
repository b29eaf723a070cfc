package expr

import (
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Mapping reads a call's input or output: JSON, or else pairs such as "a=1, b=2", where a piece without = is lost.
func Mapping(text string) (pairs *js.Object, isJSON bool) {
	pairs = new(js.Object)
	switch value := js.Parse(text).(type) {
	case *js.Object:
		return value, true
	case js.List:
		for i, item := range value {
			pairs.Set(strconv.Itoa(i), item)
		}
	case nil:
		for piece := range strings.SplitSeq(text, ",") {
			if key, value, ok := strings.Cut(piece, "="); ok && js.Trim(key) != "" {
				pairs.Set(js.Trim(key), js.String(js.Trim(value)))
			}
		}
		return pairs, false
	}
	return pairs, true
}
