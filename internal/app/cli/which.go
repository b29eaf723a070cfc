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
	entries, err := s.loadRivals(func(options catalog.Options) ([]catalog.Entry, error) { return s.catalog(c, c.Args().Tail(), options) })
	if err != nil || len(entries) == 0 {
		return err
	}
	choices := trigger.Which(entries, request)
	s.print(report.WhichText(choices, s.style()))
	if client == nil {
		return nil
	}
	listings := likelyListings(trigger.Listings(entries), choices)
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
	var likely []*trigger.Listing
	for _, listing := range listings {
		if slices.ContainsFunc(choices, func(choice trigger.Choice) bool {
			return slices.ContainsFunc(slices.Concat(choice.Hindered, choice.Closest), func(c trigger.Candidate) bool { return slices.Contains(listing.Entries, c.Entry) })
		}) {
			likely = append(likely, listing)
		}
	}
	if likely == nil {
		return listings
	}
	return likely
}
