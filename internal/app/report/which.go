package report

import (
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

// WhichText renders what is sure about a request, and then the skills that are closest to it.
func WhichText(choices []trigger.Choice, style Style) string {
	var out strings.Builder
	for _, choice := range choices {
		for _, c := range choice.Hindered {
			fmt.Fprintf(&out, "%s: %s matches (%s), but is %s on %s: %s\n", style.paint(Visible(c.Path), color.Bold), Visible(source.Quote(trigger.NameOf(c.Entry))),
				matching(c), style.paint(standing(c.Entry), color.FgYellow), c.Profile.Name, Visible(source.OneLine(c.Offer.Reason)))
		}
	}
	if out.Len() > 0 {
		out.WriteString("\n")
	}
	for _, choice := range choices {
		on := ""
		if choice.Target != "" {
			on = " on " + choice.Target
		}
		if len(choice.Closest) == 0 {
			fmt.Fprintf(&out, "No skill that the model is shown%s shares a word with the request.\n", on)
		} else {
			fmt.Fprintf(&out, "Closest by wording%s:\n", on)
		}
		for i, c := range choice.Closest {
			fmt.Fprintf(&out, "  %d. %s (%s): %s\n", i+1, style.paint(Visible(source.OneLine(c.Offer.Name)), color.Bold), Visible(c.Path), matching(c))
		}
		out.WriteString("\n")
	}
	return out.String() + "The ranking compares words. It is no model, and a model may choose differently.\n"
}

func matching(c trigger.Candidate) string {
	const shown = 8
	text := strings.Join(c.Words[:min(len(c.Words), shown)], ", ")
	if len(c.Words) > shown {
		text += fmt.Sprintf(" and %d more", len(c.Words)-shown)
	}
	return Visible(text)
}

// standing completes "the skill is …" for one that is not offered whole.
func standing(e *catalog.Entry) string {
	switch {
	case e.OverriddenBy != "":
		return "overridden"
	case !e.Loaded():
		return "rejected"
	case e.Offer.Standing == profile.NameOnly:
		return "listed by name only"
	}
	return e.Offer.Standing.String()
}
