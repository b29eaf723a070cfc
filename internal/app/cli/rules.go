package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func (s *invocation) rulesCommand() *cli.Command {
	return &cli.Command{
		Name: "rules", Usage: "list the rules, or explain some", ArgsUsage: "[ID...]",
		Description: "Examples:\n   skillcheck rules\n   skillcheck rules input-variables-drift",
		Flags:       []cli.Flag{formatFlag("text", "json")},
		Action:      s.rules,
	}
}

func (s *invocation) rules(c *cli.Context) error {
	var chosen []rules.Rule
	var pages []string
	for _, id := range c.Args().Slice() {
		rule, ok := rules.Lookup(id)
		if !ok {
			return fmt.Errorf("unknown rule %q%s; skillcheck rules lists them", id, suggest.Hint(id, rules.IDs()))
		}
		chosen, pages = append(chosen, rule), append(pages, report.RulePage(rule))
	}
	switch {
	case c.String("format") == "json" && len(chosen) == 0:
		return report.RulesJSON(s.out, rules.All())
	case c.String("format") == "json":
		return report.RulesJSON(s.out, chosen)
	case len(chosen) == 0:
		s.print(report.RuleTable(rules.All(), s.style()))
	default:
		s.print(strings.Join(pages, "\n"))
	}
	return nil
}
