package split

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// document is a parsed Markdown file. Its path starts at the skill's folder.
type document struct {
	path, text string
	*markdown.Doc
}

func parse(name, text string) document {
	doc, _ := markdown.Parse(text, source.AfterBOM(text)) // past a limit it is empty, and so has no link to mend
	return document{name, text, doc}
}

var (
	htmlLink   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[A-Za-z][^<>]*?\s(?:href|src)=["']([^"'<>]+)["']`) })
	htmlAnchor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[A-Za-z][^<>]*?\s(?:id|name)=["']([^"'<>]+)["']`) })
	markup     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\([^)]*\)|</?[A-Za-z][^<>]*>|\b_+|_+\b`) })
)

// attributes returns the values that pattern finds in the document's HTML.
func (d document) attributes(pattern *regexp.Regexp) []source.Span {
	var values []source.Span
	for _, match := range pattern.FindAllStringSubmatchIndex(d.text, -1) {
		if !d.InCode(match[0]) && !d.InComment(match[0]) {
			values = append(values, source.Span{Start: match[2], End: match[3]})
		}
	}
	return values
}

// destinations returns where the document's links say that they lead, in order.
func (d document) destinations() []source.Span {
	spans := d.attributes(htmlLink())
	for _, link := range d.Links {
		spans = append(spans, link.Destination)
	}
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return spans
}

// destination is a link's target, cut at its query or fragment.
type destination struct {
	written string // the path, or "" within the document
	rest    string // from the ? or # on
	file    string // from the skill's folder
	anchor  string
}

// resolve reads a destination. ok is false for an address, an absolute path, or one that starts with a variable.
func (d document) resolve(written string) (to destination, ok bool) {
	if end := strings.IndexAny(written, "#?"); end >= 0 {
		written, to.rest = written[:end], written[end:]
	}
	if _, anchor, found := strings.Cut(to.rest, "#"); found {
		to.anchor = strings.ToLower(unescape(anchor))
	}
	if to.written, to.file = written, d.path; written != "" {
		to.file = path.Join(path.Dir(d.path), unescape(written))
	}
	first, _, _ := strings.Cut(written, "/")
	return to, written == "" || first != "" && !strings.ContainsAny(first, ":$~{<@")
}

func unescape(text string) string {
	plain, _ := url.PathUnescape(text)
	return strings.ReplaceAll(cmp.Or(plain, text), `\`, "")
}

// shown returns a heading without its tags, its links' destinations and the underscores of emphasis.
func shown(heading string) string {
	parts := strings.Split(heading, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = html.UnescapeString(markup().ReplaceAllString(parts[i], ""))
	}
	return strings.Join(parts, "")
}

// anchor is a name by which a link reaches the place at offset.
type anchor struct {
	name   string
	offset int
}

// anchors names the headings as GitHub does, and adds those of HTML. It takes only the places that keep accepts.
func (d document) anchors(keep func(offset int) bool) []anchor {
	var all []anchor
	repeats := map[string]int{}
	for _, heading := range d.Headings {
		if !keep(heading.Start) {
			continue
		}
		stem := strings.Map(func(r rune) rune {
			switch {
			case r == ' ':
				return '-'
			case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark):
				return unicode.ToLower(r)
			}
			return -1
		}, shown(heading.Text))
		name := stem
		for repeats[name] > 0 {
			name = fmt.Sprintf("%s-%d", stem, repeats[stem])
			repeats[stem]++
		}
		repeats[name]++
		all = append(all, anchor{name, heading.Start})
	}
	for _, value := range d.attributes(htmlAnchor()) {
		if keep(value.Start) {
			all = append(all, anchor{strings.ToLower(value.Of(d.text)), value.Start})
		}
	}
	return all
}

func everywhere(int) bool { return true }

// offsets returns the place of each name.
func offsets(anchors []anchor) map[string]int {
	places := map[string]int{}
	for _, a := range slices.Backward(anchors) {
		places[a.name] = a.offset
	}
	delete(places, "") // a link without an anchor leads to the top, and not to a heading of symbols alone
	return places
}

// names returns the name of each place.
func names(anchors []anchor) map[int]string {
	named := map[int]string{}
	for _, a := range anchors {
		named[a.offset] = a.name
	}
	return named
}
