package source

import "testing"

func TestApply(t *testing.T) {
	for _, test := range []struct {
		name  string
		edits []Edit
		want  string // "" for an error
	}{
		{"none", nil, "abcd"},
		{"out of order", []Edit{{Span{3, 4}, "D"}, {Span{0, 1}, ""}}, "bcD"},
		{"insertions keep their order", []Edit{{Span{1, 2}, "B"}, {At(1), "x"}, {At(1), "y"}}, "axyBcd"},
		{"overlap", []Edit{{Span{0, 2}, ""}, {Span{1, 3}, ""}}, ""},
		{"past the end", []Edit{{Span{3, 5}, ""}}, ""},
		{"before the start", []Edit{{Span{-1, 1}, ""}}, ""},
		{"backwards", []Edit{{Span{2, 1}, ""}}, ""},
	} {
		if got, err := Apply("abcd", test.edits); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s: %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestBetween(t *testing.T) {
	if got, want := Between("a\nbb\nc\n", "a\nbx\nc\n"), (Edit{Span{2, 5}, "bx\n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	texts := []string{"", "a", "a\n", "a\na\n", "a\nb\na\n", "b\na", "a\r\nb\r\n", "旅\n", "族\n"}
	for _, before := range texts {
		for _, after := range texts {
			if got, err := Apply(before, []Edit{Between(before, after)}); got != after || err != nil {
				t.Errorf("from %q to %q gave %q, %v", before, after, got, err)
			}
		}
	}
}
