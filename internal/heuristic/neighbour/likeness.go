package neighbour

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
)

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
