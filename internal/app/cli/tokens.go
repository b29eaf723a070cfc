package cli

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

func (s *invocation) tokensCommand() *cli.Command {
	return &cli.Command{
		Name: "tokens", Usage: "count what each skill costs", ArgsUsage: "[paths]",
		Description: "Counts are exact for OpenAI's encodings. Claude and Gemini use other tokenizers.\n" +
			"For one skill the body is also broken down by heading.\n\nExamples:\n" +
			"   skillcheck tokens\n" +
			"   skillcheck tokens skills/trip",
		Flags: searchFlags(
			choiceFlag("encoding", "NAME", "count in encoding", tokens.O200kBase.String(), tokens.Cl100kBase.String()),
			formatFlag("text", "json"),
			limitFlag("max-body-tokens", "show each body against `N` tokens", strconv.Itoa(analysis.DefaultLimits.BodyTokens)),
		),
		Action: s.tokens,
	}
}

func (s *invocation) tokens(c *cli.Context) error {
	encoding, err := tokens.ParseEncoding(c.String("encoding"))
	if err != nil {
		return err
	}
	locations, err := s.find(c)
	if err != nil {
		return err
	}
	var costs []catalog.Cost
	s.startProgress(len(locations))
	for cost, err := range ordered.Map(c.Context, slices.Values(locations), dirOf, func(location bundle.Location) (catalog.Cost, error) {
		opened, err := skill.Open(location)
		if err != nil || !opened.Exists() {
			return catalog.Cost{}, err
		}
		return catalog.Measure(opened, s.choiceFor(location).For(opened)[0], encoding, len(locations) == 1), nil
	}) {
		if s.progress.step(); err != nil {
			s.fail(err)
		}
		if cost.Path == "" {
			continue
		}
		configured := s.config.OptionsFor(cost.Path).MaxBodyTokens
		cost.Path, cost.BodyLimit = s.shown(cost.Path), cmp.Or(c.Int("max-body-tokens"), configured, analysis.DefaultLimits.BodyTokens)
		costs = append(costs, cost)
		for _, reason := range cost.Uncounted {
			s.note(cost.Path + ": " + reason)
			s.raise(exitFindings)
		}
	}
	if c.String("format") == "json" {
		return report.CostsJSON(s.out, costs, encoding)
	}
	s.print(report.CostsTable(costs, encoding, s.style()))
	return nil
}
