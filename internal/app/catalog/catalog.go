// Package catalog answers what a runtime would load from a set of folders, and what each skill costs.
package catalog

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Root is a folder that was searched.
type Root struct {
	Dir string
	// Exact is whether the runtime itself would search from here, and not from a skills folder inside.
	Exact bool
}

// Options say how skills are read. Only Targets is needed.
type Options struct {
	// Targets returns the runtimes that a skill is read for. It is called from several goroutines.
	Targets func(*skill.Skill) []*profile.Profile
	// Roots are the folders that the user named. Several are joined into one listing, in each runtime's override order.
	Roots []Root
	// Home is the user's home folder, which tells personal skills from a project's.
	Home string
	// ListingOf returns the folder whose skills are installed together with this one, or "" to go by the target.
	ListingOf func(bundle.Location) string
	// KeepBody picks the entries that keep View.Body. Without it none does.
	KeepBody func(Entry) bool
	// SkipBodyTokens leaves Entry.BodyTokens 0, which saves most of the time.
	SkipBodyTokens bool
	// Shown turns a path of the file system into the one that entries and reasons give.
	Shown func(path string) string
}

// Entry is one skill as one runtime sees it.
type Entry struct {
	Path    string // of SKILL.md, as Options.Shown gives it
	Dir     string // in the location's file system
	Profile *profile.Profile
	// View.Rejected also says if the skill is overridden, and View.Listing follows Options.Roots.
	View profile.View
	// Offer is what the model is shown of the skill among the others of its listing.
	Offer                     profile.Offer
	ListingTokens, BodyTokens int
	// OverriddenBy is the path of the skill that takes this one's place.
	OverriddenBy string

	root int
}

// Loaded reports whether the runtime has the skill, whether or not the model is told of it.
func (e Entry) Loaded() bool { return e.View.Loaded() }

// Name returns the skill's own name, or else what the runtime calls it.
func (e Entry) Name() string { return e.View.OwnName() }

// Listing is the skills that one runtime finds together, those that it drops included.
type Listing struct {
	Target  *profile.Profile
	Dir     string
	Entries []*Entry
}

// Load reads each location, through its own file system, as each of its targets does. The entries keep the locations' order.
// A skill that cannot be read is a failure, and does not stop the others.
func Load(ctx context.Context, locations []bundle.Location, options Options) (entries []Entry, failures []error) {
	shared := new(bundle.Shared)
	dirOf := func(location bundle.Location) string { return location.Dir }
	for found, err := range ordered.Map(ctx, slices.Values(locations), dirOf, func(location bundle.Location) (found []Entry, err error) {
		location.Shared = shared
		s, err := skill.Open(location)
		if err != nil {
			return nil, err
		}
		for _, target := range options.Targets(s) {
			found = append(found, options.read(s, target))
		}
		return found, nil
	}) {
		if entries = append(entries, found...); err != nil {
			failures = append(failures, err)
		}
	}
	override(entries, options.Home)
	for _, listing := range Listings(entries) {
		listing.offer()
	}
	return entries, failures
}

// Listings groups entries by runtime and listing, in the order of their first entries.
func Listings(entries []Entry) []Listing {
	var listings []Listing
	index := map[[2]string]int{}
	for i := range entries {
		e := &entries[i]
		key := [2]string{e.Profile.Name, e.View.Listing}
		if _, known := index[key]; !known {
			index[key], listings = len(listings), append(listings, Listing{Target: e.Profile, Dir: e.View.Listing})
		}
		listings[index[key]].Entries = append(listings[index[key]].Entries, e)
	}
	return listings
}

// Views returns the entries' views, in their order.
func (l Listing) Views() []profile.View {
	views := make([]profile.View, len(l.Entries))
	for i, e := range l.Entries {
		views[i] = e.View
	}
	return views
}

func (l Listing) offer() {
	for i, offer := range l.Target.Offers(l.Views()) {
		e := l.Entries[i]
		if e.Offer = offer; offer.Shown() && offer.Description != e.View.Summary {
			shortened := e.View
			shortened.Summary = offer.Description
			e.ListingTokens = e.Profile.ListingTokens(shortened, tokens.O200kBase)
		}
	}
}

func (o Options) read(s *skill.Skill, target *profile.Profile) Entry {
	e := Entry{Path: s.Path(), Dir: s.Folder.Dir, Profile: target}
	if o.Shown != nil {
		e.Path = o.Shown(e.Path)
	}
	searched := ""
	if e.root = slices.IndexFunc(o.Roots, func(root Root) bool { return disk.Within(root.Dir, e.Dir) }); e.root >= 0 {
		if root := o.Roots[e.root]; root.Exact || path.Dir(e.Dir) == root.Dir || profile.SkillsFolder(e.Dir) == root.Dir {
			searched = root.Dir
		}
	}
	e.View = target.LoadFrom(s, searched)
	// Roots that were named are joined. Folders that a search came upon, such as copies for different agents, are not.
	if len(o.Roots) > 1 {
		e.View.Listing = o.Roots[0].Dir
	}
	if o.ListingOf != nil {
		e.View.Listing = cmp.Or(o.ListingOf(s.Folder.Location), e.View.Listing)
	}
	if s.LinksOutside() {
		e.View = profile.View{Label: s.Folder.Name(), Listing: e.View.Listing, Rejected: "it was not read, because its SKILL.md is a link that leaves the named folders"}
	} else if s.State == skill.Parsed {
		if e.ListingTokens = target.ListingTokens(e.View, tokens.O200kBase); !o.SkipBodyTokens {
			e.BodyTokens = s.BodyTokens()
		}
	}
	if o.KeepBody == nil || !o.KeepBody(e) {
		e.View.Body = ""
	}
	return e
}
