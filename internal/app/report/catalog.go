package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

type jsonEntry struct {
	Path        string     `json:"path"`
	Target      string     `json:"target"`
	Loaded      bool       `json:"loaded"`
	Reason      string     `json:"reason"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Offered     *jsonOffer `json:"offered"` // null when the model is not told of the skill
	Standing    string     `json:"standing"`
	Command     string     `json:"command"`
	Tokens      jsonTokens `json:"tokens"`
	Workflows   []jsonTool `json:"workflows"`
}

type jsonOffer struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

type jsonTool struct {
	ID             string   `json:"id"`
	Path           string   `json:"path"`
	Description    string   `json:"description"`
	InputVariables []string `json:"inputVariables"` // null when the entry has none
}

// CatalogJSON writes what the runtimes load and offer.
func CatalogJSON(out io.Writer, entries []catalog.Entry) error {
	items := openJSON[jsonEntry](out, `"skills"`)
	for _, e := range entries {
		item := jsonEntry{
			Path: e.Path, Target: e.Profile.Name, Loaded: e.Loaded(), Reason: e.Offer.Reason, Name: e.Name(), Description: e.View.Summary,
			Standing: e.Offer.Standing.String(), Tokens: jsonTokens{e.ListingTokens, e.BodyTokens}, Workflows: []jsonTool{},
		}
		if e.Loaded() {
			item.Command = e.View.Command
		}
		if e.Offer.Shown() {
			item.Offered = &jsonOffer{e.Offer.Name, e.Offer.Description}
		}
		for _, tool := range e.View.Tools {
			item.Workflows = append(item.Workflows, jsonTool{tool.ID, tool.Path, tool.Description, tool.Inputs})
		}
		items.Add(item)
	}
	return items.Close()
}

// CatalogText renders what the runtimes load, and a closing line. apart gives each runtime a closing line of its own.
func CatalogText(entries []catalog.Entry, apart bool, style Style) string {
	var out strings.Builder
	groups := map[string][]catalog.Entry{}
	for _, e := range entries {
		out.WriteString(entryText(e, style) + "\n")
		label := ""
		if apart {
			label = e.Profile.Name + ": "
		}
		groups[label] = append(groups[label], e)
	}
	if len(entries) == 0 {
		groups[""] = nil
	}
	for _, label := range slices.Sorted(maps.Keys(groups)) {
		out.WriteString(label + closingLine(groups[label]))
	}
	return out.String()
}

func closingLine(entries []catalog.Entry) string {
	const namesShown = 12
	var names []string
	var standings [profile.Dropped + 1]int // of those that are loaded
	listing, bodies, headless := 0, 0, 0
	for _, e := range entries {
		if !e.Loaded() {
			continue
		}
		names, bodies = append(names, Visible(source.OneLine(e.View.Label))), bodies+e.BodyTokens
		if standings[e.Offer.Standing]++; e.Offer.Shown() {
			listing += e.ListingTokens
		}
		if e.View.HeaderLost {
			headless++
		}
	}
	line := fmt.Sprintf("%d loaded", len(names))
	if len(names) > 0 {
		line += ": " + strings.Join(names[:min(len(names), namesShown)], ", ")
	}
	if len(names) > namesShown {
		line += fmt.Sprintf(" and %d more", len(names)-namesShown)
	}
	if headless > 0 {
		line += fmt.Sprintf(" (%d without frontmatter)", headless)
	}
	if standings[profile.Whole] < len(names) {
		offered := standings[profile.Whole] + standings[profile.Cut] + standings[profile.NameOnly]
		line += fmt.Sprintf(". The model is offered %d of them: %s", offered, countStandings(standings, "over the budget"))
	}
	if skipped := len(entries) - len(names); skipped > 0 {
		line += fmt.Sprintf(". %d not loaded", skipped)
	}
	return line + fmt.Sprintf(". The listing costs %d tokens on every request; the bodies, %d when they are used.\n", listing, bodies)
}

// countStandings words how many skills have each standing, with its own word for those that are dropped.
func countStandings(counts [profile.Dropped + 1]int, dropped string) string {
	var parts []string
	for standing, count := range counts {
		word := profile.Standing(standing).String()
		if profile.Standing(standing) == profile.Dropped {
			word = dropped
		}
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, word))
		}
	}
	return strings.Join(parts, ", ")
}

var standingColours = [...]color.Attribute{color.FgGreen, color.FgYellow, color.FgYellow, color.FgCyan, color.FgRed}

func entryText(e catalog.Entry, style Style) string {
	status, note := "loaded", [...]string{"", ", but not offered as written", ", but offered by name only", ", but hidden from the model", ", but not offered"}[e.Offer.Standing]
	if e.OverriddenBy != "" {
		status, note = "overridden", ""
	} else if !e.Loaded() {
		status, note = "rejected", ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s on %s%s\n", style.paint(Visible(e.Path), color.Bold), style.paint(status, standingColours[e.Offer.Standing]), e.Profile.Name, note)
	row := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "  %-12s %s\n", label, Visible(source.OneLine(text)))
		}
	}
	row("reason", e.Offer.Reason)
	row("name", e.Name())
	description := e.View.Summary
	if e.Offer.Shown() {
		description = e.Offer.Description
	}
	row("description", cmp.Or(description, "(none)"))
	if !e.Loaded() {
		return out.String()
	}
	row("command", e.View.Command)
	for _, tool := range e.View.Tools {
		row("workflow", tool.ID+" ("+strings.Join(tool.Inputs, ", ")+")")
	}
	return out.String()
}
