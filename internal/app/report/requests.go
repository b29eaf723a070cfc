package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

// jsonRequest is one request of a trigger set. Skill is null if no skill at all should be picked.
type jsonRequest struct {
	Path          string         `json:"path"`
	Line          int            `json:"line"`
	Target        string         `json:"target"`
	Skill         *string        `json:"skill"`
	Request       string         `json:"request"`
	ShouldTrigger bool           `json:"shouldTrigger"`
	Status        trigger.Status `json:"status"`
	Picked        *string        `json:"picked"`
	Rank          *int           `json:"rank"`
	Model         *string        `json:"model"`
	OlderListing  bool           `json:"olderListing"`
}

// jsonRequests returns the results as JSON gives them.
func jsonRequests(o trigger.Outcome) []jsonRequest {
	items := make([]jsonRequest, len(o.Results))
	for i, r := range o.Results {
		items[i] = jsonRequest{
			Path: r.Path, Line: r.Line, Target: r.Listing.Target.Name, Request: r.Text, ShouldTrigger: r.ShouldTrigger, Status: r.Status,
			Picked: nullIfZero(r.Picked), Rank: nullIfZero(r.Rank), Model: nullIfZero(r.Model), OlderListing: r.OlderListing,
		}
		if r.Tested != nil {
			items[i].Skill = new(trigger.NameOf(r.Tested))
		}
	}
	return items
}

func nullIfZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

// requestsText renders the failures, the stale answers once for each file and cause, and a closing line.
func requestsText(o trigger.Outcome, style Style) string {
	if len(o.Results) == 0 {
		return ""
	}
	type cause struct{ path, skill string }
	stale := map[cause]int{}
	for _, r := range o.Results {
		if r.Status == trigger.Stale {
			stale[cause{r.Path, r.Changed}]++
		}
	}
	var out strings.Builder
	heading := func(r trigger.Result, label, text string) {
		fmt.Fprintf(&out, "%s: %s %s\n", style.paint(Visible(fmt.Sprintf("%s:%d", r.Path, r.Line)), color.Bold), label, Visible(text))
	}
	warned := map[*catalog.Entry]bool{}
	for _, r := range o.Results {
		switch key := (cause{r.Path, r.Changed}); {
		case r.Status == trigger.Failed:
			heading(r, style.paint("failed:", color.FgRed), requestProblem(r))
			out.WriteString(requestDetail(r) + "\n")
		case r.Status == trigger.Stale && stale[key] > 0:
			heading(r, style.paint("stale:", color.FgYellow), fmt.Sprintf("%s (%s in this file); ask again with --model %s", requestProblem(r), Plural(stale[key], "request"), r.Model))
			delete(stale, key)
		case r.Status == trigger.Unasked && r.ShouldTrigger && !r.Tested.Offer.Shown() && !warned[r.Tested]:
			heading(r, style.paint("note:", color.FgYellow), fmt.Sprintf("no request can pick %s on %s: %s", source.Quote(trigger.NameOf(r.Tested)), r.Listing.Target.Name, r.Tested.Offer.Reason))
			warned[r.Tested] = true
		}
	}
	return out.String() + requestTotals(o)
}

func requestTotals(o trigger.Outcome) string {
	var counts []string
	for _, status := range []trigger.Status{trigger.Passed, trigger.Failed, trigger.Stale, trigger.Unasked} {
		if count := o.Count(status); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	text := Plural(len(o.Results), "request") + ": " + strings.Join(counts, ", ") + ".\n"
	older, wanted, first := 0, 0, 0
	for _, r := range o.Results {
		if r.OlderListing {
			older++
		}
		if r.Status == trigger.Unasked && r.ShouldTrigger {
			if wanted++; r.Rank == 1 {
				first++
			}
		}
	}
	if older > 0 {
		text += fmt.Sprintf("%d answered for an older listing, before other skills changed; --model NAME --refresh asks again.\n", older)
	}
	if wanted > 0 {
		text += fmt.Sprintf("By wording, which is only advice, the right skill is the closest for %d of the %d unasked that should pick one.\n", first, wanted)
	}
	if o.Count(trigger.Unasked) > 0 {
		text += "Only a model's answer passes or fails a request: ask one with --model NAME.\n"
	}
	return text
}

func expectation(r trigger.Result) string {
	switch {
	case r.Tested == nil:
		return "should pick no skill"
	case r.ShouldTrigger:
		return "should pick " + source.Quote(trigger.NameOf(r.Tested))
	}
	return "should not pick " + source.Quote(trigger.NameOf(r.Tested))
}

func requestProblem(r trigger.Result) string {
	picked := source.Quote(r.Picked)
	switch {
	case r.Status == trigger.Stale:
		return "what the model is shown of " + source.Quote(r.Changed) + " has changed since it answered"
	case r.Picked == "":
		picked = "none"
	case r.Tested != nil && !r.ShouldTrigger:
		picked = "it"
	}
	return fmt.Sprintf("this request %s, but %s picked %s on %s", expectation(r), r.Model, picked, r.Listing.Target.Name)
}

// requestDetail shows the request, and the descriptions that the model chose between.
func requestDetail(r trigger.Result) string {
	text := detailRow("request", r.Text)
	if r.Tested != nil {
		text += offerRows(r.Tested)
	}
	if picked := r.Listing.Offered(r.Picked); picked != nil && picked != r.Tested {
		text += offerRows(picked)
	}
	return text
}

func offerRows(e *catalog.Entry) string {
	text := ""
	if e.Offer.Shown() {
		text = detailRow(trigger.NameOf(e), cmp.Or(e.Offer.Description, "(no description)"))
	}
	if e.Offer.Standing != profile.Whole {
		text += detailRow(trigger.NameOf(e), "("+standing(e)+": "+e.Offer.Reason+")")
	}
	return text
}

func detailRow(label, text string) string {
	return "  " + Visible(source.OneLine(label+": "+text)) + "\n"
}
