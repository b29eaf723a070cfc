package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// outline lists what doc holds, kind by kind, with the text that each span covers.
func outline(doc *Doc, text string) []string {
	var lines []string
	for _, fence := range doc.Fences {
		line := fmt.Sprintf("fence %s|%s|%s", fence.Opening.Of(text), fence.Info, fence.Content.Of(text))
		if !fence.Closed {
			line += "|unclosed"
		}
		lines = append(lines, line)
	}
	for _, span := range doc.Indented {
		lines = append(lines, "indented "+strings.TrimSpace(span.Of(text)))
	}
	for _, span := range doc.CodeSpans {
		lines = append(lines, "code "+span.Of(text))
	}
	for _, heading := range doc.Headings {
		lines = append(lines, fmt.Sprintf("h%d %s|%s", heading.Level, heading.Text, heading.Of(text)))
	}
	for _, link := range doc.Links {
		kind := [...]string{Inline: "link", Image: "image", Definition: "definition"}[link.Kind]
		lines = append(lines, fmt.Sprintf("%s %s|%s", kind, link.Destination.Of(text), link.Of(text)))
	}
	for _, span := range doc.Comments {
		lines = append(lines, "comment "+span.Of(text))
	}
	return lines
}

var parseTests = []struct {
	name, text string
	want       []string
}{
	{"empty", "", nil},
	{"plain text", "Compare fares.\n\n---\n", nil},

	{"fence", "```sh title\nls\n```\n", []string{"fence ```sh title|sh title|ls\n"}},
	{"empty fence", "~~~\n~~~\n", []string{"fence ~~~||"}},
	{"fence without a final newline", "```\nls\n```", []string{"fence ```||ls\n"}},
	{"unclosed fence", "```sh\nls\n\n# Next\n", []string{"fence ```sh|sh|ls\n\n# Next\n|unclosed"}},
	{"unclosed fence without a final newline", "```\nls", []string{"fence ```||ls|unclosed"}},
	{"opening alone", "```", []string{"fence ```|||unclosed"}},
	{"shorter fence inside", "````md\n```\n[a](b)\n```\n````\n", []string{"fence ````md|md|```\n[a](b)\n```\n"}},
	{"other fence character inside", "```\n~~~\n", []string{"fence ```||~~~\n|unclosed"}},
	{"closer with an info string", "```\n```sh\n", []string{"fence ```||```sh\n|unclosed"}},
	{"fence in a list", "1. Run\n   ```\n   ls\n   ```\n", []string{"fence ```||   ls\n"}},
	{"fence in a list, by tab", "- Run\n\t```sh\n\tls\n\t```\n", []string{"fence ```sh|sh|\tls\n"}},
	{"fence ended by its quote", "> ```\n> ls\n\n`a`\n", []string{"fence ```||> ls\n|unclosed", "code `a`"}},
	{"fence under a tag", "<details>\n```\nls\n```\n</details>\n", []string{"fence ```||ls\n"}},
	{"fence after an empty item", "-\n  ```\n  ls\n  ```\n", []string{"fence ```||  ls\n"}},
	{"fence after a byte-order mark", source.BOM + "```\nls\n```\n", []string{"fence ```||ls\n"}},

	{"indented", "a\n\n    [a](b)\n\n    c\n\nd\n", []string{"indented [a](b)\n\n    c"}},
	{"indented by tab", "\t```\n", []string{"indented ```"}},
	{"indented line in a paragraph", "a\n    `b`\n", []string{"code `b`"}},

	{"code spans", "`a` and ``b ` c``\n", []string{"code `a`", "code ``b ` c``"}},
	{"code span over two lines", "`a\nb`\n", []string{"code `a\nb`"}},
	{"code span stops at its paragraph", "`a\n\nb`\n", nil},
	{"code span after a stray run", "`` `a`\n", []string{"code `a`"}},
	{"escaped backtick", "\\`a `b`\n", []string{"code `b`"}},
	{"stray backtick in a table", "| ` |\n| `a` |\n", []string{"code `a`"}},

	{"heading", "## Fares ##\n", []string{"h2 Fares|## Fares ##"}},
	{"empty heading", "#", []string{"h1 |#"}},
	{"heading after a byte-order mark", source.BOM + "# Fares", []string{"h1 Fares|# Fares"}},
	{"heading in a quote", "> #\tFares\n", []string{"h1 Fares|> #\tFares"}},
	{"underlined heading", "Rail\nfares\n===\n", []string{"h1 Rail fares|Rail\nfares\n==="}},
	{"rule under a definition", "[a]: b\n---\n", []string{"definition b|[a]: b"}},
	{"heading under a definition", "[a]: b\nFares\n---\n", []string{"h2 Fares|Fares\n---", "definition b|[a]: b"}},
	{"hash without a space", "#fares\n", nil},

	{"link", "See [a](b.md#c).", []string{"link b.md#c|[a](b.md#c)"}},
	{"link with a title", "[a](b 'c')\n", []string{"link b|[a](b 'c')"}},
	{"link in angle brackets", "[a](<b c.md>)\n", []string{"link b c.md|[a](<b c.md>)"}},
	{"link with parentheses", "[a](b(1).md)\n", []string{"link b(1).md|[a](b(1).md)"}},
	{"link in a heading", "# [a](b)\n", []string{"h1 [a](b)|# [a](b)", "link b|[a](b)"}},
	{"link between tags", "<step>\n[a](b)\n</step>\n", []string{"link b|[a](b)"}},
	{"image in a link", "[![a](b)](c)\n", []string{"image b|![a](b)", "link c|[![a](b)](c)"}},
	{"link in a link", "[[a](b)](c)\n", []string{"link b|[a](b)"}},
	{"link in a code span", "`[a](b)`\n", []string{"code `[a](b)`"}},
	{"not links", "[a](b c) \\[a](b) [a]() [a] (b) a](b) [a](b\n", nil},
	{"definitions", "[a]: b \"t\"\n[c]:\n  <d e>\n\n[a]\n", []string{"definition b|[a]: b \"t\"", "definition d e|[c]:\n  <d e>"}},
	{"not definitions", "[^1]: note\n\n[a]: two words\n\ntext\n[a]: b\n", nil},

	{"comment in a line", "a <!-- [b](c) --> d\n", []string{"comment <!-- [b](c) -->"}},
	{"comment over blocks", "<!--\n\n# a\n```\n-->\n`b`\n", []string{"code `b`", "comment <!--\n\n# a\n```\n-->"}},
	{"link after a comment", "<!-- a --> [b](c)\n", []string{"link c|[b](c)", "comment <!-- a -->"}},
	{"comment in code", "`<!-- a -->`\n", []string{"code `<!-- a -->`"}},
	{"unclosed comment in a line", "a <!-- [b](c)\n", []string{"link c|[b](c)"}},
}

func TestParse(t *testing.T) {
	const frontmatter = "---\nname: `a`\n---\n"
	for _, test := range parseTests {
		t.Run(test.name, func(t *testing.T) {
			expectOutline(t, test.text, 0, test.want)
			if !strings.HasPrefix(test.text, source.BOM) {
				expectOutline(t, frontmatter+test.text, len(frontmatter), test.want)
			}
			var wantCRLF []string
			for _, line := range test.want {
				wantCRLF = append(wantCRLF, strings.ReplaceAll(line, "\n", "\r\n"))
			}
			expectOutline(t, strings.ReplaceAll(test.text, "\n", "\r\n"), 0, wantCRLF)
		})
	}
}

func expectOutline(t *testing.T, text string, start int, want []string) {
	t.Helper()
	doc, limit := Parse(text, start)
	if got := outline(doc, text); limit != nil || !slices.Equal(got, want) {
		t.Errorf("Parse(%q, %d) = %q, %v; want %q", text, start, got, limit, want)
	}
}

func TestLookups(t *testing.T) {
	const text = "prose `span` <!-- note -->\n\n    indented\n\n```\nfenced\n```\nafter\n"
	type place struct{ fence, span, code, comment bool }
	doc, _ := Parse(text, 0)
	for word, want := range map[string]place{
		"prose":    {},
		"span":     {span: true, code: true},
		"note":     {comment: true},
		"indented": {code: true},
		"fenced":   {fence: true, code: true},
		"after":    {},
	} {
		at := strings.Index(text, word)
		span := source.Covers(doc.CodeSpans, at)
		if got := (place{doc.FenceAt(at) != nil, span, doc.InCode(at), doc.InComment(at)}); got != want {
			t.Errorf("%s is at %+v, want %+v", word, got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	text := strings.Repeat("## Fares\n\nAsk for the **dates** first, because `fares` depend on them.\nSee [rail](references/rail.md).\n\n"+
		"1. Pick a day.\n2. Compare:\n   - rail\n   - air\n\n```sh\nfares --from Oslo \\\n  --to Bergen\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n", 40)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		_, _ = Parse(text, 0)
	}
}
