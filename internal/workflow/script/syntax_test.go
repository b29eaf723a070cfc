package script

import (
	"strings"
	"testing"
)

func TestCheckAcceptsJavaScript(t *testing.T) {
	for _, code := range []string{
		"", "return 1 // done", "let a; a ??= 1_000n; return a?.b", "return /(?<y>\\p{L})/du", "async function* g() { for await (const x of []) {} }",
		"return import('x')", "var 名前 = `${1}`", "return 1\n//# sourceMappingURL=missing.map",
	} {
		if err := Check(code, Style{}); err != nil {
			t.Errorf("%q: %+v", code, *err)
		}
	}
	if err := Check("return await variables.a", Style{Async: true, SeesVariables: true}); err != nil {
		t.Errorf("await in an async function: %+v", *err)
	}
}

func TestCheckPointsAtTheFault(t *testing.T) {
	for code, rest := range map[string]string{
		`return "é"b`:                      "b",
		"let é = 1;\r\nreturn {é: 1 b: 2}": "b: 2}",
		"if (a) {\n  return 1":             "",
		"const a = await f()":              "await f()",
	} {
		if err := Check(code, Style{}); err == nil || code[err.Offset:] != rest {
			t.Errorf("%q: got %+v, want a fault before %q", code, err, rest)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("return {a: 1}")
	f.Add("})(); (function () {")
	f.Add(strings.Repeat("(a = ", 200))
	f.Fuzz(func(t *testing.T, code string) {
		if err := Check(code, Style{}); err != nil && (err.Offset < 0 || err.Offset > len(code)) {
			t.Errorf("offset %d in %d bytes", err.Offset, len(code))
		}
	})
}
