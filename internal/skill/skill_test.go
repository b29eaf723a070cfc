package skill

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// open reads a skill from the text of its SKILL.md, followed by the names and texts of other files.
func open(t *testing.T, text string, others ...string) *Skill {
	t.Helper()
	files := fstest.MapFS{"demo/SKILL.md": {Data: []byte(text)}}
	for pair := range slices.Chunk(others, 2) {
		files["demo/"+pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	s, err := Open(bundle.Location{FS: files, Dir: "demo"})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestHeaderAndBody(t *testing.T) {
	const all = "the whole text"
	tests := []struct {
		about, text string
		fault       HeaderFault
		name, body  string
	}{
		{"sound", "---\nname: a\n---\n\n One\n---\nTwo \n\n", Sound, "a", "One\n---\nTwo"},
		{"CRLF and a mark", "\ufeff---\r\nname: a\r\n---\r\nOne\r\nTwo\r\n", Sound, "a", "One\nTwo"},
		{"no body", "---\nname: a\n---", Sound, "a", ""},
		{"no keys", "---\n---\nOne", Sound, "", "One"},
		{"indented dashes", "---\nname: |-\n  ---\n---\nOne", Sound, "---", "One"},
		{"invalid", "---\nname: a: b\n---\nOne", Sound, "", "One"},
		{"bullets, and a star in text", "---\nname: |-\n  * a\ntags:\n  * b\n---\nOne", Sound, "* a", "One"},
		{"blank first line", "\n---\nname: a\n---\nOne", LeadingBlank, "a", "One"},
		{"padded", "---\nname: a\n--- \nOne", PaddedMarker, "a", "One"},
		{"dots", "---\nname: a\n...\nOne", OddMarker, "a", "One"},
		{"four dashes", "----\nname: a\n----\nOne", OddMarker, "a", "One"},
		{"under a title", "# Title\n---\nname: a\n---\nOne", Misplaced, "", all},
		{"unclosed", "---\nname: a\nOne", Unclosed, "", all},
		{"closed only by a rule", "---\nname: a\n\nOne two.\n\n---\nThree", Unclosed, "", all},
		{"two rules", "-----\nOne\n-----\nTwo", Absent, "", all},
		{"none", "One", Absent, "", all},
		{"empty", "", Absent, "", ""},
	}
	for _, tt := range tests {
		t.Run(tt.about, func(t *testing.T) {
			s := open(t, tt.text)
			if tt.body == all {
				tt.body = tt.text
			}
			if name := s.Header.Root().Get("name").Str(); s.Header.Fault != tt.fault || name != tt.name || s.BodyText() != tt.body {
				t.Errorf("fault %d, name %q, body %q", s.Header.Fault, name, s.BodyText())
			}
		})
	}
}

func TestStates(t *testing.T) {
	for text, want := range map[string]State{
		"caf\xe9": NotText,
		strings.Repeat("x", bundle.MaxFileSize+1):                                    TooLarge,
		"---\na: " + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "\n---\n": TooLarge,
	} {
		if s := open(t, text); s.State != want || (s.Limit != nil) != (want == TooLarge) {
			t.Errorf("%.20q: state %d, limit %v", text, s.State, s.Limit)
		}
	}
	files := fstest.MapFS{"demo/notes.md": {}}
	if s, err := Open(bundle.Location{FS: files, Dir: "demo"}); err != nil || s.Exists() {
		t.Errorf("a folder without SKILL.md: %v", err)
	}
	if _, err := Open(bundle.Location{FS: files, Dir: "gone"}); err == nil {
		t.Error("a missing folder is no error")
	}
}

func TestEncodings(t *testing.T) {
	for _, tt := range []struct {
		text      string
		encoding  Encoding
		offset    int
		converted string
	}{
		{"é\ufffd\r\n", UTF8, 0, ""},
		{"\xff\xfea\x00\n\x00", UTF16, 0, "a\n"},
		{"\xfe\xff\x00a\x00\n", UTF16, 0, "a\n"},
		{"a\x00b\x00", UTF16, 0, ""},
		{"\xff\xfea\x00b", MixedUTF16, 0, ""},
		{"\xff\xfea\x00\n\x00More.\n", MixedUTF16, 0, ""},
		{"\xff\xfea\x00\n\x00More", MixedUTF16, 0, ""},
		{"\xfe\xff\x00a\x00\nMore.\n\x00b\x00\n", MixedUTF16, 0, ""},
		{"\xff\xfea\x00\n\x00café\n", MixedUTF16, 0, ""},
		{"\xff\xfea\x00B0D0F0", UTF16, 0, "aあいう"},
		{"\xff\xfe\x0a\x4e\x77\x6d\n\x00", UTF16, 0, "上海\n"},
		{"\xff\xfea\x00\r\x00b\x00\r\x00", UTF16, 0, "a\nb\n"},
		{"a\rb\rc\r\n", LoneCR, 0, "a\nb\nc\n"},
		{"a\r\r\nb\rc\rd", UTF8, 0, ""},
		{"\ufffda\xe9", OtherBytes, 4, ""},
		{"a\rb\r", LoneCR, 0, "a\nb\n"},
	} {
		encoding, offset := EncodingOf(tt.text)
		converted, ok := AsUTF8(source.NewFile("", tt.text))
		if encoding != tt.encoding || offset != tt.offset || ok != (tt.converted != "") || ok && converted != tt.converted {
			t.Errorf("%q: encoding %d at %d, converted to %q, %v", tt.text, encoding, offset, converted, ok)
		}
	}
}

func TestField(t *testing.T) {
	for _, tt := range []struct{ value, text, lost string }{
		{"Posts news  # shorten", "Posts news", ""},
		{"Posts to #news daily ", "Posts to #news daily", "#news daily"},
		{"#1 helper", "#1 helper", "#1 helper"},
		{"'Posts to' #news", "Posts to", ""},
		{"[a, 1]", `["a", 1]`, ""},
	} {
		s := open(t, "---\r\nk: "+tt.value+"\r\n---\r\n")
		if field, ok := s.Field("k"); !ok || field.Text != tt.text || field.Lost.Of(s.File.Text) != tt.lost {
			t.Errorf("%q reads as %q and loses %q", tt.value, field.Text, field.Lost.Of(s.File.Text))
		}
	}
}

func TestRepaired(t *testing.T) {
	for keys, want := range map[string]string{
		"k: a: b\n":              "k: \"a: b\"\n",
		"k: |\n * a\nl:\n * b\n": "k: |\n * a\nl:\n - b\n",
		"k: 1\nk: 2\n":           "",
	} {
		repaired, ok := open(t, "---\n"+keys+"---\n* c: d: e").Repaired()
		if ok != (want != "") || ok && repaired.File.Text != "---\n"+want+"---\n* c: d: e" {
			t.Errorf("%q becomes %q, %v", keys, repaired.File.Text, ok)
		}
	}
}

func TestSections(t *testing.T) {
	got := open(t, "---\n---\nLead\n# Title\n## One\na\n### Deep\n```\n## Code\n```\n## Two\r\nb\r\n").Sections()
	want := []Section{{"", "Lead"}, {"Title", "# Title"}, {"One", "## One\na\n### Deep\n```\n## Code\n```"}, {"Two", "## Two\nb"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCapabilities(t *testing.T) {
	const header, list = "---\nworkflows: [{path: old}]\n---\n", "workflows: [{path: new}]\n"
	const block = "```skill-capabilities\n" + list + "```\n"
	for _, tt := range []struct{ body, path, unseen string }{
		{"", "old", ""},
		{block, "new", ""},
		{"````md\n" + block + "````\n", "old", ""},
		{"<!--\n" + block + "-->\n", "old", ""},
		{"```skill-capabilities\n- a\n```\n" + block, "old", ""},
		{"~~~skill-capabilities\n~~~\n" + block, "new", ""},
		{"~~~skill-capabilities\n" + list + "~~~\n", "new", "tildes"},
		{"````skill-capabilities\n" + list + "````\n", "new", "more than three"},
		{"```Skill_Capabilities\n" + list + "```\n", "new", "not exactly"},
		{" ```skill-capabilities\n" + list + " ```\n", "new", "beginning of the line"},
		{"```skill-capabilities\n" + list, "new", "closes it"},
	} {
		c := open(t, header+tt.body).Capabilities()
		unseen := ""
		if c.Block != nil {
			unseen = c.Block.Unseen
		}
		if path := c.Entries(capability.Workflows)[0].Path; path != tt.path || (unseen == "") != (tt.unseen == "") || !strings.Contains(unseen, tt.unseen) {
			t.Errorf("%q: the entry is %s, unseen because %q", tt.body, path, unseen)
		}
	}
}

func TestHasListLines(t *testing.T) {
	for text, want := range map[string]bool{
		"workflows:\n\n# note\n- path: a": true,
		`"scripts" : [{"path": "a"}]`:     true,
		"workflows: [a]\npath: b":         false,
		"workflows:\n  - xpath: a":        false,
		"other:\n  - path: a":             false,
	} {
		if HasListLines(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestBundledFiles(t *testing.T) {
	s := open(t, "", "workflows/a.yml", "nodes: [{type: sleep}]", "workflows/b.md", "```workflow\nnodes: []\n```\n",
		"workflows/tabs.yaml", "nodes:\n\t- type: set\n", "workflows/broken-ci.yaml", "nodes:\n\t- type: x\n",
		"workflows/ci.yaml", "nodes: [{type: http}, {type: x}, {type: y}]", "references/c.json", "{}", "data.json", "{}", "LICENSE.md", "", "guide.md", "")
	if got, want := s.Documents(), []string{"guide.md", "references/c.json", "workflows/b.md"}; !slices.Equal(got, want) {
		t.Errorf("the documents are %q, want %q", got, want)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("\ufeff---\r\nname: a #b\r\nworkflows:\r\n* path: c\r\n---\r\n# One\r\n\r\n```skill-capabilities\r\nd: e\r\n```\r\n# Two")
	f.Add(" \n---\nname: a: b\n\nText.\n\n...\n> ~~~skill-capabilities\n> a\n> ~~~\nOne\n===\n")
	f.Add("---\n---\n\x94")
	f.Add("Title\n---\nname:\n---\n  # One\n# Two\n- ```skill_capabilities")
	f.Fuzz(func(t *testing.T, text string) {
		s := open(t, text)
		text = s.File.Text // spans are in the decoded text
		h := s.Header
		spans := []source.Span{h.Opening.Span, h.Closing.Span, h.Content, s.Body(), source.At(s.BodyStart())}
		if h.Err != nil {
			spans = append(spans, h.Err.Span)
		}
		if root := h.Root(); root != nil {
			for _, pair := range root.Pairs {
				field, _ := s.Field(pair.Key.Text)
				spans = append(spans, pair.Span(), field.Written, field.Lost)
			}
		}
		for _, block := range s.Capabilities().Blocks {
			spans = append(spans, block.Lines(), block.Content)
			edits, _ := block.Respell(text)
			if _, err := source.Apply(text, edits); err != nil {
				t.Fatal(err)
			}
		}
		for _, span := range spans {
			if span.Start < 0 || span.End < span.Start || span.End > len(text) {
				t.Fatalf("the span %v leaves the text", span)
			}
		}
		if s.State != Parsed {
			return
		}
		if repaired, ok := s.Repaired(); ok && repaired.BodyText() != s.BodyText() {
			t.Fatalf("the repair %q changes the body", repaired.File.Text)
		}
		var joined strings.Builder
		for _, section := range s.Sections() {
			joined.WriteString(section.Text)
		}
		if bare := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", source.BOM, ""); bare.Replace(joined.String()) != bare.Replace(s.BodyText()) {
			t.Fatalf("the sections %q are not the body", s.Sections())
		}
	})
}
