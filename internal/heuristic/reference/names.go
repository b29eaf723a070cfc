package reference

import (
	"path"
	"slices"
	"strings"
)

const referencesFolder = "references"

var (
	markdownExtensions = []string{"md", "markdown", "mdx", "mdc"}
	plainExtensions    = []string{"txt", "rst", "adoc"}
	scriptExtensions   = []string{"py", "sh", "js", "mjs", "cjs", "ts", "ps1", "rb", "bash"}
	pageExtensions     = []string{"html", "htm", "php", "aspx"}
	workflowExtensions = []string{"yaml", "yml"}

	// Folders that skills bundle by convention. Projects rarely have the first kind, and often the others.
	referenceFolders = []string{referencesFolder, "reference"}
	scriptFolders    = []string{"scripts"}
	resourceFolders  = []string{"assets", "templates", "examples", "resources"}

	// A path in one of these is as likely the user's, even when the skill has such a folder too.
	projectFolders = []string{
		"app", "bin", "build", "config", "data", "dist", "doc", "docs", "lib", "logs", "out", "output", "outputs",
		"packages", "public", "reports", "results", "skills", "src", "test", "tests", "tmp",
	}

	// Files that are for people or tools, and that every project has too.
	housekeepingStems = []string{
		"agents", "authors", "changelog", "claude", "code_of_conduct", "contributing", "copying", "gemini",
		"licence", "license", "notice", "readme", "robots", "skill", "todo",
	}
	housekeepingNames = []string{"requirements.txt", "cmakelists.txt"}

	// A document with one of these in its path is copied elsewhere, so its own paths start from there.
	templateMarks = []string{"asset", "boilerplate", "example", "fixture", "sample", "scaffold", "starter", "template"}

	placeholderNames = []string{
		"bar", "baz", "example", "file", "file1", "file2", "file_name", "file-name", "filename", "foo", "image", "link", "name",
		"path", "script", "script_name", "script-name", "skill-name", "skill_name", "something", "topic", "url", "x", "xx", "xyz", "y",
	}
	placeholderPrefixes = []string{"my-", "my_", "some-", "some_", "your-", "your_"}
	placeholderMarks    = []string{"path/to", "path-to-", "path_to_", "link-to-", "url-to-", "...", "…", "xxx", "yyyy", "nnn"}
	topLevelDomains     = []string{"ai", "app", "cn", "co", "com", "dev", "edu", "gov", "io", "jp", "net", "org"}
)

// IsDocument reports whether name is text that a model reads, rather than data for a script.
func IsDocument(name string) bool {
	return isMarkdown(name) || oneOf(plainExtensions, extension(name))
}

func isMarkdown(name string) bool { return oneOf(markdownExtensions, extension(name)) }
func isScript(name string) bool   { return oneOf(scriptExtensions, extension(name)) }

// isNamedAlone reports whether a file of this type is worth a look when no folder is given.
func isNamedAlone(extension string) bool {
	return len(extension) > 1 && (oneOf(markdownExtensions, extension) || oneOf(plainExtensions, extension) || oneOf(scriptExtensions, extension))
}

func isConventional(folder string) bool {
	return oneOf(referenceFolders, folder) || oneOf(scriptFolders, folder) || oneOf(resourceFolders, folder)
}

func isHousekeeping(name string) bool {
	return oneOf(housekeepingStems, stem(name)) || oneOf(housekeepingNames, path.Base(name))
}

func isTemplate(name string) bool { return containsAny(strings.ToLower(name), templateMarks) }

// isPlaceholder reports whether name stands for some file rather than naming one.
func isPlaceholder(name string) bool {
	name = strings.ToLower(name)
	if hasWildcard(name) || slices.Contains(placeholderNames, stem(name)) {
		return true
	}
	for step := range strings.SplitSeq(name, "/") {
		if slices.ContainsFunc(placeholderPrefixes, func(prefix string) bool { return strings.HasPrefix(step, prefix) }) {
			return true
		}
	}
	return false
}

func hasWildcard(name string) bool {
	return strings.ContainsAny(name, "{}<>[]*$%|\"`") || containsAny(strings.ToLower(name), placeholderMarks)
}

// isAddress reports whether name is a web or mail address without its scheme.
func isAddress(name string) bool {
	host, _, _ := strings.Cut(name, "/")
	return strings.HasPrefix(host, "www.") || oneOf(topLevelDomains, extension(host))
}

func stem(name string) string {
	name = path.Base(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// topFolder returns the first step of name, or "" for a bare name.
func topFolder(name string) string {
	return name[:max(strings.IndexByte(name, '/'), 0)]
}

func climbs(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

func oneOf(words []string, word string) bool {
	for _, known := range words {
		if len(known) == len(word) && strings.EqualFold(known, word) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
