package report

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/review"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Review is a change as diff reports it. Totals count its new findings.
type Review struct {
	*review.Report
	Totals Totals
}

// ReviewFormats writes a review, by the name that --format takes.
var ReviewFormats = map[string]func(Settings, Review) error{
	"text":     reviewText,
	"markdown": reviewMarkdown,
	"json":     reviewJSON,
	"github":   reviewGitHub,
}

func (r Review) findings() []lint.Finding {
	var all []lint.Finding
	for _, result := range r.Results {
		all = append(all, result.Findings...)
	}
	return all
}

// failing counts the new findings that fail the run, those that are not shown included.
func (r Review) failing() int {
	count := 0
	for level, number := range map[rules.Severity]int{rules.Error: r.Totals.Errors, rules.Warning: r.Totals.Warnings, rules.Info: r.Totals.Infos} {
		if level >= r.Totals.FailOn {
			count += number
		}
	}
	return count
}

// summary says in a sentence or two what the change does. It holds no text of a skill's.
func (r Review) summary() string {
	var changes []string
	for _, kind := range []review.Change{review.Added, review.Removed, review.Renamed, review.Changed} {
		count := len(slices.DeleteFunc(slices.Clone(r.Skills), func(s review.Skill) bool { return s.Change != kind }))
		if count > 0 && changes == nil {
			changes = []string{Plural(count, "skill") + " " + string(kind)}
		} else if count > 0 {
			changes = append(changes, fmt.Sprint(count, " ", kind))
		}
	}
	text := "No skill changed"
	if changes != nil {
		text = strings.Join(changes, ", ")
	}
	if t := r.Totals; t.Reach(rules.Info) {
		text += fmt.Sprintf(". New: %s, %s, %d info", Plural(t.Errors, "error"), Plural(t.Warnings, "warning"), t.Infos)
	} else {
		text += ". No new findings"
	}
	if r.Mended > 0 {
		text += ". " + Plural(r.Mended, "finding") + " mended"
	}
	if r.Accepted > 0 {
		text += fmt.Sprintf(". The baseline hides %d", r.Accepted)
	}
	return text + r.Totals.editionCost() + "."
}

// grouped writes a number with commas.
func grouped(number int) string {
	digits := strconv.Itoa(number)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// movement writes a cost before and after. A side that lacks the skill is left out.
func movement(before, after int, change review.Change) string {
	switch {
	case before == after:
		return grouped(after)
	case change == review.Added:
		return "+" + grouped(after)
	case change == review.Removed:
		return "-" + grouped(before)
	case after > before:
		return fmt.Sprintf("%s → %s (+%s)", grouped(before), grouped(after), grouped(after-before))
	}
	return fmt.Sprintf("%s → %s (-%s)", grouped(before), grouped(after), grouped(before-after))
}

func reviewText(settings Settings, r Review) error {
	var out strings.Builder
	for _, f := range r.findings() {
		out.WriteString(Finding(f, settings.Style) + "\n")
	}
	_, err := io.WriteString(settings.Out, out.String()+r.overview(settings.Style))
	return err
}

// overview is all of the text format but the findings.
func (r Review) overview(style Style) string {
	var out strings.Builder
	if len(r.Skills)+len(r.Listings) > 0 {
		rows := [][4]string{{"CHANGE", "LISTING TOKENS", "BODY TOKENS", "SKILL"}}
		for _, s := range r.Skills {
			name := path.Dir(s.Path)
			if s.From != "" {
				name += " (was " + path.Dir(s.From) + ")"
			}
			rows = append(rows, [4]string{string(s.Change), movement(s.Before.Listing, s.After.Listing, s.Change), movement(s.Before.Body, s.After.Body, s.Change), name})
		}
		for _, l := range r.Listings {
			rows = append(rows, [4]string{"total", movement(l.Before.Tokens, l.After.Tokens, review.Changed), "", fmt.Sprintf("%s listed in %s, paid on every request", Plural(l.After.Skills, "skill"), l.Dir)})
		}
		var widths [3]int
		for _, row := range rows {
			for i := range widths {
				widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
			}
		}
		for _, row := range rows {
			fmt.Fprintf(&out, "%-*s  %*s  %*s  %s\n", widths[0], row[0], widths[1], row[1], widths[2], row[2], Visible(row[3]))
		}
		out.WriteString("\n")
	}
	if len(r.Notes) > 0 {
		out.WriteString(style.paint("Look twice:", color.Bold) + "\n")
		for _, note := range r.Notes {
			fmt.Fprintf(&out, "- %s: %s\n", Visible(note.Path), Visible(note.Text))
		}
		out.WriteString("\n")
	}
	return out.String() + r.summary() + "\n"
}

// reviewGitHub annotates the new findings, logs the rest, and adds the Markdown to the step's summary.
func reviewGitHub(settings Settings, r Review) error {
	var out strings.Builder
	for _, f := range r.findings() {
		out.WriteString(annotation(f) + "\n")
	}
	_, err := io.WriteString(settings.Out, out.String()+r.overview(Style{}))
	if file := settings.Getenv(stepSummary); err == nil && file != "" {
		return appendSummary(file, "\n"+r.markdown())
	}
	return err
}
