package js

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

func TestNumbersPrintAsInJavaScript(t *testing.T) {
	for n, want := range map[float64]string{
		1e21: "1e+21", 1e20: "100000000000000000000", 1e-6: "0.000001", -1.5e-7: "-1.5e-7", 5e-324: "5e-324",
		1.0 / 3: "0.3333333333333333", math.Copysign(0, -1): "0", math.Inf(-1): "-Infinity", math.NaN(): "NaN",
	} {
		if got := FormatNumber(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLeadingNumber(t *testing.T) {
	for text, want := range map[string]string{
		"12 nights": "12", "\u3000\ufeff-.5x": "-0.5", "4.e2": "400", "7e+": "7", "0x10": "0", "1_0": "1", "+Infinity!": "Infinity", "1e999": "Infinity",
		"": "", ".": "", "-": "", "inf": "", "NaN": "", "\u00851": "", "１": "",
	} {
		if n, ok := LeadingNumber(text); ok != (want != "") || ok && FormatNumber(n) != want {
			t.Errorf("%q: got %v, %t", text, n, ok)
		}
	}
}

func TestSettle(t *testing.T) {
	for text, number := range map[string]bool{"8": true, "-0.25": true, "1e+21": true, "-0.0000012345678901234567": true, "8.0": false, "08": false, "-0": false, "8 m": false, "NaN": false} {
		if _, got := Settle(text).(Number); got != number {
			t.Errorf("%q: got %#v", text, Settle(text))
		}
	}
}

func TestJSONIsCompacted(t *testing.T) {
	for text, want := range map[string]string{
		`{"z": 1, "10": 2, "9": 3, "09": 4, "4294967295": 5, "4294967294": 6, "z": 7}`: `{"9":3,"10":2,"4294967294":6,"z":7,"09":4,"4294967295":5}`,
		` [1.50, -0, 1E400, true, null, {}, []] `:                                      `[1.5,0,null,true,null,{},[]]`,
		`"<\/\u2028\u007f\u0001\b\ud83d\ude00\ude00"`:                                  "\"</\u2028\x7f\\u0001\\b😀\\ude00\"",
		`[1,]`: "", `{"a":1,}`: "", `01`: "", `1.`: "", `1e`: "", `+1`: "", "\"\t\"": "", `"\x"`: "", `"\u+123"`: "", "\ufeff1": "", `1 2`: "", ``: "",
		strings.Repeat("[", 1<<20): "",
	} {
		if got := JSON(Parse(text)); got != want {
			t.Errorf("%.40q: got %q, want %q", text, got, want)
		}
	}
}

func TestTextIsInUTF16Units(t *testing.T) {
	text := String("a😀")
	high, low := Text(Member(text, "1")), Text(Member(text, "2"))
	if Member(text, "length") != Number(3) || Escape(high) != `\ud83d` || JoinPairs(high+low) != "😀" || !Contains("😀", low) || Member(text, "01") != nil {
		t.Errorf("the halves are %q and %q", high, low)
	}
	if Compare("😀", "Ａ") >= 0 {
		t.Error("a surrogate comes before U+FF21")
	}
}

func TestProperty(t *testing.T) {
	for text, want := range map[string]string{
		"010": "10", "2.50": "2.5", "-0x1F": "-31", "0o17": "15", "1e3": "1000", "1e999": "1e999", "0x10000000000000000": "18446744073709552000", "{<<: {z: 1}, a: 2}": `{"z":1,"a":2}`, "-.inf": "-Infinity", "TRUE": "true", "no": "no", "~": "", "'010'": "010",
		"2027-02-30":                    `"2027-03-02T00:00:00.000Z"`,
		"2027-1-2 3:04:05.6789 -1:30":   `"2027-01-02T04:34:05.678Z"`,
		"{b: [~, 2027-01-02], 1.0: x }": `{"1":"x","b":[null,"2027-01-02T00:00:00.000Z"]}`,
		"{{city}}":                      `{"[object Object]":null}`,
	} {
		text = "k: " + text
		doc, err := yamldoc.Parse(text, source.Span{End: len(text)})
		if err != nil {
			t.Fatalf("%s: %v", text, err.Problem)
		}
		if got := Property(doc.Root.Get("k")); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1.5e3, "\ud83d\n"], "1": null}`)
	f.Fuzz(func(t *testing.T, text string) {
		compact := JSON(Parse(text))
		if len(text) < MaxDepth && (compact != "") != json.Valid([]byte(text)) {
			t.Errorf("%q gives %q", text, compact)
		}
		if again := JSON(Parse(compact)); again != compact && strings.ToValidUTF8(text, "") == text {
			t.Errorf("%q becomes %q", compact, again)
		}
	})
}
