package ordered

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestResultsKeepTheirOrderAndAPanicStaysWithItsInput(t *testing.T) {
	for _, count := range []int{2, few, few + 1, 5000} {
		var inputs []int
		var got, want []string
		for i := range count {
			inputs, want = append(inputs, i), append(want, strconv.Itoa(2*i))
		}
		want[1] = "1"
		for double, err := range Map(t.Context(), slices.Values(inputs), strconv.Itoa, func(i int) (int, error) {
			if i == 1 {
				panic("odd")
			}
			return 2 * i, nil
		}) {
			result := fmt.Sprint(double)
			if err != nil {
				result, _, _ = strings.Cut(err.Error(), ":")
			}
			got = append(got, result)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d inputs: got %d results, which start %q", count, len(got), got[:min(len(got), 5)])
		}
	}
}
