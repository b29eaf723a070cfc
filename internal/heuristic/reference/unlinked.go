package reference

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
)

// maxUsers bounds each search for something else that uses a document.
const maxUsers = 300

// unlinked returns the documents under references/ that nothing leads to, and that nothing else is seen to use.
func (a *analysis) unlinked(text string, doc *markdown.Doc) []string {
	isUsed := func(file string) bool {
		return !a.unreached[file] || !isDocument(file) || !bundle.InFolder(file, bundle.References) || isHousekeeping(file) || isForMaintainers(file, a.folder.Name())
	}
	unused := slices.DeleteFunc(slices.Clone(a.files), isUsed)
	if len(unused) == 0 {
		return nil
	}
	for _, name := range a.files {
		if !isScript(name) && !bundle.InFolder(name, "workflows") {
			continue
		}
		if file, err := a.folder.Read(name); err == nil {
			for t := range a.tokens(file.Text, 0) {
				a.followEnding(path.Base(t.Of(file.Text)))
			}
		}
	}
	// A program may be given a document by its name alone, as in `--recipe general`.
	inCode := map[string]bool{}
	for _, span := range doc.CodeSpans {
		for word := range strings.FieldsSeq(strings.Trim(span.Of(text), "`")) {
			inCode[word] = true
		}
	}
	return slices.DeleteFunc(unused, func(file string) bool {
		return isUsed(file) || inCode[stem(file)] && strings.Count(file, "/") > 1 || a.isNamedBeside(file)
	})
}

type besideKey string

// isNamedBeside reports whether an agent, rule or script beside the folder of skills names one of this skill's documents.
func (a *analysis) isNamedBeside(file string) bool {
	root := path.Dir(path.Dir(a.folder.Dir))
	if !isSkillsFolder(path.Dir(a.folder.Dir)) {
		return false
	}
	return strings.Contains(bundle.Once(a.folder.Shared, besideKey(root), func() string {
		location := a.folder.Location
		location.Dir = root
		beside := bundle.Open(location)
		var lines strings.Builder
		for _, dir := range []string{"agents", "commands", "hooks", "rules", "scripts"} {
			names := beside.Files(dir)
			for _, name := range names[:min(len(names), maxUsers)] {
				if !isScript(name) && !isMarkdown(name) {
					continue
				}
				if user, err := beside.Read(name); err == nil {
					for line := range strings.Lines(user.Text) {
						if strings.Contains(line, bundle.References+"/") {
							lines.WriteString(line)
						}
					}
				}
			}
		}
		return lines.String()
	}), "/"+file)
}

// IsSharedCopy reports whether two of a skill's neighbours have a file of the same path and size, so that some tool copies it into each.
func IsSharedCopy(folder *bundle.Folder, file string) bool {
	own, err := fs.Stat(folder.FS, path.Join(folder.Dir, file))
	names := neighbourNames(folder)
	if err != nil || len(names) > maxUsers {
		return false
	}
	copies := 0
	for name := range names {
		if other, err := fs.Stat(folder.FS, path.Join(folder.Dir, "..", name, file)); err == nil && other.Size() == own.Size() {
			copies++
		}
	}
	return copies > 2
}
