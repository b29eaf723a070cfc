package profile

import (
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Prompt is the shape in which a runtime shows skills to the model.
type Prompt struct {
	Heading, Footer string
	// HasParagraph is whether the runtime puts fixed text of its own under the heading.
	HasParagraph bool
	SortsByName  bool
	// Entry renders one skill, without a last line end.
	Entry func(View) string
	// Fit returns what is left of a listing that is over its budget: the first skills, with what remains of their summaries.
	Fit func(*Profile, []View) []View
	// Overflow renders the line that stands for the skills that were left out.
	Overflow func(left []View) string
	// Deliver renders a chosen skill. Without it the model gets the body.
	Deliver func(view View, dir string) string
}

// ListingTokens returns what a skill's entry costs on every request.
func (p *Profile) ListingTokens(view View, encoding tokens.Encoding) int {
	if view.Hidden != "" {
		return 0
	}
	return tokens.Count(p.Prompt.Entry(view), encoding)
}

// Listing renders the skills that the model is told of, in the runtime's order and cut where it cuts them.
func (p *Profile) Listing(views []View) string {
	var lines []string
	var left []View
	offers := p.Offers(views)
	for _, i := range p.listed(views) {
		view := views[i]
		if view.Summary = offers[i].Description; offers[i].Shown() {
			lines = append(lines, p.Prompt.Entry(view))
		} else {
			left = append(left, view)
		}
	}
	if len(left) > 0 && p.Prompt.Overflow != nil {
		lines = append(lines, p.Prompt.Overflow(left))
	}
	return p.Prompt.Heading + strings.Join(append(lines, p.Prompt.Footer), "\n")
}

// Deliver renders what the model gets when it picks a skill whose folder is dir.
func (p *Profile) Deliver(view View, dir string) string {
	if p.Prompt.Deliver == nil {
		return view.Body
	}
	return p.Prompt.Deliver(view, dir)
}

// XMLEntry renders a skill as several agents list it. escape is applied to each text.
func XMLEntry(escape func(string) string) func(View) string {
	return func(v View) string {
		description := ""
		if v.Summary != "" {
			description = "    <description>" + escape(v.Summary) + "</description>\n"
		}
		return "  <skill>\n    <name>" + escape(v.Label) + "</name>\n" + description + "    <location>" + escape(v.Location) + "</location>\n  </skill>"
	}
}

// The lines around a listing of XML entries.
const (
	XMLHeading = "<available_skills>\n"
	XMLFooter  = "</available_skills>\n"
)

// EscapeXML escapes the five characters that XML reserves.
func EscapeXML(text string) string { return xmlEscapes().Replace(text) }

var xmlEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "'", "&apos;")
})

// Unescaped is XMLEntry's escape for a runtime that has none.
func Unescaped(text string) string { return text }

// WithBaseDirectory delivers the body after a line that says where the skill is.
func WithBaseDirectory(v View, dir string) string {
	return "Base directory for this skill: " + dir + "\n\n" + v.Body
}
