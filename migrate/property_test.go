package migrate_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/migrate"
)

func someOf(t *rapid.T, label string, pieces ...string) string {
	return strings.Join(rapid.SliceOfDistinct(rapid.SampledFrom(pieces), rapid.ID).Draw(t, label), "")
}

// drawList returns a list, and the same with its inputs.
func drawList(t *rapid.T) (before, after string) {
	indent := strings.Repeat(" ", rapid.IntRange(0, 4).Draw(t, "indent"))
	before = "workflows:" + someOf(t, "remark", " # all") + "\n"
	after = before
	for range rapid.IntRange(1, 4).Draw(t, "entries") {
		file := rapid.SampledFrom([][2]string{{"w/a.yaml", "[x]"}, {"'w/b.yml'", `["7", Z, y]`}, {"w/none.yaml # nil", "[]"}, {"w/gone.yaml", ""}}).Draw(t, "file")
		keys := someOf(t, "keys", "\nname: Tool", "\ndescription: \"é: #1\"  # why", "\na: |\n  one\n  * two", "\nb:", "\n# note\nc:\n- [1,\n  2]", "\nd: one\n  two")
		entry := someOf(t, "gap", "\n", "# between\n") + indent + "- path: " + file[0] + strings.ReplaceAll(keys, "\n", "\n  "+indent) + "\n"
		if before, after = before+entry, after+entry; file[1] != "" {
			after += indent + "  inputVariables: " + file[1] + "\n"
		}
	}
	return before, after
}

func TestMigrationKeepsEveryOtherByteAndIsIdempotent(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		above := someOf(rt, "mark", "\ufeff") + "---\n" + someOf(rt, "above", "name:   '名'\n", "# owner\n", "\n", "e: >\n  workflows:\n", "f: &f [1]\ng: *f\n")
		below := someOf(rt, "below", "description: Text  # why\n", "# last\n", "\n", "h:\n  * i\n", "scripts: none\n") + "---\n"
		text := "Text." + someOf(rt, "body", "  \n", "\n---\n", "\n\t* one\n", "\n"+listA, "\n\n````md\n"+block(listA)+"````\n", "\n\n")
		list, done := drawList(rt)
		before, after := above+list+below+someOf(rt, "blank", "\n")+text, above+below+"\n"+block(done)+"\n"+text
		if rapid.Bool().Draw(rt, "CRLF") {
			before, after = strings.ReplaceAll(before, "\n", "\r\n"), strings.ReplaceAll(after, "\n", "\r\n")
		}
		if result := run(t, before, migrate.Options{}, nil); result.After != after {
			rt.Fatalf("%s %s\ngot  %q\nwant %q", result.Status, result.Reason, result.After, after)
		}
		if again := run(t, after, migrate.Options{}, nil); again.Status != migrate.Unchanged {
			rt.Fatalf("the second run: %s %s", again.Status, again.Reason)
		}
	})
}

func FuzzSkill(f *testing.F) {
	for _, seed := range []string{
		legacy("workflows: # a\n  * name: a\n    path: w/a.yaml\n    k: |+\n      v\n\n  * {path: w/b.yml, inputVariables: [y]}\nscripts:\n- path: s\n"),
		both("workflows:\n# a\n- &e\n  path: w/none.yaml\n- <<: *e\n  path: w/maybe.yaml\n", listA+"    inputVariables:\n    - o # b\n    - p\n"),
		strings.ReplaceAll("\ufeff"+header("")+"````\n"+block(listA)+"````\n\n"+block("workflows: [{path: w/n.md, name: n}]\n"), "\n", "\r\n"),
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	more := map[string]string{"workflows/u.yaml": "name: U\nnodes: [{type: sleep}]"}
	f.Fuzz(func(t *testing.T, text string, add bool) {
		options := migrate.Options{AddUndeclared: add}
		result := run(t, text, options, more)
		if result.Status != migrate.Changed {
			return
		}
		if again := run(t, result.After, options, more); again.Status != migrate.Unchanged {
			t.Fatalf("%q\nbecomes %q\nand then: %s %s %q", text, result.After, again.Status, again.Reason, again.After)
		}
		// Outside its block, the result is made of the old lines in their order, and ends with the same ones.
		found, _ := capability.Search(result.After, 0)
		if strings.HasPrefix(result.After, "\ufeff"+capability.Opening) || strings.Count(text, capability.Opening) > 1 {
			return
		}
		rest := text
		for line := range strings.Lines(result.After[:found.Opening.Start] + result.After[found.Closing.Next:]) {
			var ok bool
			if _, rest, ok = strings.Cut(rest, strings.TrimSpace(line)); !ok {
				t.Fatalf("%q\nbecomes %q\nwith the new line %q", text, result.After, line)
			}
		}
		if tail := strings.TrimLeft(result.After[found.Closing.Next:], "\r\n"); !strings.HasSuffix(text, tail) {
			t.Fatalf("%q\nbecomes %q\nwith another end", text, result.After)
		}
		for line := range strings.Lines(text) {
			if comment := strings.TrimSpace(line); !strings.Contains(text, capability.Opening) && strings.HasPrefix(comment, "#") && !strings.Contains(result.After, comment) {
				t.Fatalf("%q\nbecomes %q\nwithout %q", text, result.After, comment)
			}
		}
	})
}
