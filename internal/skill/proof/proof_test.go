package proof

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// open takes paths and texts by turns. Git ignores the folder venv.
func open(t *testing.T, files ...string) *skill.Skill {
	t.Helper()
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys["demo/"+files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	s, err := skill.Open(bundle.Location{FS: fsys, Dir: "demo", Ignored: func(path string) bool { return path == "demo/venv" }})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func replacing(file *source.File, old, text string) *source.Fix {
	at := strings.Index(file.Text, old)
	return &source.Fix{File: file, Edits: []source.Edit{{Span: source.Span{Start: at, End: at + len(old)}, Text: text}}}
}

func TestSafeFixes(t *testing.T) {
	header := func(keys string) string { return "---\n" + keys + "\n---\n\nRead [it](A.md).\n" }
	const list = "workflows:\n  - path: w.yaml\n    description: Book"
	block := header("a: b") + "\n```skill-capabilities\n" + list + "\n    name: w\n```\n"
	for name, tt := range map[string]struct {
		text, old, mended string
		harmful           string // the same edit gone wrong
	}{
		"quoting invalid text":      {header("a: \u00a0cook: soup."), "\u00a0cook: soup.", "\"\u00a0cook: soup.\"", "'\"\u00a0cook: sou\"p.'"},
		"a space inside it":         {header("a: b\u3000c: d"), "b\u3000c: d", "'b\u3000c: d'", "'b c: d'"},
		"a backslash in it":         {header(`a: in C:\new: b`), `in C:\new: b`, `'in C:\new: b'`, `"in C:\new: b"`},
		"the key below it":          {header("a: b: c\nd: e"), "b: c\nd: e", "'b: c'\nd: e", "'b: c\n d: e'"},
		"a comment beside it":       {header("a: b: c  # why"), "b: c  # why", "'b: c'  # why", "'b: c'"},
		"escapes and anchors by it": {header("x: &x \"\\u00e9\"\ny: *x\na: b: c"), "b: c", "'b: c'", "'b c'"},
		"text that # cuts":          {header("a: post to #travel"), "post to #travel", "'post to #travel'", "'post to'"},
		"a real comment":            {header("a: b  # why"), "b  # why", "'b'  # why", "'b  # why'"},
		"a comment on a block":      {header("description: > # why\n  b"), "description: > # why\n  b", "# why\ndescription: b", "description: b"},
		"a value's type":            {header("a: '1'"), "'1'", `"1"`, "1"},
		"the order of a list":       {header("a: [b, c]"), " [b, c]", "\n- b\n- c", " [c, b]"},
		"a new key":                 {header("a: b"), "a: b", "a:   b", "a: b\nc: d"},
		"the body below":            {header("a: b"), "b\n---\n\nRead", "'b'\n---\n\nRead", "'b'\n---\n\nread"},
		"a link":                    {header("a: b"), "A.md", "a.md", "b.md"},
		"an entry's path":           {strings.Replace(block, "w.yaml", "./W.yaml", 1), "./W.yaml", "w.yaml", "v.yaml"},
		"an entry's keys":           {block, "    description: Book\n    name: w\n", "    description: Book\n", "    name: w\n"},
		"a list beside a block":     {strings.Replace(block, "a: b", "a: b\n# owner\n"+list, 1), "# owner\n" + list, "# owner", ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, "SKILL.md", tt.text)
			if err := For(s).Check(replacing(s.File, tt.old, tt.mended)); err != nil {
				t.Errorf("the sound fix is refused: %v", err)
			}
			if For(s).Check(replacing(s.File, tt.old, tt.harmful)) == nil {
				t.Error("the harmful fix is proved")
			}
		})
	}
}

func TestBundledFiles(t *testing.T) {
	const flow = "nodes:\n  - prompt: the #1 in {{city}}\n"
	for name, want := range map[string]bool{"w.yaml": true, "w.md": true, "venv/w.yaml": false, "vendor/lib/w.yaml": false, "node_modules/w.yaml": false} {
		text := flow
		if name == "w.md" {
			text = "```workflow\n" + flow + "```\n"
		}
		s := open(t, "SKILL.md", "", name, text, "vendor/.git", "gitdir: elsewhere")
		file, _ := s.Folder.Read(name)
		if err := For(s).Check(replacing(file, "the #1 in {{city}}", `"the #1 in {{city}}"`)); (err == nil) != want {
			t.Errorf("%s: quoting gives %v", name, err)
		}
		broken := replacing(file, "the", `"the`)
		if broken.Unsafe = true; For(s).Check(broken) == nil {
			t.Errorf("%s: an unsafe fix may break the YAML", name)
		}
	}
}

func TestDeclaredChange(t *testing.T) {
	s := open(t, "SKILL.md", "---\na: 1\nb: 2\n---\n")
	for old, want := range map[string]bool{"1": true, "2": false} {
		fix := replacing(s.File, old, "3")
		if fix.Alters = []string{"a"}; (For(s).Check(fix) == nil) != want {
			t.Errorf("changing %s: want proved to be %v", old, want)
		}
	}
}

func TestBatches(t *testing.T) {
	text := "---\n"
	for i := range 40 {
		text += fmt.Sprintf("key%d: value%d.\n", i, i)
	}
	s := open(t, "SKILL.md", text+"---\n")
	var fixes []*source.Fix
	for i := range 40 {
		fixes = append(fixes, replacing(s.File, fmt.Sprintf("value%d.", i), fmt.Sprintf("'value%d.'", max(i, 2))))
	}
	if proven := For(s).Each(fixes); len(proven) != 38 || proven[fixes[0]] || proven[fixes[1]] {
		t.Errorf("%d fixes are proved, want all but the first two", len(proven))
	}
	// Each is sound alone, and together they repeat a key.
	twins := []*source.Fix{replacing(s.File, "key1:", "twin:"), replacing(s.File, "key2:", "twin:")}
	twins[0].Unsafe, twins[1].Unsafe = true, true
	if round := For(s).Round(twins); len(round) != 1 || len(round[0]) != 1 || round[0][0] != twins[0] {
		t.Errorf("the round is %v, want the first fix alone", round)
	}
}

func TestALinkedFolderIsNotRewritten(t *testing.T) {
	fsys := fstest.MapFS{"demo/SKILL.md": {}, "demo/references": {Mode: fs.ModeSymlink, Data: []byte("../shared")}, "shared/a.md": {Data: []byte("B.md")}}
	s, err := skill.Open(bundle.Location{FS: fsys, Dir: "demo"})
	if err != nil {
		t.Fatal(err)
	}
	if file, err := s.Folder.Read("references/a.md"); err != nil || For(s).Check(replacing(file, "B", "b")) == nil {
		t.Errorf("the file was not read (%v), or the fix is proved", err)
	}
}
