package expr

import (
	"errors"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

func scope(language Language) *Scope {
	variables, _ := js.Parse(`{"town": "Lund", "quote": "a\"b\n", "ref": "{{town}}", "self": "x{{self}}", "one": 1, "half": 0.5, "second": " 1st", "key": "rooms",
		"grid": "[[1,2],[3,null]]", "inn": "{\"rooms\":[{\"no\":7},{\"no\":8}],\"name\":\"Åsa\"}", "inn.name": "whole", "_day": "Mon",
		"reply": "Sure:\n` + "```json\\n[5]\\n```" + `", "both": "[\"` + "```6```" + `\"]", "passed": {"list": [true]}}`).(*js.Object)
	return &Scope{Language: language, Variables: variables}
}

func TestExpand(t *testing.T) {
	const same = "(unchanged)"
	other := Language{OnePass: true, NoDottedNames: true, LoosePaths: true, FenceFirst: true, TwoSpellings: true}
	for _, c := range []struct{ template, common, other string }{
		{"{{{town}}} {{ town }} {{nowhere}}", "{Lund} {{ town }} {{nowhere}}", "{Lund} {{ town }} {{nowhere}}"},
		{"{{quote:json}}", `a\"b\n`, `a\"b\n`},
		{"{{ref}}", "Lund", "{{town}}"},
		{"{{self}}", strings.Repeat("x", 10) + "{{self}}", "x{{self}}"},
		{"{{inn.name}}", "whole", "Åsa"},
		{"{{inn.rooms[one].no}} {{inn.rooms.length}} {{inn.rooms.0}}", `8 2 {"no":7}`, `8 2 {"no":7}`},
		{"{{grid[second]}}", "[3,null]", same},
		{"{{grid[half]}}", same, same},
		{"{{grid[01].1}}", "null", same},
		{"{{grid[0]length}} {{grid[0].}}", "2 [1,2]", "2 [1,2]"},
		{"{{grid[0][1]}}", same, "2"},
		{"{{inn.key.length}}", same, "2"},
		{"{{grid[{{one}}].0}}", "3", "{{grid[1].0}}"},
		{"{{town.length}} {{inn.constructor}} {{grid.1.1.x}}", same, same},
		{"{{reply[0]}} {{passed.list[0]}} {{passed}}", `5 true {"list":[true]}`, `5 true {"list":[true]}`},
		{"{{both.length}}", "1", same},
		{"{{__day__}}", same, "Mon"},
	} {
		for language, want := range map[Language]string{{}: c.common, other: c.other} {
			if got, err := scope(language).Expand(c.template); err != nil || got != strings.Replace(want, same, c.template, 1) {
				t.Errorf("%s in %+v: got %q, %v, want %q", c.template, language, got, err, want)
			}
		}
	}
}

func TestExpandHasLimits(t *testing.T) {
	s := scope(Language{})
	s.Variables.Set("a", js.String(strings.Repeat("{{a}}", 10)))
	if _, err := s.Expand("{{a}}"); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
	s.Budget = &Budget{Left: 100}
	if _, err := s.Expand(strings.Repeat("{{town}}", 20)); !errors.Is(err, ErrOverBudget) {
		t.Errorf("got %v", err)
	}
}

func TestConditions(t *testing.T) {
	for text, want := range map[string]bool{
		"10 > 9": true, "a10 > a9": false, "3 rooms == 3.0": true, "2027-01-01 < 2027-12-31": false, `"a' == a`: true, "\"a\nb\" == a\nb": false,
		"a === a": false, "1 !== 2": false, "2 => 1": true, "1 < 2 && 3 > 4": true, "== ": true, "😀 < Ａ": true,
		`["1", 2] contains 1`: true, `["1", 2] contains 2`: false, "Lund contains un": true, "Lund not contains un": true,
	} {
		var l Language
		c, ok := l.Split(text)
		if got := Compare(l.Operand(c.Left), c.Operator, l.Operand(c.Right)); !ok || got != want {
			t.Errorf("%s: got %t from %+v", text, got, c)
		}
	}
	const twice = "a < b == c == d < e"
	if c, ok := (Language{}).Split(twice); ok {
		t.Errorf("got %+v", c)
	}
	if c, _ := (Language{LeftmostOperator: true}).Split("a <= b == c"); c != (Condition{"a", "<=", "b == c", 2}) {
		t.Errorf("got %+v", c)
	}
}

func TestCompute(t *testing.T) {
	for text, want := range map[string]string{
		"2027-05": "2022", "1--2": "3", "-7\u3000% 2": "-1", "0.1+0.2": "0.30000000000000004", "1 % 0": "null", "12": "12",
		" 1+1": `" 1+1"`, "1+1\n": `"1+1\n"`, "1+2+3": `"1+2+3"`, ".5+1": `".5+1"`, "1.+1": `"1.+1"`, "1e3+1": `"1e3+1"`, "012": `"012"`,
	} {
		if got, err := (Language{}).Compute(text); err != nil || js.JSON(got) != want {
			t.Errorf("%q: got %s, %v", text, js.JSON(got), err)
		}
	}
	if _, err := (Language{}).Compute("1 / -0.0"); !errors.Is(err, ErrDivideByZero) {
		t.Errorf("got %v", err)
	}
	for text, want := range map[string]js.Value{"1/0": js.Number(0), " 012": js.Number(12), " ": js.String(" ")} {
		if got, _ := (Language{ZeroQuotient: true, LooseNumbers: true}).Compute(text); got != want {
			t.Errorf("%q: got %#v", text, got)
		}
	}
}

func TestMapping(t *testing.T) {
	for text, want := range map[string]string{`{"a": [1]}`: `{"a":[1]}`, "a = b=c, lost,=d, e=": `{"a":"b=c","e":""}`, `{"a": "b"c"}`: "{}", "7": "{}", `["x"]`: `{"0":"x"}`} {
		if got, _ := Mapping(text); js.JSON(got) != want {
			t.Errorf("%s: got %s", text, js.JSON(got))
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("{{inn.rooms[{{one}}].no:json}} <= 1", true)
	f.Fuzz(func(t *testing.T, text string, loose bool) {
		s := scope(Language{LoosePaths: loose, LooseOperands: loose, TwoSpellings: loose})
		got, _ := s.Expand(text)
		if !strings.Contains(text, "{{") && got != text {
			t.Errorf("%q became %q", text, got)
		}
		_, _ = s.Compute(got)
		if c, ok := s.Split(got); ok {
			Compare(s.Operand(c.Left), c.Operator, s.Operand(c.Right))
		}
	})
}
