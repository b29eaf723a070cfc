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
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

type jsonEntry struct {
	Path        string     `json:"path"`
	Target      string     `json:"target"`
	Loaded      bool       `json:"loaded"`
	Reason      string     `json:"reason"`
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Tokens      jsonTokens `json:"tokens"`
	Workflows   []jsonTool `json:"workflows"`
}

type jsonTool struct {
	ID             string   `json:"id"`
	Path           string   `json:"path"`
	Description    string   `json:"description"`
	InputVariables []string `json:"inputVariables"` // null when the entry has none
}

// Reason says why an entry is not loaded, or is "".
func Reason(e catalog.Entry) string {
	return e.View.Rejected
}

// CatalogJSON writes what the runtimes load.
func CatalogJSON(out io.Writer, entries []catalog.Entry) error {
	items := openJSON[jsonEntry](out, `"skills"`)
	for _, e := range entries {
		item := jsonEntry{e.Path, e.Profile.Name, e.Loaded(), scan.Mask(Reason(e)), scan.Mask(e.View.Label), scan.Mask(e.View.Summary), jsonTokens{e.ListingTokens, e.BodyTokens}, []jsonTool{}}
		for _, tool := range e.View.Tools {
			item.Workflows = append(item.Workflows, jsonTool{scan.Mask(tool.ID), scan.Mask(tool.Path), scan.Mask(tool.Description), masked(tool.Inputs)})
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
	listing, bodies, headless := 0, 0, 0
	for _, e := range entries {
		if e.Loaded() {
			names, listing, bodies = append(names, Visible(source.OneLine(e.View.Label))), listing+e.ListingTokens, bodies+e.BodyTokens
			if e.View.HeaderLost {
				headless++
			}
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
	if skipped := len(entries) - len(names); skipped > 0 {
		line += fmt.Sprintf(". %d not loaded", skipped)
	}
	return line + fmt.Sprintf(". The listing costs %d tokens on every request; the bodies, %d when they are used.\n", listing, bodies)
}

func entryText(e catalog.Entry, style Style) string {
	status := style.paint("loaded", color.FgGreen)
	if e.OverriddenBy != "" {
		status = style.paint("overridden", color.FgYellow)
	} else if !e.Loaded() {
		status = style.paint("rejected", color.FgRed)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s on %s\n", style.paint(Visible(e.Path), color.Bold), status, e.Profile.Name)
	row := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "  %-12s %s\n", label, Visible(source.OneLine(text)))
		}
	}
	row("reason", Reason(e))
	row("name", e.View.Label)
	row("description", cmp.Or(e.View.Summary, "(none)"))
	if !e.Loaded() {
		return out.String()
	}
	if e.View.HeaderLost {
		row("note", "its frontmatter is not read; skillcheck lint says why")
	}
	if e.View.Hidden {
		row("note", "only a person can start it, so it is not in the listing")
	}
	row("command", e.View.Command)
	for _, tool := range e.View.Tools {
		row("workflow", tool.ID+" ("+strings.Join(tool.Inputs, ", ")+")")
	}
	return out.String()
}
