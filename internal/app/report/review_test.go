package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"

	"github.com/skillcheck-dev/skillcheck/internal/review"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// reviewOf puts text wherever a repository can put its own, in count rows of each kind.
func reviewOf(text string, count int) Review {
	r := Review{Report: &review.Report{Base: text, Commit: "0123456789"}, Totals: Totals{FailOn: rules.Warning}}
	for range count {
		failing := lint.Finding{Rule: "body-empty", Severity: rules.Error, Path: text, Message: text, Help: text}
		advice := failing
		advice.Severity = rules.Info
		r.Results = append(r.Results, resultOf(failing, advice))
		r.Totals.Count(resultOf(failing, advice))
		r.Skills = append(r.Skills, review.Skill{Path: text + "/SKILL.md", From: text + "/SKILL.md", Change: review.Renamed})
		r.Listings = append(r.Listings, review.Listing{Dir: text})
		r.Notes = append(r.Notes, review.Note{Kind: review.NewHook, Path: text, Text: text})
	}
	return r
}

// asGitHubShows renders Markdown as HTML, and lets tags through.
func asGitHubShows(markdown string) string {
	var page strings.Builder
	tree := parser.New(parser.WithExtensions(extension.NewGFMParser())).ParseStringSource(markdown)
	_ = html.New(html.WithExtensions(extension.NewGFMHTMLRenderer()), html.WithUnsafe()).Render(&page, []byte(markdown), tree) // into memory
	return page.String()
}

func TestReviewKeepsTextAsText(t *testing.T) {
	code, tags := regexp.MustCompile(`(?s)<code>.*?</code>`), regexp.MustCompile(`<[^>]*>`)
	outsideCode := func(text string) string {
		return code.ReplaceAllString(asGitHubShows(reviewOf(text, 1).markdown()), "")
	}
	want := strings.Join(tags.FindAllString(outsideCode("plain"), -1), "")
	pieces := []string{"`", "``", "|", `\`, `"`, " ", "\n", "\r", "a", "*", "_", "~~", "<img src=x>", "</details>", "@all", "#12", ":tada:", "www.example.com", "[a](b)", "$x$", "&lt;", ".", "-"}
	rapid.Check(t, func(t *rapid.T) {
		page := outsideCode(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 12).Draw(t, "pieces"), ""))
		if got := strings.Join(tags.FindAllString(page, -1), ""); got != want || strings.ContainsAny(page, "@#$`") || strings.Contains(page, ":tada:") {
			t.Fatalf("the text has left its code spans:\n%s", page)
		}
	})
}

func TestReviewFitsAComment(t *testing.T) {
	for _, text := range []string{"short", strings.Repeat("🧳`|", 1000), strings.Repeat("* ", 1000)} {
		page := reviewOf(text, 400).markdown()
		if len(page) > 65_536 || !strings.HasPrefix(page, "## ❌ skillcheck: 400 new findings") || !strings.Contains(page, "more skills") || strings.Count(page, "</details>") != 3 {
			t.Errorf("the page has %d bytes, and starts %.200q", len(page), page)
		}
	}
}
