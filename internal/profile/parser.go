package profile

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Parser is how a runtime's YAML differs from that of js-yaml.
type Parser struct {
	Allows yamldoc.Leniency
	// IndentsQuotes is whether a quoted value must go on deeper than its key.
	IndentsQuotes bool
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
	if margin, found := parser.quoteAtMargin(doc, l.Skill.File.Text); found {
		doc = nil
		defer l.reportMarginQuote(margin)
	}
	if !parser.accepts(doc) && (fault == nil || fault.Limit == nil) {
		doc = cmp.Or(parser.repair(l.content.Of(l.Text)), doc)
	}
	if l.HeaderLost = doc == nil; doc != nil && doc.Root.Is(yamldoc.Map) {
		l.Keys = doc.Root
	}
	l.Name, l.Description = l.Keys.Get("name").Display(), l.Keys.Get("description").Display()
}

// Reads reports whether the parser gets anything from header, as it is or repaired.
func (p Parser) Reads(header string) bool { return p.parse(header) != nil || p.repair(header) != nil }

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
	if _, found := p.quoteAtMargin(doc, header); found || !p.accepts(doc) {
		return nil
	}
	return doc
}

// IsYAML reports whether value is valid after a key.
func IsYAML(value string) bool { return Parser{}.parse("key: "+value) != nil }

func (p Parser) accepts(doc *yamldoc.Doc) bool {
	return doc != nil && (p.Accepts == nil || p.Accepts(doc.Root))
}

// quoteAtMargin returns a line on which a quoted value goes on no deeper than its key, if the parser minds.
func (p Parser) quoteAtMargin(doc *yamldoc.Doc, text string) (margin source.Span, found bool) {
	if !p.IndentsQuotes || doc == nil || !doc.Root.Is(yamldoc.Map) || doc.Root.Style == yamldoc.Flow {
		return margin, false
	}
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		if node.Style == yamldoc.Quoted && strings.Contains(node.Of(text), "\n") {
			least := 1
			if first := source.LineAt(text, node.Start); first.Start+source.Indent(first.Of(text)) < node.Start {
				least += source.Indent(first.Of(text))
			}
			for line := range source.Lines(text, node.Span) {
				if written := line.Of(text); !found && line.Start > node.Start && !source.IsBlank(written) && !strings.HasPrefix(written, strings.Repeat(" ", least)) {
					margin, found = line.Span, true
				}
			}
		}
		return !found && node.Style == yamldoc.Plain
	})
	return margin, found
}

func (l *Loader) reportMarginQuote(line source.Span) {
	if l.HeaderLost && l.Skill.Header.Err == nil {
		l.Report(Problem{
			Cause: Syntax, Effect: l.lostHeader(), Span: line, Help: "Indent this line, and the others of the value, by two spaces.",
			Message: "a quoted value goes on here without being indented below its key, so " + Runtime + " will not read the frontmatter",
		})
	}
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
