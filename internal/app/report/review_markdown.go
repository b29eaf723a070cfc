package report

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/review"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Each part of the page has a share of its bytes. Together they fit a comment, which GitHub limits to 65,536 characters.
const (
	failingShare  = 20_000
	skillsShare   = 8_000
	listingsShare = 3_000
	notesShare    = 15_000
	adviceShare   = 10_000
	mostRows      = 30
)

func reviewMarkdown(settings Settings, r Review) error {
	_, err := io.WriteString(settings.Out, r.markdown())
	return err
}

func (r Review) markdown() string {
	var out strings.Builder
	switch failing := r.failing(); {
	case len(r.Failures) > 0:
		out.WriteString("## ❌ skillcheck: some files could not be read\n\n")
	case failing > 0:
		fmt.Fprintf(&out, "## ❌ skillcheck: %s to mend\n\n", Plural(failing, "new finding"))
	case len(r.Notes) > 0:
		fmt.Fprintf(&out, "## ✅ skillcheck: passed, with %s to look at twice\n\n", Plural(len(r.Notes), "thing"))
	default:
		out.WriteString("## ✅ skillcheck: passed\n\n")
	}
	out.WriteString(r.summary() + "\n")
	r.writeTable(&out)

	var failing, advice, notes []string
	all := r.findings()
	slices.SortStableFunc(all, func(a, b lint.Finding) int { return int(b.Severity) - int(a.Severity) })
	for _, f := range all {
		line := fmt.Sprintf("- %s **%s**: %s (%s)", literal(fmt.Sprintf("%s:%d", f.Path, f.Line)), f.Severity, prose(f.Message), f.Rule)
		if f.Severity < r.Totals.FailOn {
			advice = append(advice, line+"\n")
		} else {
			failing = append(failing, line+"<br>"+prose(f.Help)+"\n")
		}
	}
	for _, note := range r.Notes {
		notes = append(notes, "- "+literal(note.Path)+": "+prose(note.Text)+"\n")
	}
	writeFolded(&out, "<details open>", "To mend", failing, failingShare)
	writeFolded(&out, "<details>", "Look twice at "+r.noteKinds(), notes, notesShare)
	writeFolded(&out, "<details>", "Advice that fails nothing", advice, adviceShare)
	base := fmt.Sprintf("%.7s", r.Commit)
	if !strings.HasPrefix(r.Commit, r.Base) {
		base = literal(r.Base) + " at " + base
	}
	fmt.Fprintf(&out, "\n<sub>Against %s. Tokens are counted in %s.</sub>\n", base, tokens.O200kBase)
	return out.String()
}

var noteTitles = map[review.NoteKind]string{
	review.NotCompared: "what was not compared", review.NotOffered: "skills no longer offered", review.NewHook: "new hooks",
	review.WiderTools: "wider allowed-tools", review.NewScript: "new scripts", review.WorkflowCall: "changed workflow calls",
	review.Silencing: "what is checked", review.Wording: "requests lost by wording", review.Growth: "growth",
}

func (r Review) noteKinds() string {
	var titles []string
	for _, note := range r.Notes {
		titles = append(titles, noteTitles[note.Kind])
	}
	return strings.Join(slices.Compact(titles), ", ")
}

func (r Review) writeTable(out *strings.Builder) {
	if len(r.Skills)+len(r.Listings) == 0 {
		return
	}
	skills := r.Skills
	if len(skills) > mostRows { // then those come first that move the most
		weight := func(s review.Skill) int {
			listing, body := s.After.Listing-s.Before.Listing, s.After.Body-s.Before.Body
			return 10*max(listing, -listing) + max(body, -body)
		}
		skills = slices.SortedStableFunc(slices.Values(skills), func(a, b review.Skill) int { return weight(b) - weight(a) })
	}
	var rows, totals []string
	for _, s := range skills {
		change := string(s.Change)
		if s.From != "" {
			change += " from " + literalCell(path.Dir(s.From))
		}
		rows = append(rows, fmt.Sprintf("| %s | %s | %s | %s |\n", literalCell(path.Dir(s.Path)), change,
			movement(s.Before.Listing, s.After.Listing, s.Change), movement(s.Before.Body, s.After.Body, s.Change)))
	}
	for _, l := range r.Listings {
		totals = append(totals, fmt.Sprintf("| **Listing** of %s | %s, paid on every request | **%s** | |\n", literalCell(l.Dir),
			Plural(l.After.Skills, "skill"), movement(l.Before.Tokens, l.After.Tokens, review.Changed)))
	}
	out.WriteString("\n| Skill | Change | Listing tokens | Body tokens |\n|---|---|--:|--:|\n")
	if more := len(rows) - writeSome(out, rows[:min(len(rows), mostRows)], skillsShare); more > 0 {
		fmt.Fprintf(out, "| and %s | | | |\n", Plural(more, "more skill"))
	}
	if more := len(totals) - writeSome(out, totals[:min(len(totals), mostRows/3)], listingsShare); more > 0 {
		fmt.Fprintf(out, "| and %s | | | |\n", Plural(more, "more listing"))
	}
}

// writeSome writes as many of lines as fit in share bytes, and returns how many that is.
func writeSome(out *strings.Builder, lines []string, share int) int {
	for i, line := range lines {
		if share -= len(line); share < 0 {
			return i
		}
		out.WriteString(line)
	}
	return len(lines)
}

func writeFolded(out *strings.Builder, tag, title string, lines []string, share int) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(out, "\n%s<summary>%s (%d)</summary>\n\n", tag, title, len(lines))
	if more := len(lines) - writeSome(out, lines, share); more > 0 {
		fmt.Fprintf(out, "- and %d more, which `skillcheck diff` lists\n", more)
	}
	out.WriteString("\n</details>\n")
}
