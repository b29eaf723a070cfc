package reference

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const frontmatter = "---\nname: trip\nnote: see references/frontmatter.md\n---\n"

// files maps paths from the skill's folder to their text.
type files map[string]string

type skill struct {
	body       string
	files      files
	name       string // "trip" by default
	repository string
	options    Options
}

func (s skill) location() bundle.Location {
	dir := "work/repo/skills/trip"
	if s.name != "" {
		dir = path.Join(path.Dir(dir), s.name)
	}
	fsys := fstest.MapFS{dir + "/SKILL.md": {Data: []byte(frontmatter + s.body)}}
	for name, text := range s.files {
		fsys[path.Join(dir, name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return bundle.Location{FS: fsys, Dir: dir, Repository: s.repository}
}

func (s skill) analyze() Result { return s.analyzeAt(s.location()) }

func (s skill) analyzeAt(location bundle.Location) Result {
	file := &source.File{Path: "SKILL.md", Text: frontmatter + s.body}
	doc, _ := markdown.Parse(file.Text, len(frontmatter))
	return Analyze(bundle.Open(location), file, len(frontmatter), doc, s.options)
}

// describe gives a line for each finding, leaving out what is as usual.
func describe(result Result) []string {
	var lines []string
	add := func(kind string, m Mention, notes ...string) {
		line := kind + " " + m.Path
		if written := m.Span.Of(m.File.Text); written != m.Path {
			line += " as " + written
		}
		if m.File.Path != "SKILL.md" {
			line += " in " + m.File.Path
		}
		if len(m.Spans) != 1 {
			line += fmt.Sprintf(" x%d", len(m.Spans))
		}
		for note := range slices.Chunk(notes, 2) {
			if note[1] != "" {
				line += ", " + note[0] + " " + note[1]
			}
		}
		lines = append(lines, line)
	}
	for _, m := range result.Missing {
		add(map[bool]string{true: "link", false: "text"}[m.Link], m, "is", m.Bundled, "write", m.Replacement, "maybe", m.Elsewhere)
	}
	for _, o := range result.Outside {
		add("outside", o, "is", o.Bundled, "from", o.From)
	}
	for _, m := range result.Run {
		add("run", m)
	}
	for _, m := range result.Imported {
		add("import", m)
	}
	for _, name := range result.Unlinked {
		lines = append(lines, "unlinked "+name)
	}
	return lines
}

// expect compares the findings, joined by "; ", with want, under both line endings.
func (s skill) expect(t *testing.T, want string) {
	t.Helper()
	for _, s.body = range []string{s.body, strings.ReplaceAll(s.body, "\n", "\r\n")} {
		if got := strings.Join(describe(s.analyze()), "; "); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", s.body, got, want)
			return
		}
	}
}

func sh(commands string) string { return "```sh\n" + commands + "\n```\n" }

func TestMentionsAreGathered(t *testing.T) {
	skill{body: "See references/b.md, references/a.md and `./references/b.md`."}.expect(t, "text references/b.md x2; text references/a.md")
	skill{body: "See references/a.md or [references/a.md](./references/a.md)."}.expect(t, "link references/a.md as ./references/a.md x2")
	skill{body: "See trip/references/a.md and $SKILL_DIR/references/a.md."}.expect(t, "text references/a.md as trip/references/a.md x2")
	skill{
		body:  "[a](references/a.md) [z](z.md)",
		files: files{"references/a.md": "[z](../z.md)"},
	}.expect(t, "link z.md; link ../z.md in references/a.md")
}

func TestFoldersAbove(t *testing.T) {
	const body = "Run `scripts/release.sh`."
	inside, above := files{"../../scripts/release.sh": ""}, files{"../../../scripts/release.sh": ""}
	skill{body: body, files: inside, repository: "work/repo"}.expect(t, "outside scripts/release.sh, from work/repo")
	skill{body: body, files: above, repository: "work/repo"}.expect(t, "text scripts/release.sh")
	skill{body: body, files: above, repository: "."}.expect(t, "outside scripts/release.sh, from work")
	skill{body: body, files: above}.expect(t, "outside scripts/release.sh, from work")
	skill{body: body, files: inside, repository: "work/repo/skills/trip"}.expect(t, "text scripts/release.sh")
	skill{body: body, files: files{"../../scripts/Release.sh": ""}}.expect(t, "text scripts/release.sh, maybe ../../scripts/Release.sh")
}

// listingFS notes the folders that are listed.
type listingFS struct {
	fstest.MapFS
	listed *[]string
}

func (f listingFS) ReadDir(name string) ([]fs.DirEntry, error) {
	*f.listed = append(*f.listed, name)
	return f.MapFS.ReadDir(name)
}

func TestFarFoldersAreNotListedForAPathThatTheyLack(t *testing.T) {
	s, listed := skill{body: "Run `scripts/release.sh`."}, []string{}
	location := s.location()
	location.FS = listingFS{location.FS.(fstest.MapFS), &listed}
	if got := describe(s.analyzeAt(location)); len(got) != 1 || slices.Contains(listed, "work") || slices.Contains(listed, ".") {
		t.Errorf("got %q, and listed %q", got, listed)
	}
}

func TestSkillAtTheRoot(t *testing.T) {
	location := bundle.Location{Dir: ".", FS: fstest.MapFS{"references/a.md": {}, "references/b.md": {}}}
	got := describe(skill{body: "[a](references/a.md) [c](c.md) [d](../d.md)"}.analyzeAt(location))
	if want := []string{"link c.md", "outside ../d.md", "unlinked references/b.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNothingOutsideIsRead(t *testing.T) {
	s := skill{
		body:  "[a](../other/a.md) [b](references/b.md)",
		files: files{"../other/a.md": "[x](gone.md)", "references/c.md": ""},
	}
	location := s.location()
	location.FS.(fstest.MapFS)[location.Dir+"/references/b.md"] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte("../../other/a.md")}
	location.Outside = func(name string) bool { return strings.HasSuffix(name, "/b.md") }
	// Where b.md leads is unknown, so c.md is not called unlinked.
	if got, want := describe(s.analyzeAt(location)), []string(nil); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReached(t *testing.T) {
	got := skill{
		body:  "Read notes/a.md, `.hidden/b.txt`, prompt.tmpl and `bin/go`. Pictures are in `assets/`.",
		files: files{"notes/a.md": "Run ../c.rb", "c.rb": "", ".hidden/b.txt": "", "prompt.tmpl": "", "bin/go": "", "assets/d.png": "", "other.md": "", ".env": ""},
	}.analyze().Reached
	if want := []string{".hidden/b.txt", "assets/d.png", "bin/go", "c.rb", "notes/a.md", "prompt.tmpl"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkAnalyze(b *testing.B) {
	s := skill{
		body: strings.Repeat("## Fares\n\nAsk for the dates first, since fares and/or seats depend on them. See [rail](references/rail.md),\n"+
			"https://example.com/fares and `src/app.ts`.\n\n"+sh("python scripts/fares.py --out fares.json"), 40),
		files: files{"references/rail.md": strings.Repeat("Book early. See [air](air.md).\n", 200), "references/air.md": "", "scripts/fares.py": ""},
	}
	folder := bundle.Open(s.location())
	file := &source.File{Path: "SKILL.md", Text: s.body}
	doc, _ := markdown.Parse(s.body, 0)
	b.SetBytes(int64(len(s.body) + len(s.files["references/rail.md"])))
	b.ReportAllocs()
	for b.Loop() {
		Analyze(folder, file, 0, doc, Options{})
	}
}
