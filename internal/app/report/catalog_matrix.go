package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// CatalogMatrix renders a row for each skill and a column for each target, and then each target's totals.
// The path comes last, so that the columns line up in any script.
func CatalogMatrix(entries []catalog.Entry, style Style) string {
	var targets, paths []string
	rows := map[string]map[string]profile.Standing{}
	totals := map[string][profile.Dropped + 1]int{}
	for _, e := range entries {
		name := e.Profile.Name
		if !slices.Contains(targets, name) {
			targets = append(targets, name)
		}
		if rows[e.Path] == nil {
			rows[e.Path], paths = map[string]profile.Standing{}, append(paths, e.Path)
		}
		counts := totals[name]
		counts[e.Offer.Standing]++
		rows[e.Path][name], totals[name] = e.Offer.Standing, counts
	}
	cell := func(text, target string) string {
		return fmt.Sprintf("%-*s  ", max(len(target), len(profile.NameOnly.String())), text)
	}
	var out strings.Builder
	for _, target := range targets {
		out.WriteString(style.paint(cell(target, target), color.Bold))
	}
	out.WriteString(style.paint("skill", color.Bold) + "\n")
	for _, path := range paths {
		for _, target := range targets {
			if standing, ok := rows[path][target]; ok {
				out.WriteString(style.paint(cell(standing.String(), target), standingColours[standing]))
			} else {
				out.WriteString(cell("-", target))
			}
		}
		out.WriteString(Visible(path) + "\n")
	}
	out.WriteString("\n")
	for _, target := range targets {
		out.WriteString(target + ": " + countStandings(totals[target], profile.Dropped.String()) + "\n")
	}
	return out.String() + "\nEach skill is judged as if it were installed for that agent. skillcheck list --target NAME gives the reasons.\n"
}
