package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

type jsonCost struct {
	Path   string         `json:"path"`
	Name   string         `json:"name"`
	Tokens jsonCostLayers `json:"tokens"`
}

type jsonCostLayers struct {
	Listing    int `json:"listing"`
	Body       int `json:"body"`
	References int `json:"references"`
}

// CostsJSON writes the costs in their order.
func CostsJSON(out io.Writer, costs []catalog.Cost, encoding tokens.Encoding) error {
	items := openJSON[jsonCost](out, fmt.Sprintf(`"encoding": %q, "skills"`, encoding))
	for _, cost := range costs {
		items.Add(jsonCost{cost.Path, cost.Name, jsonCostLayers{cost.Listing, cost.Body, cost.References}})
	}
	return items.Close()
}

// CostsTable renders the costs with the largest body first, each against its limit.
func CostsTable(costs []catalog.Cost, encoding tokens.Encoding, style Style) string {
	costs = slices.Clone(costs)
	slices.SortStableFunc(costs, func(a, b catalog.Cost) int { return cmp.Or(b.Body-a.Body, b.References-a.References) })
	var out strings.Builder
	var total catalog.Cost
	against := "body against its limit"
	if len(costs) > 0 && !slices.ContainsFunc(costs, func(cost catalog.Cost) bool { return cost.BodyLimit != costs[0].BodyLimit }) {
		against = fmt.Sprintf("body against %d", costs[0].BodyLimit)
	}
	out.WriteString(style.paint(fmt.Sprintf("%8s %9s %11s  %-*s  %s", "listing", "body", "references", barWidth+6, against, "skill"), color.Bold) + "\n")
	for _, cost := range costs {
		fmt.Fprintf(&out, "%8d %9d %11d  %s  %s\n", cost.Listing, cost.Body, cost.References, bar(cost.Body, cost.BodyLimit, style), Visible(cost.Path))
		total.Listing, total.Body, total.References = total.Listing+cost.Listing, total.Body+cost.Body, total.References+cost.References
	}
	fmt.Fprintf(&out, "%8d %9d %11d  total of %s, in %s tokens\n", total.Listing, total.Body, total.References, Plural(len(costs), "skill"), encoding)
	if len(costs) == 1 && len(costs[0].Sections) > 1 {
		out.WriteString("\n" + style.paint(fmt.Sprintf("%8s  %-*s  %s", "tokens", barWidth+6, "share of the body", "section"), color.Bold) + "\n")
		for _, section := range costs[0].Sections {
			fmt.Fprintf(&out, "%8d  %s  %s\n", section.Tokens, bar(section.Tokens, max(total.Body, section.Tokens), style), Visible(cmp.Or(section.Heading, "(before the first heading)")))
		}
	}
	return out.String() + "\nThe listing is paid on every request, the body when the skill is used, and references on demand.\n"
}

const barWidth = 20

func bar(count, limit int, style Style) string {
	filled := min(barWidth, (count*barWidth+limit/2)/limit)
	text := fmt.Sprintf("%s%s %4d%%", strings.Repeat("█", filled), strings.Repeat("·", barWidth-filled), count*100/limit)
	if count > limit {
		return style.paint(text, color.FgRed)
	}
	return text
}
