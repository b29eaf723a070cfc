package claudecode

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var countedParts = []string{"skills", "agents", "commands"}

// checkCounts reports a description that says how many skills, agents or commands the plugin in root has, and is wrong.
// object is its manifest or its entry.
func checkCounts(r *plugin.Reader, object *yamldoc.Node, root string) {
	description := object.Get("description")
	if !strings.ContainsAny(description.Str(), "123456789") {
		return
	}
	counts := statedCounts(strings.Fields(description.Text))
	for _, key := range countedParts {
		// Several counts of one kind are each of a share.
		if len(counts[key]) != 1 || counts[key][0] < 2 || choosesParts(r, object, root, key) {
			continue
		}
		stated, parts := counts[key][0], usualParts(r, root, key)
		has := len(parts)
		// An author may count only what the manifest lists, or leave out the drafts.
		if has < 2 || stated == has || stated == len(listedParts(r, object, root, key)) || stated == len(slices.DeleteFunc(slices.Clone(parts), plugin.IsDraft)) {
			continue
		}
		// Skills are slash commands too, and authors count them so.
		if skills := len(usualParts(r, root, "skills")); key != "agents" && (stated == skills || stated == skills+len(usualParts(r, root, "commands"))) {
			continue
		}
		r.Report(plugin.Field, description.Span, plugin.Remark("show users the wrong number"),
			fmt.Sprintf("the description says %d %s, but the plugin's %s folder has %d", stated, key, key, has), "Correct the number, or leave it out.").Subject = object.Get("name").Str() + " " + key
		return
	}
}

// statedCounts returns the exact numbers that words give for each kind of part.
func statedCounts(words []string) map[string][]int {
	counts := map[string][]int{}
	for i, word := range words {
		stated, err := strconv.Atoi(strings.TrimPrefix(word, "("))
		if err != nil || word[0] == '+' || i > 0 && slices.Contains([]string{"over", "to", "than", "about", "top", "least", "most"}, strings.ToLower(words[i-1])) {
			continue
		}
		if key := countedPart(stated, words[i+1:]); key != "" {
			counts[key] = append(counts[key], stated)
		}
	}
	return counts
}

// countedPart returns the kind of part that the words after a number name, or "". Most adjectives would make it a count of only some.
func countedPart(number int, words []string) string {
	if len(words) > 0 && slices.Contains([]string{"specialized", "specialised", "specialist", "slash"}, words[0]) {
		words = words[1:]
	}
	if len(words) == 0 {
		return ""
	}
	noun := strings.TrimRight(words[0], ".,;:)")
	if number == 1 {
		noun += "s"
	}
	if !slices.Contains(countedParts, noun) {
		return ""
	}
	return noun
}

// choosesParts reports whether the plugin's parts of one kind may be others than those in the usual folder.
func choosesParts(r *plugin.Reader, object *yamldoc.Node, root, key string) bool {
	if object.Get(key) != nil && root == "." && r.File.Path == marketplacePath {
		return true // such an entry has only what it lists
	}
	return slices.ContainsFunc(listedParts(r, object, root, key), func(name string) bool { return !strings.HasPrefix(name+"/", key+"/") })
}

// listedParts returns the paths that object and the plugin's own manifest give for one kind of part, each once.
func listedParts(r *plugin.Reader, object *yamldoc.Node, root, key string) (names []string) {
	for _, item := range slices.Concat(plugin.Items(object.Get(key)), plugin.Items(r.Peek(path.Join(root, pluginPath)).Get(key))) {
		names = append(names, path.Clean(item.Str()))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// usualParts returns what the usual folder for one kind of part holds, by paths from it. It is nil where folders inside that leave the number in doubt.
func usualParts(r *plugin.Reader, root, key string) []string {
	type partsKey string // many entries of a marketplace may share one root
	dir := path.Join(root, key)
	return bundle.Once(r.Folder.Shared, partsKey(path.Join(r.Folder.Dir, dir)), func() []string { return listParts(r, dir, key) })
}

func listParts(r *plugin.Reader, dir, key string) (names []string) {
	if key == plugin.SkillsFolder {
		for _, skill := range plugin.SkillsIn(r.Folder, dir, 3) {
			names = append(names, plugin.Below(skill, dir))
		}
		return names
	}
	entries, _ := r.Folder.List(dir) // then it has none
	for _, entry := range entries {
		if entry.IsDir() {
			return nil
		}
		if name := entry.Name(); path.Ext(name) == ".md" && name != strings.ToUpper(strings.TrimSuffix(name, ".md"))+".md" { // not a README
			names = append(names, name)
		}
	}
	return names
}
