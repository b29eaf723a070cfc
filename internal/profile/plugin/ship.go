package plugin

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// declaration is what the manifests in one folder declare, linked to the nearest declaration above.
type declaration struct {
	finders map[string][]finder // by the folder searched
	parents map[string]bool     // the folders that hold a searched one
	roots   map[string]*Plugin
	lost    map[string]Shipment
	outer   *declaration
}

type finder struct {
	plugin *Plugin
	depth  int
}

type declarationKey struct {
	system *System
	dir    string
}

// Ship says how the skill in folder stands, by the best of the paths that reach it.
func (s *System) Ship(folder *bundle.Folder) Shipment {
	if s == nil {
		return Shipment{}
	}
	declared := s.above(folder, folder.Dir)
	entries, _ := folder.List(".") // listed already, to find SKILL.md
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(s.Markers, entry.Name()) }) {
		declared = s.declare(folder, declared)
	}
	best := declared.ship(folder.Dir)
	for _, alias := range folder.Aliases {
		if other := s.above(folder, alias).ship(alias); other.Status > best.Status {
			best = other
		}
	}
	if best.Status == NotReached {
		return declared.asSpare(folder, best)
	}
	return best
}

// asSpare softens the loss of a skill that lies in the wrong place, if the plugin loads another folder of its name.
func (d *declaration) asSpare(folder *bundle.Folder, missed Shipment) Shipment {
	twin := path.Join(missed.Root, SkillsFolder, folder.Name())
	if d.ship(twin).Status != Loads {
		return missed
	}
	if _, err := fs.Stat(folder.FS, path.Join(twin, "SKILL.md")); err != nil {
		return missed
	}
	missed.Status = LeftOut
	missed.Reason += "; it will load " + source.Quote(Below(twin, missed.Root)) + " instead"
	missed.Advice = "If this is a spare copy, remove it. If it is another skill, move it directly inside the plugin's skills folder, under a name of its own."
	return missed
}

// above returns what is declared in the folders above dir, as far as the repository's root.
func (s *System) above(from *bundle.Folder, dir string) *declaration {
	if dir == from.Repository || dir == "." || dir == "/" {
		return nil
	}
	parent := bundle.Parent(dir)
	return bundle.Once(from.Shared, declarationKey{s, parent}, func() *declaration {
		outer := s.above(from, parent)
		for _, marker := range s.Markers {
			if _, err := fs.Lstat(from.FS, path.Join(parent, marker)); err == nil {
				return s.declare(Open(from, parent), outer)
			}
		}
		return outer
	})
}

func (s *System) declare(folder *bundle.Folder, outer *declaration) *declaration {
	d := &declaration{finders: map[string][]finder{}, parents: map[string]bool{}, roots: map[string]*Plugin{}, lost: map[string]Shipment{}, outer: outer}
	for _, reading := range s.Declared(folder) {
		for _, plugin := range reading.Plugins {
			if d.roots[plugin.Root] == nil || plugin.Chooses {
				d.roots[plugin.Root] = plugin
			}
			for _, search := range plugin.Searches {
				// A later plugin matters only if it may load what the earlier one does not.
				if known := d.finders[search.Dir]; !slices.ContainsFunc(known, func(f finder) bool {
					return f.depth >= search.Depth && (f.plugin.Refused == "" || plugin.Refused != "")
				}) {
					d.finders[search.Dir], d.parents[path.Dir(search.Dir)] = append(known, finder{plugin, search.Depth}), true
				}
			}
		}
		isOwn := !slices.ContainsFunc(reading.Plugins, func(p *Plugin) bool { return p.Borrowed })
		for _, problem := range reading.Problems {
			if problem.Refuses {
				continue // the plugin says so itself
			}
			for _, skill := range problem.Lost {
				d.lost[skill] = Shipment{Status: ManifestFault, Root: folder.Dir, Listing: folder.Dir, Manifest: reading.Path, Own: isOwn, Reason: faultIn(reading.Path, problem.Cause), Advice: problem.Help}
			}
		}
	}
	return d
}

func faultIn(manifest, cause string) string { return "in " + path.Base(manifest) + ", " + cause }

func (d *declaration) ship(skill string) (best Shipment) {
	var home *Plugin // the nearest that holds the skill
	var fault Shipment
	hasNeighbours := false
	for ; d != nil; d = d.outer {
		for dir, depth := skill, 0; ; dir, depth = path.Dir(dir), depth+1 {
			for _, f := range d.finders[dir] {
				if found := f.plugin.shipment(Loads, "", ""); depth <= f.depth && (found.Status > best.Status || found.Status == best.Status && best.Direct && f.plugin.Name == best.Name) {
					best, best.Direct = found, depth == 0
				}
			}
			if plugin := d.roots[dir]; plugin != nil && (home == nil || len(dir) > len(home.Root)) {
				home = plugin
			}
			if dir == path.Dir(dir) {
				break
			}
		}
		hasNeighbours = hasNeighbours || d.parents[path.Dir(skill)]
		if lost, ok := d.lost[skill]; ok {
			fault = lost
		}
	}
	switch {
	case best.Status != NotShipped:
		return best
	case home == nil:
		return fault
	case fault.Status != NotShipped:
		fault.Root, fault.Listing, fault.Name = home.Root, home.Root, home.Name
		return fault
	}
	return home.passesOver(skill, hasNeighbours)
}

func (p *Plugin) shipment(status Status, reason, advice string) Shipment {
	if p.Refused != "" {
		status, reason, advice = ManifestFault, faultIn(p.Manifest, p.Refused), "Correct "+path.Base(p.Manifest)+"."
	}
	return Shipment{Status: status, Root: p.Root, Listing: cmp.Or(p.Listing, p.Root), Name: p.Name, Manifest: p.Manifest, Own: !p.Borrowed && (status != LeftOut || !p.SharesFolder), Reason: reason, Advice: advice}
}

// listAdvice offers the one edit that loads every skill in a folder, where the runtime takes a list of folders.
func (p *Plugin) listAdvice(group string) string {
	if !p.TakesFolders {
		return ""
	}
	return " Or add " + source.Quote("./"+group) + ` to "skills" in ` + path.Base(p.Manifest) + ", which loads every skill in that folder."
}

// passesOver explains a skill that lies in the plugin's folder, and that no search of it finds.
// Far from the skills folder, and with no neighbour that ships, it is something else: a fixture, or the project's own.
func (p *Plugin) passesOver(skill string, hasNeighbours bool) Shipment {
	inside := Below(skill, p.Root)
	first, _, isDeep := strings.Cut(inside, "/")
	manifest := path.Base(p.Manifest)
	const move = "Move the skill's folder directly inside the plugin's skills folder."
	switch {
	case path.Join(p.Root, first) == path.Dir(p.Manifest) && inside != ".":
		return p.shipment(NotReached, "it looks for a plugin's skills beside "+first+", and not inside it", move)
	case (isDeep && first != SkillsFolder || p.OnlyMarketplace) && !hasNeighbours, strings.HasPrefix(inside, ".") && inside != ".":
		return Shipment{}
	case p.Chooses:
		return p.shipment(LeftOut, manifest+" does not list it", "If it is meant to ship, add it to the list in "+manifest+".")
	case inside == "." || IsDraft(inside):
		return p.shipment(LeftOut, "it lies where no skill of the plugin that "+manifest+" describes is looked for", "If it is meant to ship, give it a folder directly inside the plugin's skills folder.")
	case isDeep:
		return p.shipment(NotReached, "it does not look that deep inside a plugin's skills folder", move+p.listAdvice(path.Dir(inside)))
	}
	return p.shipment(NotReached, "it lies outside the plugin's skills folder", move)
}
