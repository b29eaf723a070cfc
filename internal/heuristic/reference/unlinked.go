package reference

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
)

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
	// A program may be given a document by its name alone, as in `--recipe general`, and a tree of samples is not read one by one.
	inCode := map[string]bool{}
	for _, span := range doc.CodeSpans {
		for word := range strings.FieldsSeq(strings.Trim(span.Of(text), "`")) {
			inCode[word] = true
		}
	}
	return slices.DeleteFunc(unused, func(file string) bool {
		return isUsed(file) || inCode[stem(file)] && strings.Count(file, "/") > 1 || isTemplate(path.Dir(path.Dir(file))) || path.Base(file)[0] == '_' ||
			stem(file) == "acceptance-criteria" || a.isTranslation(file) || a.isNamedBeside(file) // the criteria are for a test of the skill
	})
}

// isTranslation reports whether a document has the name of another, and then a language, as guide.zh-TW.md has.
func (a *analysis) isTranslation(file string) bool {
	name := strings.TrimSuffix(file, path.Ext(file))
	for i := max(0, len(name)-len(".zh-Hans")); i+2 < len(name); i++ {
		region := strings.TrimLeft(name[i+3:], "-_")
		isTag := oneOf(languages, name[i+1:i+3]) && (region == "" || region != strings.ToLower(region) || oneOf([]string{"br", "cn", "tw"}, region))
		if strings.IndexByte("._-", name[i]) >= 0 && isTag && a.has(name[:i]+path.Ext(file)) {
			return true
		}
	}
	return false
}

// maxUsers is how many files beside the skills are searched for a document's name.
const maxUsers = 300

type besideKey string

// isNamedBeside reports whether an agent, rule or script beside the folder of skills names one of this skill's documents.
func (a *analysis) isNamedBeside(file string) bool {
	location := a.folder.Location
	location.Dir = path.Join(location.Dir, "../..")
	return isSkillsFolder(path.Dir(a.folder.Dir)) && slices.ContainsFunc(bundle.Once(location.Shared, besideKey(location.Dir), func() (texts []string) {
		beside := bundle.Open(location)
		names := slices.Concat(beside.Files("agents"), beside.Files("commands"), beside.Files("rules"), beside.Files("scripts"))
		for _, name := range names[:min(len(names), maxUsers)] {
			if user, err := beside.Read(name); err == nil && strings.Contains(user.Text, bundle.References+"/") {
				texts = append(texts, user.Text)
			}
		}
		return texts
	}), func(text string) bool { return strings.Contains(text, "/"+file) })
}

// IsSharedCopy reports whether two of the skills listed next to this one have a file of the same path and size, so that some tool copies it into each.
func IsSharedCopy(folder *bundle.Folder, file string) bool {
	beside, copies := entriesOf(folder, path.Dir(folder.Dir)), 0
	own, err := fs.Stat(folder.FS, path.Join(folder.Dir, file))
	i, _ := bundle.FindEntry(beside, folder.Name())
	for _, entry := range beside[max(0, i-3):min(len(beside), i+4)] {
		if other, otherErr := fs.Stat(folder.FS, path.Join(folder.Dir, "..", entry.Name(), file)); err == nil && otherErr == nil && other.Size() == own.Size() {
			copies++
		}
	}
	return copies > 2
}
