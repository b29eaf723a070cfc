package profile

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Parser is how a runtime's YAML differs from that of js-yaml.
type Parser struct {
	Allows yamldoc.Leniency
	// Minds returns a fault that this parser refuses in a document that js-yaml reads, or nil.
	Minds func(doc *yamldoc.Doc, text string) *yamldoc.Error
	// Accepts is whether the keys have the types that the runtime needs. If not, it tries again as for a fault.
	Accepts func(keys *yamldoc.Node) bool
	// Repairs rewrite frontmatter that fails. Each gets it as it was written, with LF line ends.
	Repairs []func(header string) string
}

// Parse reads the frontmatter that was found, and takes the name and description from it.
func (l *Loader) Parse(parser Parser) {
	if !l.found {
		return
	}
	doc, fault := l.Skill.YAML(l.content, false)
	if parser.Allows != 0 && (fault != nil && fault.Limit == nil || fault == nil && doc.Root != nil && doc.Root.Merges) {
		doc, _ = yamldoc.ParseLeniently(l.Skill.File.Text, l.content, parser.Allows)
	}
	own := parser.minds(doc, l.Skill.File.Text)
	if own != nil {
		doc = nil
	}
	if !parser.accepts(doc) && (fault == nil || fault.Limit == nil) {
		doc = cmp.Or(parser.repair(l.content.Of(l.Text)), doc)
	}
	if l.HeaderLost = doc == nil; doc != nil && doc.Root.Is(yamldoc.Map) {
		l.Keys = doc.Root
	}
	if own != nil && l.HeaderLost && l.Skill.Header.Err == nil {
		l.Report(Problem{Cause: Syntax, Effect: l.lostHeader(), Span: own.Span, Help: own.Advice, Message: own.Problem + ", so " + Runtime + " will not read the frontmatter"})
	}
	l.Name, l.Description = l.Keys.Get("name").Display(), l.Keys.Get("description").Display()
}

// Read returns what the parser gets from header, as it is or repaired, or nil. Its spans do not fit the file.
func (p Parser) Read(header string) *yamldoc.Doc {
	if doc := p.parse(header); doc != nil {
		return doc
	}
	return p.repair(header)
}

func (p Parser) repair(header string) *yamldoc.Doc {
	for _, repair := range p.Repairs {
		if doc := p.parse(repair(strings.ReplaceAll(header, "\r\n", "\n"))); doc != nil {
			return doc
		}
	}
	return nil
}

func (p Parser) parse(header string) *yamldoc.Doc {
	doc, _ := yamldoc.ParseLeniently(header, source.Span{End: len(header)}, p.Allows)
	if p.minds(doc, header) != nil || !p.accepts(doc) {
		return nil
	}
	return doc
}

// IsYAML reports whether value is valid after a key.
func IsYAML(value string) bool { return Parser{}.parse("key: "+value) != nil }

func (p Parser) accepts(doc *yamldoc.Doc) bool {
	return doc != nil && (p.Accepts == nil || p.Accepts(doc.Root))
}

func (p Parser) minds(doc *yamldoc.Doc, text string) *yamldoc.Error {
	if p.Minds == nil || doc == nil || !doc.Root.Is(yamldoc.Map) {
		return nil
	}
	return p.Minds(doc, text)
}

// ShallowQuote is a Parser's Minds for a quoted value that goes on no deeper than its key.
func ShallowQuote(doc *yamldoc.Doc, text string) (fault *yamldoc.Error) {
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		if node.Style == yamldoc.Quoted && strings.Contains(node.Of(text), "\n") {
			indent := " "
			if first := source.LineAt(text, node.Start); first.Start+source.Indent(first.Of(text)) < node.Start {
				indent += strings.Repeat(" ", source.Indent(first.Of(text)))
			}
			for line := range source.Lines(text, node.Span) {
				if written := line.Of(text); fault == nil && line.Start > node.Start && !source.IsBlank(written) && !strings.HasPrefix(written, indent) {
					fault = &yamldoc.Error{Span: line.Span, Problem: "a quoted value goes on here without being indented below its key", Advice: "Indent the value's further lines by two more spaces."}
				}
			}
		}
		return fault == nil && node.Style == yamldoc.Plain
	})
	return fault
}

// BeyondLibYAML is a Parser's Minds for the ports of libyaml, of which yaml.v3 is one.
func BeyondLibYAML(doc *yamldoc.Doc, text string) *yamldoc.Error {
	start := source.LineAt(text, doc.Root.Start).Start
	header := text[start:doc.Root.End]
	for _, c := range []struct{ mark, problem, advice string }{
		{`\ud`, "a character is written as two \\u escapes", "Write the character itself."},
		{`\uD`, "a character is written as two \\u escapes", "Write the character itself."},
		{"\n\t", "this line starts with a tab", "Delete the tab."},
		{"\u2028", "there is an invisible line separator here", "Put a space in its place."},
		{"\u0085", "there is an invisible line separator here", "Put a space in its place."},
	} {
		if at := strings.Index(header, c.mark); at >= 0 && yaml.Unmarshal([]byte(header), new(yaml.Node)) != nil {
			return &yamldoc.Error{Span: source.Span{Start: at + strings.Count(c.mark, "\n"), End: at + len(c.mark)}.Shift(start), Problem: c.problem, Advice: c.advice}
		}
	}
	return nil
}

// EachLine makes a repair that rewrites one line at a time.
func EachLine(rewrite func(line string) string) func(string) string {
	return func(header string) string {
		lines := strings.Split(header, "\n")
		for i, line := range lines {
			lines[i] = rewrite(line)
		}
		return strings.Join(lines, "\n")
	}
}

// IsKey reports whether text is made of ASCII letters and the other characters given, and is not empty.
func IsKey(text, others string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune(others, r) })
}

// Unquoted returns value without one pair of matching quotes around it.
func Unquoted(value string) string {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') && value[len(value)-1] == value[0] {
		return value[1 : len(value)-1]
	}
	return value
}

// AsText returns a key's line with the value as a YAML string.
func AsText(key, value string) string {
	return key + ": " + (&yamldoc.Node{Kind: yamldoc.String, Text: value}).JSON()
}
