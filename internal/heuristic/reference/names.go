package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	handWritten    = []string{"bash", "ps1", "py", "rb", "sh"}
	growingRecords = []string{"db", "jsonl", "log"}
	installedLater = []string{"/.venv/", "/venv/", "/node_modules/"}
	pageExtensions = []string{"html", "htm", "php", "aspx"}

	// Folders that skills bundle by convention. Projects rarely have the first kind, and often the others.
	referenceFolders = []string{bundle.References, "reference"}
	resourceFolders  = []string{"scripts", "assets", "templates", "examples", "resources"}

	commonFolders = []string{"_common", "_shared", "common", "shared"}
	workspaces    = []string{"app", "clawd", "mnt", "workspace"} // where agents with a container or a home of their own keep skills/

	// A path in one of these is as likely the user's, even when the skill has such a folder too.
	projectFolders = []string{
		"app", "bin", "build", "config", "data", "dist", "doc", "docs", "lib", "logs", "memory", "out", "output", "outputs",
		"packages", "public", "reports", "results", "skills", "src", "state", "test", "tests", "tmp",
	}

	// A document with one of these in its path is copied elsewhere, so its own paths start from there.
	templateMarks = []string{"asset", "boilerplate", "example", "fixture", "sample", "scaffold", "skeleton/", "starter", "template"}

	// A document with one of these words in its path is about the skill, and not for the model that uses it.
	maintainerWords = []string{"acceptance", "adr", "archive", "benchmarks", "eval", "evals", "maintainer", "maintainers", "provenance", "source", "traceability"}

	projectWords = []string{"project", "repo ", "repository", "codebase", "workspace", "src/", "git ", "npm ", "docker ", "プロジェクト", "リポジトリ", "项目", "仓库", "프로젝트", "projet", "proyecto", "projekt"}

	placeholderNames = []string{
		"bar", "baz", "example", "file", "file1", "file2", "filename", "foo", "image", "link", "name",
		"path", "script", "something", "topic", "url", "x", "xx", "xyz", "y",
	}
	placeholderPrefixes = []string{"/my-", "/my_", "/some-", "/some_", "/your-", "/your_", "/todo_", "/sibling/", "/sibling-skill/", "/other-skill/", "/another-skill/"}
	placeholderMarks    = []string{"path/to", "path-to-", "path_to_", "link-to-", "url-to-", "...", "…", "xxx", "yyyy", "nnn"}
	languages           = []string{"cn", "de", "en", "es", "fr", "ja", "jp", "ko", "pt", "ru", "vi", "zh"}
	topLevelDomains     = []string{"ai", "app", "cn", "co", "com", "dev", "edu", "gov", "io", "jp", "net", "org"}
)

// IsChecked reports whether a bundled file's own pointers are meant from where it lies.
func IsChecked(name string) bool {
	return isMarkdown(name) && !isTemplate(name) && !isHousekeeping(name)
}

// IsInterpreter reports whether a program runs the script that follows it.
func IsInterpreter(program string) bool {
	return oneOf([]string{"bash", "bun", "node", "python", "python3", "ruby", "sh", "uv run", "uv run python"}, program)
}

func isHousekeeping(name string) bool { return bundle.KindOf(name).Is(bundle.Commonplace) }
func isTemplate(name string) bool     { return source.ContainsAny(strings.ToLower(name), templateMarks...) }
func isDocument(name string) bool     { return bundle.KindOf(name).Is(bundle.Document) }
func isMarkdown(name string) bool     { return bundle.KindOf(name).Is(bundle.Markdown) }
func isScript(name string) bool       { return bundle.KindOf(name).Is(bundle.Script) }

func isConventional(folder string) bool {
	return oneOf(referenceFolders, folder) || oneOf(resourceFolders, folder)
}

// fromConventionalFolder returns the end of name from the first such folder, or "".
func fromConventionalFolder(name string) string {
	for name != "" && !isConventional(topFolder(name)) {
		_, name, _ = strings.Cut(name, "/")
	}
	return name
}

// afterSkillsFolder returns what follows the last folder of skills in name, or all of it.
func afterSkillsFolder(name string) string {
	if i := max(strings.LastIndex(name, "/skills/"), strings.LastIndex(name, "/Skills/")); i >= 0 {
		return name[i+len("/skills/"):]
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, "skills/"), "Skills/")
}

// isForMaintainers passes over a word that is the skill's own subject.
func isForMaintainers(name, skill string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), isNoLetter), func(word string) bool {
		return slices.Contains(maintainerWords, word) && !strings.Contains(skill, strings.TrimSuffix(word, "s"))
	})
}

// isPlaceholder reports whether name stands for some file rather than naming one.
func isPlaceholder(name string) bool {
	written := stem(name)
	base, series := strings.ToLower(written), strings.TrimRight(written, "NX")
	isNumbered := series != written && series == strings.ToLower(series) // legN.md
	return hasWildcard(name) || slices.Contains(placeholderNames, base) || strings.HasSuffix(base, "_name") || strings.HasSuffix(base, "-name") ||
		strings.HasSuffix(written, "-ID") || isNumbered || source.ContainsAny("/"+strings.ToLower(name), placeholderPrefixes...)
}

func hasWildcard(name string) bool {
	return strings.ContainsAny(name, "{}<>[]*$%|\"`") || source.ContainsAny(strings.ToLower(name), placeholderMarks...)
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// topFolder returns the first step of name, or "" for a bare name.
func topFolder(name string) string { return name[:max(strings.IndexByte(name, '/'), 0)] }

func climbs(name string) bool { return name == ".." || strings.HasPrefix(name, "../") }

func oneOf(words []string, word string) bool {
	return slices.ContainsFunc(words, func(known string) bool { return len(known) == len(word) && strings.EqualFold(known, word) })
}
