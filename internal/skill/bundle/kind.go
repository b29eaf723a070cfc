package bundle

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
)

// Kind is what a file is, as far as its path tells: a format, and perhaps a role.
type Kind uint8

// The formats, then the roles. A file of an unknown format has none of the first five.
const (
	Markdown Kind = 1 << iota
	PlainText
	Data
	Script
	Binary
	// Housekeeping is written for people or tools, such as a licence.
	Housekeeping
	// Guide may be written for a model, but has a name that any project uses, such as AGENTS.md.
	Guide

	// Document is prose that a model can read.
	Document = Markdown | PlainText
	// Commonplace has a name that does not tell the skill's file from one in the user's project.
	Commonplace = Housekeeping | Guide
)

// Is reports whether k is any of kinds.
func (k Kind) Is(kinds Kind) bool { return k&kinds != 0 }

// KindOf classifies a path from the skill's folder, in any letter case.
func KindOf(name string) Kind {
	base := strings.ToLower(path.Base(name))
	return format(path.Ext(base)) | role(base, strings.Contains(name, "/"))
}

func format(extension string) Kind {
	switch extension {
	case ".md", ".markdown", ".mdx", ".mdc":
		return Markdown
	case ".txt", ".rst", ".adoc":
		return PlainText
	case ".json", ".yaml", ".yml", ".toml", ".csv", ".xml", ".html":
		return Data
	case ".py", ".sh", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb", ".bash":
		return Script
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".docx", ".xlsx", ".pptx", ".zip", ".gz",
		".ttf", ".otf", ".woff", ".woff2", ".mp3", ".mp4", ".wav":
		return Binary
	}
	return 0
}

func role(base string, nested bool) Kind {
	if base == "requirements.txt" || base == "cmakelists.txt" || base == "robots.txt" {
		return Housekeeping
	}
	switch stem, _, _ := strings.Cut(base, "."); stem {
	case "license", "licence", "notice", "copying", "changelog":
		return Housekeeping
	case "readme", "contributing":
		if nested { // often the index of its folder
			return Guide
		}
		return Housekeeping
	case "agents", "claude", "gemini", "skill", "todo", "authors", "code_of_conduct":
		return Guide
	}
	return 0
}

// IsBlank reports whether a skill is named as one to copy and fill in, as template-skill and SKILL_NAME are.
func IsBlank(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains([]string{"template", "template skill", "skill template", "example skill", "sample skill", "skill name", "your skill name", "plugin template", "template plugin"}, strings.Join(words, " "))
}

// IsPartFolder reports whether an entry is one of the subfolders that make a folder look like a skill, or a link of that name.
func IsPartFolder(entry fs.DirEntry) bool {
	name := entry.Name()
	return (name == References || name == "workflows" || name == "scripts") && (entry.IsDir() || entry.Type()&fs.ModeSymlink != 0)
}

// HasSourceOf reports whether one of a folder's entries gets this name when chezmoi installs it, as private_SKILL.md and run.sh.tmpl do.
func HasSourceOf(entries []fs.DirEntry, name string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		installed := strings.TrimSuffix(entry.Name(), ".tmpl")
		for _, mark := range []string{"private_", "readonly_", "empty_", "executable_"} {
			installed = strings.TrimPrefix(installed, mark)
		}
		return installed == name && entry.Name() != name
	})
}

// InFolder reports whether name lies at any depth in the skill's own subfolder, in any letter case.
func InFolder(name, folder string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && strings.EqualFold(first, folder)
}
