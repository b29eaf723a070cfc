package skill

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// contents are the bundled files whose text can reach the model.
type contents struct {
	names     []string
	documents []string        // those that it reads, rather than runs
	newlyRead map[string]bool // those that the first release passed over
	texts     []*source.File  // read on first use
}

// Documents returns the paths of the bundled texts that a model may read on demand.
func (s *Skill) Documents() []string { return s.bundled().documents }

// Texts returns every file whose text can reach the model: SKILL.md, its documents, its workflows, and all else that the body leads to.
func (s *Skill) Texts() []*source.File {
	c := s.bundled()
	if c.texts == nil {
		c.texts = []*source.File{s.File}
		for _, name := range c.names {
			if file, err := s.Folder.Read(name); err == nil {
				c.texts = append(c.texts, file)
			}
		}
	}
	return c.texts
}

// NewlyRead reports whether the first release did not check file's text, so that its baselines hold nothing about it.
func (s *Skill) NewlyRead(file *source.File) bool {
	return s.File.Decoded() || file.Decoded() || file != s.File && s.bundled().newlyRead[file.Path]
}

func (s *Skill) bundled() *contents {
	if s.contents != nil {
		return s.contents
	}
	c := &contents{newlyRead: map[string]bool{}}
	if s.contents = c; !s.Exists() {
		return c
	}
	declared := s.declaredWorkflows()
	taken := map[string]bool{s.File.Path: true}
	take := func(name string, isRun, isNew bool) {
		if taken[name] {
			return
		}
		taken[name], c.newlyRead[name], c.names = true, isNew, append(c.names, name)
		if !isRun {
			c.documents = append(c.documents, name)
		}
	}
	references, _ := s.Folder.Find(bundle.References)
	for _, name := range s.Folder.Files(".") {
		_, isDeclared := slices.BinarySearch(declared, name)
		switch kind := bundle.KindOf(name); {
		case isDeclared, IsYAML(name) && bundle.InFolder(name, capability.Workflows):
			take(name, true, false)
		case bundle.InFolder(name, bundle.References) && kind.Is(bundle.Document|bundle.Data):
			take(name, false, references.Linked || kind.Is(bundle.Housekeeping) || isRequirements(name))
		case kind.Is(bundle.Document) && !kind.Is(bundle.Housekeeping):
			take(name, false, isRequirements(name))
		}
	}
	for _, name := range declared {
		take(name, true, true)
	}
	if s.State == Parsed {
		for _, name := range s.References(reference.Options{}).Reached {
			// What git ignores and is no document, such as .env, is the user's own and meant to hold credentials.
			if !taken[name] && (bundle.KindOf(name).Is(bundle.Document) || !s.Folder.IsForeign(name)) && s.holdsText(name) {
				take(name, isProgram(name), true)
			}
		}
	}
	return c
}

// isProgram reports whether a file that the body names is there to be run, so that its text costs no tokens.
func isProgram(name string) bool {
	kind := bundle.KindOf(name)
	return kind.Is(bundle.Script) && !bundle.InFolder(name, bundle.References) || bundle.InFolder(name, capability.Scripts) && !kind.Is(bundle.Document)
}

// isRequirements names the files that the first release took for a list of Python packages.
func isRequirements(name string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(name)), "requirements.")
}

// declaredWorkflows returns the files that entries name, as they are spelt on disk, in order.
func (s *Skill) declaredWorkflows() []string {
	var names []string
	for _, entry := range s.Capabilities().Entries(capability.Workflows) {
		if found, ok := s.Folder.Find(capability.CleanPath(entry.Path)); ok && !found.IsDir {
			names = append(names, found.Path)
		}
	}
	slices.Sort(names)
	return names
}

// holdsText goes by the name where that tells, and otherwise as git does: a binary file soon has a NUL byte.
func (s *Skill) holdsText(name string) bool {
	if kind := bundle.KindOf(name); kind.Is(bundle.Document | bundle.Binary) {
		return kind.Is(bundle.Document)
	}
	const sniffed = 8000
	file, err := s.Folder.Read(name)
	if err != nil {
		return bundle.KindOf(name).Is(bundle.Data) // so that one too big to check is named
	}
	return !strings.Contains(file.Text[:min(len(file.Text), sniffed)], "\x00")
}
