package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var bodyRules = []Rule{{
	ID:       "body-empty",
	Summary:  "The skill has no instructions.",
	Severity: Warning,
	Doc:      "The model picks the skill and is told nothing. A body that holds only the skill's title or comments counts as empty.",
	Engine: analysis.Rule{Check: checkBodyPresent, Example: analysis.Example{
		Bad: file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"---\n"), Good: withBody(exampleBody),
	}},
}, {
	ID:       "body-too-long",
	Summary:  "The body is over 500 lines or 5,000 tokens.",
	Severity: Warning,
	Doc: "The whole body enters the context each time the skill is used, while a file under `references/` is read only when it is needed. " +
		"`--max-body-lines` and `--max-body-tokens` set the limits. Tokens are counted in o200k_base.",
	Engine: analysis.Rule{Check: checkBodyLength, Example: analysis.Example{
		Flags: "--max-body-lines 3",
		Bad:   withBody(exampleBody + "\n\n## Fares\n\nOslo to Bergen: 899 kr."),
		Good:  withBody(exampleBody+"\n\nFares are in references/fares.md.") + file("trip/references/fares.md", "Oslo to Bergen: 899 kr.\n"),
	}},
}, {
	ID:       "body-shouting",
	Summary:  "A wall of MUST and NEVER gives no reasons.",
	Severity: Info,
	Doc:      "When everything is urgent nothing is, and a model that knows why a rule exists can apply it to a case that the rule forgot. It takes eight such orders in about a screenful.",
	Engine: analysis.Rule{Check: checkShouting, Example: analysis.Example{
		Bad: withBody("You MUST ask for dates. NEVER guess.\nYou MUST check fares. NEVER round.\nYou MUST name the hotel. NEVER abbreviate.\n" +
			"You MUST quote taxes. NEVER estimate.\nYou MUST confirm. NEVER assume."),
		Good: withBody("Find out the travel dates, because fares depend on them."),
	}},
}, {
	ID:       "fence-unclosed",
	Summary:  "A code fence swallows the rest of the file.",
	Severity: Warning,
	Doc:      "What follows reads as code and not as instructions. The cause is often an example that holds a fence of its own, inside a fence that is no longer than that one.",
	Engine: analysis.Rule{Check: checkFences, Example: analysis.Example{
		Bad: withBody("```sh\nfares --all\n\nThen book the cheapest."), Good: withBody("```sh\nfares --all\n```\n\nThen book the cheapest."),
	}},
}}

func bodyStart(s *skill.Skill) source.Span {
	return source.Span{Start: s.Body().Start, End: max(s.Body().Start, source.LineAt(s.File.Text, s.Body().Start).End)}
}

func checkBodyPresent(p *analysis.Pass) {
	s, body := p.Skill, p.Skill.Body()
	const help = "Write the steps that the model should follow below the frontmatter."
	switch {
	case !s.Header.Found():
	case body.Start == body.End:
		effect := "choosing it will tell the model nothing"
		if p.View.Rejected != "" && p.Target.Load(s.WithText(s.File.Text+"\n"+exampleBody)).Rejected == "" {
			effect = runtime + " will skip it"
		}
		p.Report(analysis.Diagnostic{Span: s.Header.Closing.Span, Message: "the skill has no instructions after its frontmatter, so " + effect, Help: help})
	case !hasInstructions(p):
		p.Report(analysis.Diagnostic{Span: bodyStart(s), Severity: Warning, Message: "the body has no instructions, so choosing the skill will tell the model nothing", Help: help})
	}
}

// hasInstructions reports whether the body holds more than comments, a capabilities block and the skill's own title.
func hasInstructions(p *analysis.Pass) bool {
	s, doc := p.Skill, p.Skill.Markdown()
	silent := slices.Clone(doc.Comments)
	if block := s.Capabilities().Block; block != nil && block.Closed {
		silent = append(silent, block.Lines())
	}
	if len(doc.Headings) == 1 && slices.Contains([]string{slug(p.View.Label), slug(s.Folder.Name())}, slug(doc.Headings[0].Text)) {
		silent = append(silent, doc.Headings[0].Span)
	}
	slices.SortFunc(silent, func(a, b source.Span) int { return a.Start - b.Start })
	at := s.Body().Start
	for _, span := range silent {
		if span.Start > at && !source.IsBlank(s.File.Text[at:span.Start]) {
			return true
		}
		at = max(at, span.End)
	}
	return at < s.Body().End
}

func checkBodyLength(p *analysis.Pass) {
	s := p.Skill
	lines, count := strings.Count(s.Body().Of(s.File.Text), "\n")+1, s.BodyTokens()
	var over []string
	if lines > p.Limits.BodyLines {
		over = append(over, thousands(p.Limits.BodyLines)+" lines")
	}
	if count > p.Limits.BodyTokens {
		over = append(over, thousands(p.Limits.BodyTokens)+" tokens")
	}
	if len(over) == 0 {
		return
	}
	help := "Move detail that is needed only sometimes to files under references/, and link to them."
	if movable := biggestSections(s); movable != "" {
		help += " The biggest sections are " + movable + "."
	}
	p.Report(analysis.Diagnostic{
		Span: bodyStart(s), Subject: "body", Size: count, Help: help,
		Message: fmt.Sprintf("the body has %s and %s, over the limit of %s, and all of it is loaded each time the skill is used", counted(lines, "line"), counted(count, "token"), strings.Join(over, " and ")),
	})
}

// biggestSections goes by bytes, since counting the tokens again would double the rule's cost.
func biggestSections(s *skill.Skill) string {
	sections := slices.DeleteFunc(s.Sections(), func(section skill.Section) bool { return section.Heading == "" })
	if len(sections) < 2 {
		return ""
	}
	slices.SortStableFunc(sections, func(a, b skill.Section) int { return len(b.Text) - len(a.Text) })
	whole := len(s.BodyText())
	var names []string
	for _, section := range sections[:min(len(sections), 3)] {
		if percent := 100 * len(section.Text) / whole; percent >= 4 {
			names = append(names, fmt.Sprintf("%s (%d%% of the text)", quote(section.Heading), percent))
		}
	}
	return strings.Join(names, ", ")
}

// scanned returns the body, and a test of whether an offset in it is in code.
func scanned(s *skill.Skill) (text string, inCode func(int) bool) {
	body := s.Body()
	return body.Of(s.File.Text), func(offset int) bool { return s.Markdown().InCode(body.Start + offset) }
}

func checkShouting(p *analysis.Pass) {
	if shouting, ok := scan.Shouts(scanned(p.Skill)); ok {
		p.Report(analysis.Diagnostic{
			Span: shouting.Shift(p.Skill.Body().Start), Subject: "body",
			Message: fmt.Sprintf("the body shouts %d orders without a reason, so the model cannot tell which matter most or when they apply", shouting.Count),
			Help:    "Say why each rule exists, and keep capitals for the one or two that must never be broken.",
		})
	}
}

func checkFences(p *analysis.Pass) {
	s, fences := p.Skill, p.Skill.Markdown().Fences
	if len(fences) == 0 {
		return
	}
	last := fences[len(fences)-1]
	if last.Closed || last.End < s.Body().End || source.IsBlank(last.Content.Of(s.File.Text)) || p.Target.Host != nil && last.Info == capability.Tag {
		return
	}
	help := "End the code block with a line of the same backticks or tildes that start it."
	if last.Info == "" && len(fences) > 1 {
		help = "If an earlier code block has another inside it, start and end the outer one with four backticks. Otherwise close this one."
	}
	p.Report(analysis.Diagnostic{
		Span: last.Opening, Help: help,
		Message: "the code block that starts here is never closed, so the rest of the file reads as code and not as instructions",
	})
}
