package neighbour

import "testing"

func TestPreloads(t *testing.T) {
	for text, want := range map[string]int{
		"---\nname: ferry\nskills:\n  - bus\n\n  - ferry\n# the ferry is slow\ndescription: A ferry\n---\n- ferry\n": 1,
		"\ufeff---\r\nskills:\r\n- ferry\r\n---\r\nferry\r\n":                                                        1,
		"---\nskills: [bus, ferry, car-ferry] # no other ferry\n---\n":                                               1,
		"---\nname: guide\n---\nskills: ferry\n":                                                                     0,
		"# Guide\nskills: ferry\n":                                                                                   0,
	} {
		if got := Preloads(text, "ferry"); len(got) != want || want > 0 && got[0].Of(text) != "ferry" {
			t.Errorf("%q: got %v, want %d", text, got, want)
		}
	}
}
