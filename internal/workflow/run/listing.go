package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// sample returns the shape of the node's result, or nil if its stub has given the result.
func (v *visit) sample() js.Value {
	v.tellAll(v.properties())
	if stub := v.stub(); stub != nil {
		v.answer(stub)
		return nil
	}
	key, _ := v.node.Key("saveTo")
	return js.Parse(key.Sample)
}

// folder returns the folder property as the start of a path.
func (v *visit) folder() string {
	if folder := v.text("folder"); folder != "" {
		return folder + "/"
	}
	return ""
}

func (v *visit) pathsUnder(prefix string) []string {
	const cost = 64
	names := v.storage.paths(prefix)
	v.budget.Spend(cost * (len(v.storage.given) + len(v.storage.changed) + len(names)))
	return names
}

// describe lists as many files as the limit property allows.
func (v *visit) describe(names []string, sample js.Value, standardLimit int) js.List {
	limit := standardLimit
	if n, _ := js.LeadingInteger(v.text("limit")); n > 0 {
		limit = int(min(n, float64(len(names))))
	}
	files := js.List{}
	for _, name := range names[:min(limit, len(names))] {
		files = append(files, v.facts(js.Member(sample, "0"), name, ""))
	}
	return files
}

func (v *visit) listFiles() {
	sample := v.sample()
	if sample == nil {
		return
	}
	folder := v.folder()
	names := v.pathsUnder(folder)
	if _, optional := v.node.Key("recursive"); optional && folder != "" && v.text("recursive") != "true" {
		names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name[len(folder):], "/") })
	}
	if v.text("sortBy") == "name" && v.text("sortOrder") != "asc" {
		slices.Reverse(names)
	}
	if v.text("modifiedWithin")+v.text("createdWithin")+v.text("tags") != "" {
		v.result.note("Not modelled: the ages and tags of files. " + v.node.RunID + " lists files whatever they are; a stub can give another list.")
	}
	files := v.describe(names, js.Member(sample, "notes"), 50)
	list := new(js.Object).Set("notes", files).Set("count", js.Number(len(files))).Set("totalCount", js.Number(len(names))).Set("hasMore", js.Bool(len(names) > len(files)))
	v.save("saveTo", js.String(js.JSON(list)))
}

func (v *visit) searchFiles() {
	query, sample := strings.ToLower(v.required("query")), v.sample()
	if sample == nil {
		return
	}
	inContent := v.text("searchContent") == "true"
	names := slices.DeleteFunc(v.pathsUnder(""), func(name string) bool {
		text := ""
		if inContent && v.budget.Left > 0 {
			text, _ = v.storage.read(name) // a file that cannot be read matches by its name alone
		}
		v.budget.Spend(len(text))
		return !strings.Contains(strings.ToLower(name), query) && !strings.Contains(strings.ToLower(text), query)
	})
	v.save("saveTo", js.String(js.JSON(v.describe(names, sample, 10))))
}

func (v *visit) listFolders() {
	if v.sample() == nil {
		return
	}
	folder, wholePaths := v.folder(), v.dialect.Executor.ListsFolderPaths
	found := map[string]bool{}
	for _, name := range v.pathsUnder(folder) {
		if first, _, nested := strings.Cut(name[len(folder):], "/"); nested && !wholePaths {
			found[first] = true
		}
		for end := max(0, len(folder)-1); wholePaths && end < len(name); end++ {
			if name[end] == '/' && v.budget.Spend(64*end) {
				found[name[:end]] = true
			}
		}
	}
	folders := js.List{}
	for _, name := range slices.SortedFunc(maps.Keys(found), js.Compare) {
		if wholePaths {
			folders = append(folders, js.String(name))
		} else {
			folders = append(folders, texts("name", name))
		}
	}
	if v.budget.Left >= 0 {
		v.save("saveTo", js.String(js.JSON(new(js.Object).Set("folders", folders).Set("count", js.Number(len(folders))))))
	}
}
