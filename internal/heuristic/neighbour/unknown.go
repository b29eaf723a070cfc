package neighbour

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Unknown is the first mention in a text of a skill that its repository lacks.
type Unknown struct {
	source.Span
	Nearest string // the neighbour that was probably meant, if any
	Plugin  string // the repository's own plugin that it is said to be in, if any
	IsGuess bool   // Nearest only shares words with it, as a skill or command from elsewhere may
	Count   int
}

// maxNames bounds how many names in one text are compared with every skill's.
const maxNames = 200

// everywhere are skills and commands that agents come with, and words that stand for any.
var everywhere = []string{
	"docx", "pdf", "pptx", "xlsx", "skill-creator", "skill-installer", "frontend-design", "imagegen", "openai-docs", "simplify", "loop",
	"code-review", "security-review", "pr-comments", "release-notes", "add-dir", "reload-plugins", "output-style", "terminal-setup",
	"this", "name", "skill-name", "my-skill", "other-skill", "command-name", "slash-command", "user-invoked", "model-invoked",
}

// Unknowns returns the skills that text names from start on, and that the repository around folder does not have.
// parse gives the text's Markdown, and is called only if some name is not a sibling's.
func Unknowns(folder *bundle.Folder, text string, start int, parse func() *markdown.Doc) []Unknown {
	var found []Unknown
	var commands []string     // unknown, and perhaps routes or folders
	index := map[string]int{} // into found, or -1 for a name that is accounted for
	callsNeighbours := false
	for span, f := range candidates(text, start) {
		name := span.Of(text)
		if i, ok := index[name]; ok {
			if i >= 0 {
				found[i].Count++
			}
			continue
		}
		if len(index) == maxNames {
			break
		}
		index[name] = -1
		if slices.Contains(everywhere, name) || name == folder.Name() {
			continue
		}
		if _, err := fs.Stat(folder.FS, path.Join(path.Dir(folder.Dir), name)); err == nil {
			callsNeighbours = callsNeighbours || f == command
			continue
		}
		// A block with no language is a diagram or a checklist as often as code.
		if fence := parse().FenceAt(span.Start); fence != nil && (f == inPath || fence.Info != "" && fence.Info != "text" || isSample(text, fence)) || parse().InComment(span.Start) {
			delete(index, name)
			continue
		}
		if unknown, ok := judge(folder, text, span, f); ok {
			if index[name], found = len(found), append(found, unknown); f == command && unknown.Plugin == "" && unknown.Nearest == "" {
				commands = append(commands, name)
			}
		}
	}
	return slices.DeleteFunc(found, func(u Unknown) bool { return !callsNeighbours && slices.Contains(commands, u.Of(text)) })
}

func judge(folder *bundle.Folder, text string, span source.Span, f form) (Unknown, bool) {
	if isHedged(text, span) {
		return Unknown{}, false
	}
	name, k := span.Of(text), knownTo(folder)
	namespace := strings.TrimSuffix(namespaceBefore(text[max(0, span.Start-longestName):span.Start]), ":")
	if k.folders > maxFolders || len(k.skills) < 2 || k.others[name] || k.others[namespace+":"+name] || namespace != "" && !k.plugins[namespace] {
		return Unknown{}, false
	}
	isSure, mostEdits := f != inPath && f != inProse, 1
	if isSure {
		mostEdits = 2
	}
	unknown := Unknown{Span: span, Count: 1, Plugin: namespace, Nearest: misspelt(name, folder.Name(), k.skills, mostEdits)}
	if unknown.Nearest == "" && isSure {
		unknown.Nearest = renamed(name, folder.Name(), k.skills)
		// A collection often puts its prefix on a skill's name. Other likenesses come as often by chance.
		unknown.IsGuess = unknown.Nearest != "" && (f == command || !strings.HasSuffix(unknown.Nearest, "-"+name))
	}
	return unknown, (isSure || unknown.Nearest != "") && !k.declares(folder, name)
}

// misspelt returns the other skill that name is a slip for.
func misspelt(name, own string, skills []string, mostEdits int) string {
	var others []string
	mostEdits = min(mostEdits, len(name)/5)
	for _, skill := range skills {
		if len(skill) <= len(name)+2 && len(skill) >= len(name)-2 && skill != own && !hasForeignLetters(skill, name, mostEdits) {
			others = append(others, skill)
		}
	}
	if skill, edits := suggest.Nearest(name, others); edits <= mostEdits {
		return skill
	}
	return ""
}

// hasForeignLetters reports whether more than most of skill's letters are nowhere in name. Each takes an edit, which rules out most skills cheaply.
func hasForeignLetters(skill, name string, most int) bool {
	for i := 0; i < len(skill) && most >= 0; i++ {
		if c := skill[i]; 'a' <= c && c <= 'z' && strings.IndexByte(name, c) < 0 {
			most--
		}
	}
	return most < 0
}

// renamed returns the one other skill whose name is name with a word added at either end, or with one word of three or more changed.
func renamed(name, own string, skills []string) string {
	words, found := strings.Split(name, "-"), ""
	for _, skill := range skills {
		isAlike := false
		switch strings.Count(skill, "-") + 1 - len(words) {
		case 1:
			isAlike = strings.HasSuffix(skill, "-"+name) || strings.HasPrefix(skill, name+"-")
		case 0:
			changed := 0
			for i, word := range strings.Split(skill, "-") {
				if word != words[i] {
					changed++
				}
			}
			isAlike = changed == 1 && len(words) >= 3
		}
		if isAlike && skill != own {
			if found != "" {
				return ""
			}
			found = skill
		}
	}
	return found
}
