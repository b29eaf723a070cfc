package plugin

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// SkillsFolder is where every runtime looks for a plugin's skills, unless the manifest says otherwise.
const SkillsFolder = "skills"

// Plugin is one thing that a user installs.
type Plugin struct {
	Root          string // in the file system, like all of its paths
	Name, Version string
	Manifest      string // the file that says which skills it has
	// Borrowed is set when that file was written for another runtime, which is the one that checks it.
	Borrowed bool
	// Refused says why none of it loads, or is "".
	Refused  string
	Searches []Search
	// Chooses is set when the manifest names skills one by one, or names their folders in place of the usual one.
	Chooses bool
}

// Search is a folder in which a runtime looks for skills, itself included.
type Search struct {
	Dir   string
	Depth int // how many folders further down
}

// below returns the path of dir from top, if it is top or lies in it.
func below(dir, top string) (string, bool) {
	switch {
	case dir == top:
		return ".", true
	case top == ".":
		return dir, true
	}
	return strings.CutPrefix(dir, top+"/")
}

// Status says whether a plugin loads a skill.
type Status uint8

// The statuses. Where several paths or plugins reach one skill, the later status holds.
const (
	NotShipped    Status = iota // it is no part of any plugin
	NotReached                  // it lies in a plugin, where the runtime does not look
	LeftOut                     // its author seems to have meant it not to ship
	ManifestFault               // it is lost through a problem that Check reports
	Loads
)

// Shipment is how one skill stands with a runtime's plugins.
type Shipment struct {
	Status   Status
	Root     string // the plugin's folder
	Name     string // the plugin's name
	Manifest string // the path of the file that decides
	// Own is set when that file was written for this runtime.
	Own bool
	// Direct is set when the plugin names the skill's folder itself, and not one above it.
	Direct bool
	// Reason follows "because", and Advice says what to do. They are "" for a skill that loads.
	Reason, Advice string
}

// declaration is what the manifests in one folder declare, linked to the nearest declaration above.
type declaration struct {
	found map[string][]*Plugin // by each folder that they search
	roots map[string]*Plugin
	lost  map[string]Shipment
	outer *declaration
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
	best := s.declare(folder, s.above(folder, folder.Dir)).ship(folder.Dir)
	for _, alias := range folder.Aliases {
		if other := s.above(folder, alias).ship(alias); other.Status > best.Status {
			best = other
		}
	}
	return best
}

// above returns what is declared in the folders above dir, as far as the repository's root.
func (s *System) above(from *bundle.Folder, dir string) *declaration {
	if dir == from.Repository || dir == "." || dir == "/" {
		return nil
	}
	parent := path.Dir(dir)
	return bundle.Once(from.Shared, declarationKey{s, parent}, func() *declaration {
		return s.declare(Open(from, parent), s.above(from, parent))
	})
}

func (s *System) declare(folder *bundle.Folder, outer *declaration) *declaration {
	entries, _ := folder.List(".") // a folder that cannot be listed declares nothing
	if !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(s.Markers, entry.Name()) }) {
		return outer
	}
	d := &declaration{found: map[string][]*Plugin{}, roots: map[string]*Plugin{}, lost: map[string]Shipment{}, outer: outer}
	for _, reading := range s.Declared(folder) {
		for _, plugin := range reading.Plugins {
			if d.roots[plugin.Root] == nil || plugin.Chooses {
				d.roots[plugin.Root] = plugin
			}
			for _, search := range plugin.Searches {
				d.found[search.Dir] = append(d.found[search.Dir], plugin)
			}
		}
		for _, problem := range reading.Problems {
			if problem.Refuses {
				continue // the plugin says so itself
			}
			for _, skill := range problem.Lost {
				d.lost[skill] = Shipment{Status: ManifestFault, Root: folder.Dir, Manifest: reading.Path, Own: true, Reason: faultIn(reading.Path, problem.Cause), Advice: problem.Help}
			}
		}
	}
	return d
}

func faultIn(manifest, cause string) string { return "in " + path.Base(manifest) + ", " + cause }

func (d *declaration) ship(skill string) (best Shipment) {
	var home *Plugin // the nearest that holds the skill
	var fault Shipment
	for ; d != nil; d = d.outer {
		for dir, depth := skill, 0; ; dir, depth = path.Dir(dir), depth+1 {
			for _, plugin := range d.found[dir] {
				if slices.ContainsFunc(plugin.Searches, func(s Search) bool { return s.Dir == dir && depth <= s.Depth }) {
					if found := plugin.shipment(Loads, "", ""); found.Status > best.Status {
						best, best.Direct = found, depth == 0
					}
				}
			}
			if plugin := d.roots[dir]; plugin != nil && (home == nil || len(dir) > len(home.Root)) {
				home = plugin
			}
			if dir == path.Dir(dir) {
				break
			}
		}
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
		fault.Root, fault.Name = home.Root, home.Name
		return fault
	}
	return home.passesOver(skill)
}

func (p *Plugin) shipment(status Status, reason, advice string) Shipment {
	if p.Refused != "" {
		status, reason, advice = ManifestFault, faultIn(p.Manifest, p.Refused), "Correct "+path.Base(p.Manifest)+"."
		if p.Borrowed {
			status = NotReached
		}
	}
	return Shipment{Status: status, Root: p.Root, Name: p.Name, Manifest: p.Manifest, Own: !p.Borrowed, Reason: reason, Advice: advice}
}

// passesOver explains a skill that lies in the plugin's folder, and that no search of it finds.
func (p *Plugin) passesOver(skill string) Shipment {
	inside, _ := below(skill, p.Root)
	first, _, isDeep := strings.Cut(inside, "/")
	manifest := path.Base(p.Manifest)
	const move = "Move the skill's folder directly inside the plugin's skills folder."
	switch {
	case path.Join(p.Root, first) == path.Dir(p.Manifest) && inside != ".":
		return p.shipment(NotReached, "it looks for a plugin's skills beside "+first+", and not inside it", move)
	case isDeep && first != SkillsFolder && !slices.ContainsFunc(p.Searches, func(s Search) bool { return path.Dir(s.Dir) == path.Dir(skill) }):
		return Shipment{}
	case p.Chooses:
		return p.shipment(LeftOut, manifest+" does not list it", "If it is meant to ship, add it to the list in "+manifest+".")
	case inside == "." || IsDraft(inside):
		return p.shipment(LeftOut, "it lies where no skill of the plugin that "+manifest+" describes is looked for", "If it is meant to ship, give it a folder directly inside the plugin's skills folder.")
	case isDeep:
		return p.shipment(NotReached, "it does not look that deep inside a plugin's skills folder", move)
	}
	return p.shipment(NotReached, "it lies outside the plugin's skills folder", move)
}
