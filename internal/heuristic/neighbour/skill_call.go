package neighbour

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

type manualKey string

// isSkillCall reports whether the model itself is told to start a skill, and not to name it to the user.
func isSkillCall(text string, m mention) bool {
	if m.form == inPath || m.form == agent || m.form == marked && !strings.Contains(m.name, "-") {
		return false
	}
	before := text[max(0, m.Start-2*longestName):m.Start]
	lead := strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(before, m.prefix+":"), markup+"/"), "the ")
	verbs := []string{"invoke ", "call ", "load ", "skill(", "skill=", "delegate to ", "use ", "apply ", "run "}
	if m.form == command {
		verbs = verbs[:len(verbs)-3] // "use /name" is as often something to say to the user
	}
	return endsWithWord(lead, verbs...) &&
		!source.ContainsAny(strings.ToLower(lineBefore(text, m.Start, 2*longestName)), "user", "suggest", "recommend", "tell", "offer", "manual", "they ", "you can")
}

// isManual reports whether a name is that of a skill which only a person can start.
// One that nobody can start is there to be opened by its path.
func isManual(folder *bundle.Folder, m mention) bool {
	file := ""
	if m.prefix != "" {
		k := knownTo(folder)
		root := k.plugins[m.prefix]
		if i := slices.IndexFunc(k.named[m.name], func(p *part) bool { return root != "" && isIn(p.file, root) }); i >= 0 {
			file = k.named[m.name][i].file
		}
	} else if isSibling(folder, m.name) {
		file = path.Join(folder.Dir, "..", m.name, "SKILL.md")
	}
	return path.Base(file) == "SKILL.md" && bundle.Once(folder.Shared, manualKey(file), func() bool {
		model, person := invocation.Starters(readOther(folder.FS, file))
		return !model && person
	})
}
