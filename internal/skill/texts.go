package skill

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Documents returns the paths of the bundled texts that a model may read on demand.
func (s *Skill) Documents() []string {
	var names []string
	if s.Exists() {
		for _, name := range s.Folder.Files(".") {
			if name != s.File.Path && isForModel(name) && !isHousekeeping(name) && !s.declares(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Texts returns every file whose text can reach the model: SKILL.md, its documents and its workflows.
func (s *Skill) Texts() []*source.File {
	if s.texts != nil {
		return s.texts
	}
	s.texts = []*source.File{s.File}
	for _, name := range s.Folder.Files(".") {
		isWorkflow := IsYAML(name) && inFolder(name, capability.Workflows) || s.declares(name)
		if name != s.File.Path && (isWorkflow || isForModel(name) && !isHousekeeping(name)) {
			if file, err := s.Folder.Read(name); err == nil {
				s.texts = append(s.texts, file)
			}
		}
	}
	return s.texts
}

// declares reports whether an entry names the file as a workflow.
func (s *Skill) declares(name string) bool {
	if s.declared == nil {
		s.declared = map[string]bool{}
		for _, entry := range s.Capabilities().Entries(capability.Workflows) {
			s.declared[strings.ToLower(capability.CleanPath(entry.Path))] = true
		}
	}
	return len(s.declared) > 0 && s.declared[strings.ToLower(name)]
}

func inFolder(name, folder string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && strings.EqualFold(first, folder)
}

// isForModel takes documents anywhere, and data files where they are kept for reading.
func isForModel(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".yaml", ".yml", ".toml", ".csv", ".xml", ".html":
		return inFolder(name, "references")
	}
	return reference.IsDocument(name)
}

// isHousekeeping reports whether name is written for people or tools, and not for the model.
func isHousekeeping(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	switch stem {
	case "license", "licence", "notice", "copying", "changelog", "requirements":
		return true
	case "readme", "contributing":
		return !strings.Contains(name, "/")
	}
	return false
}
