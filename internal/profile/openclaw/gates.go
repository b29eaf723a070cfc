package openclaw

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// unmetNeed returns the first thing that a skill's metadata asks of the machine, and that not every machine has, or "".
// So that the answer is the same everywhere, the machine is taken to be Linux, with nothing installed or set for the skill.
func unmetNeed(metadata *yamldoc.Node) string {
	own := ownPart(metadata)
	if own == nil {
		return ""
	}
	if systems := listOf(own.Get("os")); len(systems) > 0 && !slices.Contains(systems, "linux") {
		return "its metadata has it listed only on " + strings.Join(systems, " or ")
	}
	requires := own.Get("requires")
	isEverywhere := func(program string) bool { return program == "sh" || program == "bash" || program == "node" }
	needs := slices.DeleteFunc(listOf(requires.Get("bins")), isEverywhere)
	if choices := listOf(requires.Get("anyBins")); len(choices) > 0 && !slices.ContainsFunc(choices, isEverywhere) {
		needs = append(needs, strings.Join(choices, " or "))
	}
	if needs = slices.Concat(needs, listOf(requires.Get("env")), listOf(requires.Get("config"))); len(needs) == 0 || own.Get("always").Display() == "true" {
		return ""
	}
	return "its metadata has it listed only on a machine that has " + strings.Join(needs, ", ")
}

// ownPart returns what OpenClaw reads of a skill's metadata, or nil.
func ownPart(metadata *yamldoc.Node) *yamldoc.Node {
	if text := metadata.Str(); text != "" {
		if doc, _ := yamldoc.Parse(text, source.Span{End: len(text)}); doc != nil {
			metadata = doc.Root
		}
	}
	own := cmp.Or(metadata.Get("openclaw"), metadata.Get("clawdbot"))
	if own == nil || metadata.Style == yamldoc.Flow && !isJSON(metadata) {
		return nil
	}
	return own
}

// isJSON reports whether every text value has quotes. Metadata in braces is read as JSON5, and not as YAML.
func isJSON(value *yamldoc.Node) bool {
	return (value.Kind != yamldoc.String || value.Style != yamldoc.Plain) &&
		!slices.ContainsFunc(value.Items, func(item *yamldoc.Node) bool { return !isJSON(item) }) &&
		!slices.ContainsFunc(value.Pairs, func(pair yamldoc.Pair) bool { return !isJSON(pair.Value) })
}

// listOf returns the items of a list, or the parts of a text between its commas.
func listOf(value *yamldoc.Node) (texts []string) {
	if value.Is(yamldoc.List) {
		for _, item := range value.Items {
			texts = append(texts, item.Display())
		}
	} else {
		texts = strings.Split(value.Str(), ",")
	}
	for i, text := range texts {
		texts[i] = strings.TrimSpace(text)
	}
	return slices.DeleteFunc(texts, source.IsBlank)
}

// checkLinks reports a linked folder that leaves the skills folder, and a linked SKILL.md that leaves its own.
func checkLinks(l *profile.Loader) {
	fsys, at := l.Skill.Folder.FS, l.Place
	_, wasMissed := l.Problem(profile.Undiscovered)
	for dir := at.Dir; len(dir) > len(at.Root); dir = path.Dir(dir) {
		if leaves(fsys, dir, at.Root) {
			l.Miss("it follows no link that leads out of the skills folder", "Copy the skill's folder here, or move it here and link to it from the other place.")
			if strings.HasSuffix(at.Root, ".agents/skills") && !wasMissed {
				l.Problems[len(l.Problems)-1].Kind = profile.OutwardLink
			}
		}
	}
	if l.Skill.Linked && leaves(fsys, l.Skill.Path(), l.Skill.Folder.Dir) {
		l.Miss("it passes over a SKILL.md that is a link", "Link the whole folder instead, or copy the file.")
	}
}

// leaves reports whether name is a link to a place outside the folder top.
func leaves(fsys fs.FS, name, top string) bool {
	destination, err := fs.ReadLink(fsys, name)
	if err != nil {
		return false
	}
	if destination = filepath.ToSlash(destination); !filepath.IsAbs(destination) {
		destination = path.Join(path.Dir(name), destination)
	}
	return !strings.HasPrefix(strings.TrimPrefix(destination, "/"), strings.TrimPrefix(top, "/")+"/")
}
