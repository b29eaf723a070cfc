// Package plugin holds what the runtimes' plugins, marketplaces and extensions have in common:
// reading a manifest against its keys, and saying which skills it ships.
package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// System is how one runtime installs skills. Its methods accept nil, which is a runtime with no plugins.
type System struct {
	// Manifests are the files that are checked, misplaced spellings included.
	Manifests []*Manifest
	// Markers are the entries by which a folder shows that it may declare plugins.
	Markers []string
	// Declared reads the manifests in a folder that has a marker.
	Declared func(*bundle.Folder) []*Reading
	// Parts returns the paths of the files beside its skills that a plugin gives the runtime. It may be nil.
	Parts func(root *bundle.Folder) []string
}

// Manifest is one kind of file.
type Manifest struct {
	Path string // from the folder that it describes
	// Read finds out what the file ships, and what is wrong with the file itself.
	Read func(*Reader)
	// Inspect looks at the other files that it leads to, which only a check needs. It may be nil.
	Inspect func(*Reader)
}

// Reading is what a runtime makes of one manifest. It is shared, and must not change.
type Reading struct {
	Path     string        // the manifest's, in the file system
	Root     *yamldoc.Node // nil if it is not an object
	Plugins  []*Plugin
	Problems []Problem

	askedIgnored bool // it might differ by what git ignores
}

// Paths returns the path of each manifest, from the folder that it describes.
func (s *System) Paths() []string {
	var paths []string
	for _, manifest := range s.Manifests {
		paths = append(paths, manifest.Path)
	}
	return paths
}

type readingKey struct {
	manifest  *Manifest
	dir, text string
	inspected bool
}

// In reads the manifest in folder, once for a run. It returns nil if there is none.
func (m *Manifest) In(folder *bundle.Folder) *Reading {
	if entry, ok := folder.Find(m.Path); !ok || !entry.Exact {
		return nil
	}
	file, err := folder.Read(m.Path)
	if err != nil {
		return nil
	}
	return m.read(folder, file)
}

func (m *Manifest) read(folder *bundle.Folder, file *source.File) *Reading {
	return bundle.Once(folder.Shared, readingKey{m, folder.Dir, file.Text, false}, func() *Reading {
		r := &Reader{Folder: folder, File: file, Reading: &Reading{Path: path.Join(folder.Dir, m.Path)}}
		m.Read(r)
		return r.Reading
	})
}

// Check returns all that is wrong with a manifest and with the files that it leads to.
func (s *System) Check(folder *bundle.Folder, file *source.File) []Problem {
	if s == nil {
		return nil
	}
	i := slices.IndexFunc(s.Manifests, func(m *Manifest) bool { return m.Path == file.Path })
	if i < 0 {
		return nil
	}
	m := s.Manifests[i]
	return bundle.Once(folder.Shared, readingKey{m, folder.Dir, file.Text, true}, func() []Problem {
		if isSample(folder) {
			return nil
		}
		reading := *m.read(folder, file)
		r := &Reader{Folder: folder, File: file, Reading: &reading, ignored: folder.Ignored}
		if reading.askedIgnored && r.ignored != nil {
			reading = Reading{Path: reading.Path}
			m.Read(r)
		}
		if m.Inspect != nil {
			reading.Problems = slices.Clone(reading.Problems)
			m.Inspect(r)
		}
		return reading.Problems
	})
}

// isSample reports whether a folder is a fixture or a scaffold of its repository, which nobody installs.
func isSample(folder *bundle.Folder) bool {
	inside, ok := strings.CutPrefix(folder.Dir, folder.Repository+"/")
	if !ok {
		return false
	}
	steps := strings.Split(inside, "/")
	if len(steps) > 1 && slices.Contains([]string{"skills", "plugins"}, steps[len(steps)-2]) {
		steps = steps[:len(steps)-1] // a plugin or a skill may have any name
	}
	return slices.ContainsFunc(steps, func(step string) bool {
		return slices.Contains([]string{"fixtures", "fixture", "testdata", "templates", "template", "assets", "examples"}, strings.Trim(step, "_"))
	})
}

type partsKey struct {
	system *System
	root   string
}

// Readers returns the texts of the agents, commands and hooks of the plugin that holds a skill.
func (s *System) Readers(skill *bundle.Folder) []string {
	shipment := s.Ship(skill)
	if shipment.Status == NotShipped || s.Parts == nil {
		return nil
	}
	return bundle.Once(skill.Shared, partsKey{s, shipment.Root}, func() (texts []string) {
		root := Open(skill, shipment.Root)
		for _, name := range s.Parts(root) {
			if file, err := root.Read(name); err == nil {
				texts = append(texts, file.Text)
			}
		}
		return texts
	})
}

// Open returns a folder of the file system that from is in.
func Open(from *bundle.Folder, dir string) *bundle.Folder {
	if dir == from.Dir {
		return from
	}
	location := from.Location
	location.Dir, location.Aliases, location.Ignored = dir, nil, nil
	return bundle.Open(location)
}
