package lint

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/rules"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// listed is a skill's entry in one target's listing.
type listed struct {
	target *profile.Profile
	// folder is the listing's. Under Options.Listing "repository" it is "" for a skill in none.
	folder string
	facts  analysis.Facts
}

// enterListing keeps the facts that the listing's rules need, if the target lists the skill.
func (o *outcome) enterListing(pass *analysis.Pass) {
	s, view, target := pass.Skill, pass.View, pass.Target
	if s.State != skill.Parsed || !view.Loaded() {
		return
	}
	entry := listed{target: target, facts: analysis.Facts{Dir: o.dir, Folder: s.Folder.Name(), ID: strings.Clone(view.ID), Selected: !o.contextOnly, IsTemplate: view.IsTemplate}}
	entry.facts.NewlyListed = !runtimes.FirstReleaseListed(s, target, view.ID)
	switch o.settings.listing {
	case ListingPerSkill:
		entry.folder = o.dir
	case ListingPerRepository:
		entry.folder = s.Folder.Repository
	default:
		entry.folder = view.Listing
	}
	if view.Listed() {
		entry.facts.Size = target.EntrySize(view)
		if !o.linksOutside && !view.Manual {
			entry.facts.Description = shown(strings.Clone(pass.Description()))
		}
		if o.settings.limits.ListingTokens > 0 {
			entry.facts.Tokens = target.ListingTokens(view, tokens.O200kBase)
		}
	}
	o.entries = append(o.entries, entry)
}

// listing is the skills that are installed together.
type listing struct {
	folder  string
	members []*outcome
}

// listingsOf groups skills by the folders of their entries, in the order of their first members.
func listingsOf(outcomes []*outcome) []*listing {
	var all []*listing
	byFolder := map[string]*listing{}
	for _, o := range outcomes {
		for _, entry := range o.entries {
			group := byFolder[entry.folder]
			if group == nil {
				group = &listing{folder: entry.folder}
				byFolder[entry.folder], all = group, append(all, group)
			}
			if len(group.members) == 0 || group.members[len(group.members)-1] != o {
				group.members = append(group.members, o)
			}
		}
	}
	return all
}

// listingReport is a diagnostic from a listing's rule. A skill may be in several listings, so it is handed over afterwards.
type listingReport struct {
	analysis.Diagnostic
	member *outcome
	at     analysis.Place
	rule   *rules.Rule
	target *profile.Profile
}

// checkListings runs the rules about listings, on every core.
func (l *Linter) checkListings(ctx context.Context, outcomes []*outcome) {
	all, next := listingsOf(outcomes), 0
	for reports, err := range ordered.Map(ctx, slices.Values(all), func(g *listing) string { return g.folder }, l.checkListing) {
		if ctx.Err() != nil {
			return
		}
		group := all[next]
		if next++; err != nil {
			group.members[0].failures = append(group.members[0].failures, err)
		}
		for _, report := range reports {
			group.deliver(report)
		}
	}
}

// checkListing runs them once for each target that some selected member has.
func (l *Linter) checkListing(group *listing) ([]listingReport, error) {
	var reports []listingReport
	var done []string
	shared := new(bundle.Shared)
	for _, first := range group.members {
		for _, entry := range first.entries {
			if first.contextOnly || entry.folder != group.folder || slices.Contains(done, entry.target.Name) {
				continue
			}
			done = append(done, entry.target.Name)
			pass := analysis.ListingPass{Target: entry.target, Limits: first.settings.limits, Dir: group.scope(), Skills: group.factsOn(entry.target), Shared: shared}
			for i := range l.rules {
				rule := &l.rules[i]
				wants := func(o *outcome) bool { return !o.contextOnly && o.settings.runs(rule, entry.target) }
				if rule.Engine.CheckListing == nil || !slices.ContainsFunc(group.members, wants) {
					continue
				}
				pass.Report = func(member int, at analysis.Place, d analysis.Diagnostic) {
					if o := group.members[member]; pass.Skills[member].Selected && wants(o) {
						reports = append(reports, listingReport{d, o, at, rule, entry.target})
					}
				}
				rule.Engine.CheckListing(&pass)
			}
		}
	}
	return reports, nil
}

// factsOn returns the members as target lists them.
func (g *listing) factsOn(target *profile.Profile) []analysis.Facts {
	all := make([]analysis.Facts, len(g.members))
	for i, member := range g.members {
		own := slices.IndexFunc(member.entries, func(entry listed) bool { return entry.target.Name == target.Name && entry.folder == g.folder })
		if all[i] = member.entries[max(own, 0)].facts; own < 0 {
			// A neighbour with another target, such as one without workflows, still competes for requests.
			all[i].ID, all[i].Size, all[i].Selected = "", 0, false
		}
	}
	return all
}

// scope returns the listing's folder or, where it has none, the nearest that holds all its members.
func (g *listing) scope() string {
	if g.folder != "" {
		return g.folder
	}
	dir := path.Dir(g.members[0].dir)
	for _, member := range g.members {
		for dir != "." && !strings.HasPrefix(member.dir, dir+"/") {
			dir = path.Dir(dir)
		}
	}
	return dir
}

func (g *listing) deliver(r listingReport) {
	o, at := r.member, r.member.description
	if r.at == analysis.AtName {
		at = o.name
	}
	f, wanted := o.grade(r.rule, r.target, at, r.Diagnostic)
	if r.at == analysis.AtListing {
		// Such a finding moves between the members, so the comment of any of them hides it, and one member holds it for all targets.
		f.listing = g.scope()
		for _, member := range g.members {
			wanted = !member.ignores.hide(r.rule, member.description.file, member.description.offset) && wanted
			if i := slices.IndexFunc(member.list, func(other finding) bool {
				return other.listing == f.listing && other.rule == f.rule && other.Subject == f.Subject
			}); i >= 0 && wanted {
				member.list[i].joinLarger(f)
				return
			}
		}
	}
	if !wanted {
		return
	}
	// Each target lists slightly other skills and so may name another rival, but the author has one thing to mend.
	if i := slices.IndexFunc(o.list, func(other finding) bool {
		return other.rule == f.rule && other.listing == "" && f.listing == "" && !slices.Contains(other.targets, r.target)
	}); i >= 0 {
		f.Message, f.Help, f.Subject = o.list[i].Message, o.list[i].Help, o.list[i].Subject
	}
	o.add(f)
}

// joinLarger makes one finding of two about one budget, in the words of the one that is further over it.
func (f *finding) joinLarger(other finding) {
	if other.Size > f.Size {
		f.Diagnostic = other.Diagnostic
	}
	f.join(other)
}
