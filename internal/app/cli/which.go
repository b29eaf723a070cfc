package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/internal/trigger/model"
)

func (s *invocation) whichCommand() *cli.Command {
	return &cli.Command{
		Name: "which", Usage: "show which skills a request is closest to, and why one cannot be picked", ArgsUsage: `"REQUEST" [roots]`,
		Description: "It compares words, offline. Only --model asks a model.\n\nExamples:\n" +
			"   skillcheck which \"Which ferry goes to Gotland?\"\n" +
			"   skillcheck which \"Book a cabin\" --target claude-code ~/.claude/skills .claude/skills",
		Flags:  searchFlags(append(modelFlags(), runtimeConfigFlag())...),
		Action: s.which,
	}
}

func (s *invocation) which(c *cli.Context) error {
	request := strings.TrimSpace(c.Args().First())
	if request == "" {
		return errors.New(`which needs a request in quotes, such as: skillcheck which "Which ferry goes to Gotland?"`)
	}
	client, err := modelClient(c)
	if err == nil {
		err = s.open(c)
	}
	if err != nil {
		return err
	}
	for _, root := range c.Args().Tail() {
		if _, err := fs.Stat(s.fsys, s.resolve(root)); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no folder %s; if it is part of the request, put the whole request in quotes", source.Quote(root))
		}
	}
	entries, err := s.catalog(c, c.Args().Tail(), s.rivalOptions(nil))
	if err != nil || len(entries) == 0 {
		return err
	}
	shared := s.sharedTargets(entries)
	choices := trigger.Which(entries, shared, request)
	if s.print(report.WhichText(choices, s.style())); client == nil {
		return nil
	}
	if entries, err = s.catalog(c, c.Args().Tail(), s.rivalOptions(shared)); err != nil {
		return err
	}
	return s.printPicks(c, client, likelyListings(trigger.Listings(entries), choices), request)
}

// printPicks asks the model about each listing.
func (s *invocation) printPicks(c *cli.Context, client *model.Client, listings []*trigger.Listing, request string) error {
	calls := make([]trigger.Call, len(listings))
	for i, listing := range listings {
		calls[i].Question = listing.Question(request)
	}
	s.announce(client, calls)
	for i, listing := range listings {
		name, err := client.Pick(c.Context, calls[i].Question)
		if err != nil {
			return err
		}
		picked := "no skill"
		if e := listing.Offered(name); e != nil {
			picked = source.Quote(name) + " (" + e.Path + ")"
		}
		s.print(report.Visible(fmt.Sprintf("On %s, of the skills in %s, %s picks %s.", listing.Target.Name, s.shown(listing.Dir), client.Model, picked)) + "\n")
	}
	return nil
}

// likelyListings keeps the listings that hold a skill in choices, or all if none does. Each costs a call.
func likelyListings(listings []*trigger.Listing, choices []trigger.Choice) []*trigger.Listing {
	dirs := map[string]bool{}
	for _, choice := range choices {
		for _, candidate := range slices.Concat(choice.Hindered, choice.Closest) {
			dirs[candidate.Dir] = true
		}
	}
	return slices.DeleteFunc(listings, func(listing *trigger.Listing) bool {
		return len(dirs) > 0 && !slices.ContainsFunc(listing.Entries, func(e *catalog.Entry) bool { return dirs[e.Dir] })
	})
}
