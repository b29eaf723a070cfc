package yamldoc

import "testing"

func TestRepair(t *testing.T) {
	for text, want := range map[string]string{
		"k: \"whole\"\n  and more\n":        "k: '\"whole\"\n  and more'\n",
		"k: fine\n":                         "k: fine\n",
		"k: when: asked\nz: 1\n":            "k: \"when: asked\"\nz: 1\n",
		"k: when: asked\r\nz: @me\r\n":      "k: \"when: asked\"\r\nz: \"@me\"\r\n",
		"k: say \"a\": b\n":                 "k: 'say \"a\": b'\n",
		"k: it's \"a\": b\n":                "k: \"it's \\\"a\\\": b\"\n",
		"k: when: asked  # note\n":          "k: \"when: asked\"  # note\n",
		"k: fix: see issue #12\n":           "k: \"fix: see issue #12\"\n",
		"k: first\n  Then: second\nz: 1\n":  "k: \"first\n  Then: second\"\nz: 1\n",
		"k: [from] [to]\n":                  "k: \"[from] [to]\"\n",
		"k: \"a\" or \"b\"\n":               "k: '\"a\" or \"b\"'\n",
		"k: 'it's'\n":                       "k: \"it's\"\n",
		"k: \"C:\\Users\"\n":                "k: 'C:\\Users'\n",
		"l:\n  - k: {{x}}/a.md\n    z: 1\n": "l:\n  - k: \"{{x}}/a.md\"\n    z: 1\n",
		"a: &a 1\nb: *a\nk: when: asked\n":  "a: &a 1\nb: *a\nk: \"when: asked\"\n",
		"k: 用途: 天気\nz: [1, 2]\n":            "k: \"用途: 天気\"\nz: [1, 2]\n",
	} {
		if got, ok := Repair(text, whole(text)); !ok || got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestRepairNeverGuesses(t *testing.T) {
	for _, text := range []string{
		"k: 1\nk: 2\n",
		"k: text\n  key: too deep\n",
		"k: [a, b\n",
		"k: [\"a\" \"b\"]\n",
		"k: \"open\n",
		"k: > text\n",
		"k:\n\t- a\n",
		"k:\n  - a\n - b\n",
		"k:\n  * a\n",
		"k: \"a\\n\\q\"\n",
		"k: \"it\\'s\"\n",
		"k: \"tab\\tand \\d\"\n",
		"k: {a: 1, a: 2}\n",
		"k: [a]\n  - b\n",
		"a: &a 1\nk: *a\n  b: 2\n",
		"a: &a 1\nk: [*a]\nk: 2\n",
		"a: &a 1\nk: *a\n# note\nloose words\n",
		"k: &a x: y\nz: *a\n",
		"k: 1\nloose words\n",
	} {
		if got, ok := Repair(text, whole(text)); ok {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

func TestBullets(t *testing.T) {
	const text = "l:\n  * a\nk: |\n  * b\n  *c\n"
	repaired := RepairBullets(text, whole(text))
	if want := "l:\n  - a\nk: |\n  - b\n  *c\n"; repaired != want {
		t.Errorf("got %q, want %q", repaired, want)
	}
	if got, want := mustParse(t, repaired).RepairListBullets(text, whole(text)), "l:\n  - a\nk: |\n  * b\n  *c\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
