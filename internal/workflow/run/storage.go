package run

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// storage is the runtime's Drive or vault, in memory: what the run has changed, over the files it was given, over the skills.
type storage struct {
	changed map[string]*string // nil for a file that was deleted
	given   map[string]string
	shelf   *Shelf
}

func (s *storage) read(name string) (string, error) {
	if text, changed := s.changed[name]; changed && text == nil {
		return "", fs.ErrNotExist
	} else if changed {
		return *text, nil
	}
	if text, given := s.given[name]; given {
		return text, nil
	}
	return s.shelf.read(name)
}

// change writes a file, or deletes it if text is nil, and returns by how many bytes the storage has grown.
func (s *storage) change(name string, text *string) (growth int) {
	if old, known := s.changed[name]; !known {
		growth = len(name)
	} else if old != nil {
		growth = -len(*old)
	}
	if s.changed[name] = text; text != nil {
		growth += len(*text)
	}
	return growth
}

func (s *storage) changedPaths() []string { return slices.Sorted(maps.Keys(s.changed)) }

// paths returns the files that start with prefix, sorted.
func (s *storage) paths(prefix string) []string {
	names := slices.AppendSeq(slices.AppendSeq(s.shelf.paths(prefix), maps.Keys(s.given)), maps.Keys(s.changed))
	names = slices.DeleteFunc(names, func(name string) bool {
		text, changed := s.changed[name]
		return changed && text == nil || !strings.HasPrefix(name, prefix)
	})
	slices.Sort(names)
	return slices.Compact(names)
}
