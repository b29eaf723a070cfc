package run

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// find returns the first of a path's candidates that exists, and its text. If none does, the node fails.
func (v *visit) find(written string, candidates func(string) []string) (name, text string) {
	if v.failure != nil {
		return "", ""
	}
	names := candidates(written)
	if name, isID := strings.CutPrefix(written, idPrefix); isID && v.node.Action != workflow.Call {
		names = append(names, name)
	}
	for _, name := range names {
		text, err := v.storage.read(name)
		if !errors.Is(err, fs.ErrNotExist) {
			v.stop(err)
			return name, text
		}
	}
	v.fail(FileMissing, v.missingHelp(names), "there is no file %s", strings.Join(names, " or "))
	return "", ""
}

func (v *visit) missingHelp(tried []string) string {
	for _, name := range v.storage.paths(v.Shelf.own()) {
		for _, candidate := range tried {
			if strings.EqualFold(name, candidate) || strings.HasSuffix(name, "/"+strings.TrimLeft(candidate, "./")) {
				return "A path starts at the root, and letter case counts. Write " + name + "."
			}
		}
	}
	return "A dry run sees only the skills, and the files that it is given: add this one with --file, or under files in a case or a test."
}

func (v *visit) readFile() {
	name, text := v.find(v.required("path"), v.dialect.Executor.ReadPaths)
	v.tell("reads", name)
	if strings.EqualFold(path.Ext(name), ".pdf") || strings.ContainsRune(text, 0) {
		v.result.note("Not modelled: binary files and the pages of a PDF. " + v.node.RunID + " reads its file as text, on one page.")
	}
	v.save("saveTo", js.String(text))
	v.save("saveMetadataTo", js.String("{}"))
	v.save("savePageCountTo", js.Number(1))
	v.save("saveEndPageTo", js.Number(1))
}

func (v *visit) writeFile() {
	name, content, mode := v.dialect.Executor.WritePath(v.required("path")), v.text("content"), v.text("mode")
	old, err := v.storage.read(name)
	exists := !errors.Is(err, fs.ErrNotExist)
	switch {
	case mode == "create" && exists:
		v.tell("leaves", name+", which exists")
		return
	case mode == "append" && exists:
		v.stop(err)
		v.tell("appends to", name)
		v.tell("content", content)
		content = old + "\n" + content
	case exists:
		v.tell("overwrites", name)
		v.tell("content", content)
	default:
		v.tell("creates", name)
		v.tell("content", content)
	}
	if mode != "" && mode != "overwrite" && mode != "append" && mode != "create" {
		v.result.note("The mode of " + v.node.RunID + " is " + mode + ", which the runtime does not know, so it overwrites the file.")
	}
	v.write(name, content)
	for _, key := range v.node.Keys {
		if key.Sets != "" && v.text(key.Name) == "true" {
			v.set(key.Sets, js.String(js.JSON(v.facts(js.Parse(key.Sample), name, content))))
		}
	}
}

func (v *visit) write(name, content string) {
	if len(content) > expr.MaxText {
		v.stop(expr.ErrTooLong)
	}
	if v.record(texts("write", name, "content", content)); v.failure == nil {
		v.budget.Spend(len(content) / 8) // it is only copied
		v.held += v.storage.change(name, &content)
	}
}

// saveFile writes plain text, or the data of a file that another node has described.
func (v *visit) saveFile() {
	name, content := v.required("path"), js.Coerce(v.source())
	if file, _ := v.scope.ParseJSON(content).(*js.Object); file.Get("data") != nil && file.Get("contentType") != nil {
		content = js.Text(file.Get("data"))
		if extension := js.Text(file.Get("extension")); extension != "" && !strings.Contains(name, ".") {
			name += "." + extension
		}
	}
	v.tell("writes", name)
	v.tell("content", content)
	v.write(name, content)
	v.save("savePathTo", js.String(name))
}

func (v *visit) deleteFile() {
	name, _ := v.find(v.required("path"), func(path string) []string { return append([]string{path}, v.dialect.Executor.ReadPaths(path)...) })
	v.tell("deletes", name)
	if v.record(texts("delete", name)); v.failure == nil {
		v.held += v.storage.change(name, nil)
	}
}

// idPrefix makes a file's ID of its path.
const idPrefix = "stand-in-id:"

// saveFacts saves a description of a file under key.
func (v *visit) saveFacts(key, name, text string) {
	result, _ := v.node.Key(key)
	v.save(key, js.String(js.JSON(v.facts(js.Parse(result.Sample), name, text))))
}

// facts describes a file with the keys that sample has. Every file is as old as the run.
func (v *visit) facts(sample js.Value, name, text string) js.Value {
	keys, _ := sample.(*js.Object)
	base, extension := path.Base(name), path.Ext(name)
	now := js.FormatTime(v.given.Now)
	all := texts("id", idPrefix+name, "fileId", idPrefix+name, "name", name, "fileName", name, "path", name, "basename", base,
		"extension", strings.TrimPrefix(extension, "."), "mimeType", mimeType(extension), "contentType", "text", "data", text,
		"modifiedTime", now, "createdTime", now, "matchedContent", standInText("the matched text"))
	all.Set("created", js.Number(v.given.Now.UnixMilli())).Set("modified", js.Number(v.given.Now.UnixMilli())).Set("tags", js.List{})
	if keys.Get("path") != nil {
		all.Set("name", js.String(strings.TrimSuffix(base, extension)))
	}
	facts := new(js.Object)
	for key, value := range keys.All() {
		if known := all.Get(key); known != nil {
			value = known
		}
		facts.Set(key, value)
	}
	const cost = 1000
	v.budget.Spend(cost + len(name) + len(text))
	return facts
}

func mimeType(extension string) string {
	switch strings.ToLower(extension) {
	case ".md":
		return "text/markdown"
	case ".yaml", ".yml":
		return "text/yaml"
	case ".json", ".canvas":
		return "application/json"
	}
	return "text/plain"
}
