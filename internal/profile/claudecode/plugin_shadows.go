package claudecode

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkShadow reports a command of the plugin in root that has the name of one of its skills, and so takes that skill's place.
func checkShadow(r *plugin.Reader, root string) {
	text, name := r.File.Text[source.AfterBOM(r.File.Text):], strings.TrimSuffix(path.Base(r.File.Path), ".md")
	own := path.Join(root, plugin.SkillsFolder, name, skill.FileName)
	if path.Dir(r.File.Path) != path.Join(root, "commands") || !plugin.Has(r.Folder, own) {
		return
	}
	header := skill.HeaderText(text)
	isForModel, _ := invocation.Starters(text)
	if !isForModel || !strings.Contains(header, "\ndescription:") || source.ContainsAny(text, name+"/"+skill.FileName, plugin.SkillsFolder+"/"+name+"/", "SKILL_DIR") {
		return // the skill is still listed, or the command leads to its files
	}
	file, err := r.Folder.Read(own)
	if err != nil || file.Text == r.File.Text || strings.Contains(file.Text, "commands/"+name+".md") {
		return // the skill only stands in for the command, for other agents
	}
	effect := plugin.Flaw("load this command again, and not the skill that it asks for")
	if !asksForSkill(text[len(skill.Marker)+len(header):], name) {
		if 2*len(file.Text) < 3*len(text) {
			return // a skill that says little more than the command is mostly a retelling of it
		}
		effect = plugin.Remark("offer the model only the command")
	}
	r.Report(plugin.Shadowed, source.LineAt(r.File.Text, 0).Span, effect, "this command has the name of the plugin's skill "+source.Quote(name),
		"Remove the command, since a skill can be called by its name too, or rename one of the two.").Subject = name
}

// asksForSkill reports whether some line of a command has name next to the word "skill", as in "use the trip skill" and Skill(travel:trip).
func asksForSkill(body, name string) bool {
	name = strings.ToLower(name)
	for line := range strings.Lines(strings.ToLower(body)) {
		words := strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\r\n`*\"'().,=", c) })
		for i, word := range words {
			near := words[max(0, i-1):min(len(words), i+2)]
			if word[strings.LastIndexByte(word, ':')+1:] == name && (slices.Contains(near, "skill") || slices.Contains(near, "skill:")) {
				return true
			}
		}
	}
	return false
}
