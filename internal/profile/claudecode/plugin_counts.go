package claudecode

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// checkCounts reports a description that says how many skills, agents or commands the plugin in root has, and is wrong.
// object is its manifest or its entry.
func checkCounts(r *plugin.Reader, object *yamldoc.Node, root string) {
	description := object.Get("description")
	if !strings.ContainsAny(description.Str(), "123456789") {
		return
	}
	words := strings.Fields(description.Text)
	for i, word := range words {
		stated, err := strconv.Atoi(strings.TrimPrefix(word, "("))
		if err != nil || stated < 2 || word[0] == '+' || i > 0 && slices.Contains([]string{"over", "to", "than", "about", "top"}, strings.ToLower(words[i-1])) {
			continue
		}
		key := countedPart(words[i+1:])
		if key == "" || object.Get(key) != nil && root == "." && r.File.Path == marketplacePath { // such an entry has only what it lists
			continue
		}
		has := countParts(r, root, key)
		// Skills are slash commands too, and authors count them so.
		if has < 2 || has == stated || key != "agents" && slices.Contains([]int{countParts(r, root, "skills"), countParts(r, root, "skills") + countParts(r, root, "commands")}, stated) {
			continue
		}
		r.Report(plugin.Field, description.Span, plugin.Remark("show users the wrong number"),
			fmt.Sprintf("the description says %d %s, but the plugin's %s folder has %d", stated, key, key, has), "Correct the number, or leave it out.").Subject = object.Get("name").Str() + " " + key
		return
	}
}

// countedPart returns the kind of part that the words after a number name, or "". Most adjectives would make it a count of only some.
func countedPart(words []string) string {
	if len(words) > 0 && slices.Contains([]string{"specialized", "specialised", "specialist", "slash"}, words[0]) {
		words = words[1:]
	}
	if len(words) > 0 {
		if noun := strings.TrimRight(words[0], ".,;:)"); noun == "skills" || noun == "agents" || noun == "commands" {
			return noun
		}
	}
	return ""
}

// countParts counts what the usual folder for one kind of part holds. It is 0 where folders inside that leave the number in doubt.
func countParts(r *plugin.Reader, root, key string) (count int) {
	dir := path.Join(root, key)
	if key == plugin.SkillsFolder {
		return len(plugin.SkillsIn(r.Folder, dir, 3))
	}
	entries, _ := r.Folder.List(dir) // then it has none
	for _, entry := range entries {
		if entry.IsDir() {
			return 0
		}
		if name := entry.Name(); path.Ext(name) == ".md" && name != strings.ToUpper(strings.TrimSuffix(name, ".md"))+".md" && !plugin.IsDraft(name) { // not a README
			count++
		}
	}
	return count
}
