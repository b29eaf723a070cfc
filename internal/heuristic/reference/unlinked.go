package reference

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxUsers is how many documents that nothing leads to are searched for a reference's name.
const maxUsers = 300

// unlinked returns the documents under references/ that nothing leads to, and that nothing else in the skill is seen to use.
// It marks those that are used as reached.
func (a *analysis) unlinked(text string, doc *markdown.Doc) (unused []string) {
	var scripts, pages []string
	for _, file := range a.files {
		top := topFolder(file)
		switch {
		case isScript(file) || top == "workflows":
			scripts = append(scripts, file)
		case !a.unreached[file] || !isDocument(file) || isHousekeeping(file) || isForMaintainers(file, a.folder.Name()):
		case top != "" && !isConventional(top) && !isTemplate(file), // the body may call it by name alone, as `prune` for actions/02-prune.md
			top == "" && strings.Contains(a.frontmatter, file): // or the frontmatter names it
			pages = append(pages, file)
		case bundle.InFolder(file, bundle.References) && !a.needsNoLink(file):
			unused = append(unused, file)
		}
	}
	if len(unused) == 0 {
		return nil
	}
	done := len(a.reached)
	for _, user := range slices.Concat(a.innerSkills, scripts, pages[:min(len(pages), maxUsers)]) {
		a.followUses(user)
	}
	for ; done < len(a.reached); done++ { // one that is used may lead on
		if _, wasUnused := slices.BinarySearch(unused, a.reached[done]); wasUnused {
			a.followUses(a.reached[done])
		}
	}
	// A program may be given a document by its name alone, as in `--recipe general`.
	inCode := map[string]bool{}
	for _, span := range doc.CodeSpans {
		for word := range strings.FieldsFuncSeq(span.Of(text), func(r rune) bool { return strings.ContainsRune(" \t\r\n`\"'=:/", r) }) {
			inCode[word] = true
		}
	}
	return slices.DeleteFunc(unused, func(file string) bool {
		return !a.unreached[file] || strings.Count(file, "/") > 1 && inCode[stem(file)]
	})
}

// followUses marks the files that user names, from any folder, and those of a folder that it names inside references/.
func (a *analysis) followUses(user string) {
	file, err := a.folder.Read(user)
	if err != nil {
		return
	}
	d := &document{analysis: a, file: file, dir: "."}
	d.scan(func(t token) {
		written := decode(t.Of(file.Text))
		if _, below, _ := strings.Cut(written, bundle.References+"/"); !d.followEnding(path.Base(written)) && strings.HasSuffix(below, "/") {
			d.followPrefix(pointer{origin: FromSkill, path: bundle.References + "/" + below}, "")
		}
	})
	d.followOddNames()
}

// needsNoLink is true of a translation such as guide.zh-TW.md, a part such as _head.md, and a file in a tree of samples or of old pages.
func (a *analysis) needsNoLink(file string) bool {
	for _, language := range languages {
		if i := strings.LastIndex(file, language); i > 0 && len(file)-i <= len("zh-Hans.md") && !isLetter(file[i-1]) && !unicode.IsLower(rune(file[min(i+2, len(file)-1)])) && a.has(file[:i-1]+path.Ext(file)) {
			return true
		}
	}
	isOld := source.ContainsAny(strings.ToLower(file), "/archive/", "/_archive/", "/archived/", "/deprecated/", "/legacy/", "-snapshot/")
	return path.Base(file)[0] == '_' || isTemplate(path.Dir(path.Dir(file))) || isOld
}
