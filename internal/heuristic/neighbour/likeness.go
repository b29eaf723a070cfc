package neighbour

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
)

// misspelt returns the other skill that name is a slip for, and by how many edits.
func misspelt(name, own string, skills []string) (string, int) {
	var others []string
	mostEdits := min(2, len(name)/5)
	for _, skill := range skills {
		if len(skill) <= len(name)+2 && len(skill) >= len(name)-2 && keepsAnEnd(skill, name) && skill != own && !hasForeignLetters(skill, name, mostEdits) {
			others = append(others, skill)
		}
	}
	if skill, edits := suggest.Nearest(name, others); edits <= mostEdits {
		return skill, edits
	}
	return "", 0
}

// hasSameWords is true of "book-ferry" and "BookFerry", which a model takes for one name.
func hasSameWords(a, b string) bool {
	joined := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "") }
	return strings.EqualFold(joined(a), joined(b))
}

// keepsAnEnd rules out most pairs cheaply. Names that differ at both ends are not alike.
func keepsAnEnd(a, b string) bool {
	return a[0]|0x20 == b[0]|0x20 || a[len(a)-1]|0x20 == b[len(b)-1]|0x20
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
		if !keepsAnEnd(skill, name) {
			continue
		}
		isAlike := false
		switch strings.Count(skill, "-") + 1 - len(words) {
		case 1:
			isAlike = strings.HasSuffix(skill, "-"+name) || strings.HasPrefix(skill, name+"-")
		case 0:
			changed, i := 0, 0
			for word := range strings.SplitSeq(skill, "-") {
				if i++; word != words[i-1] {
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

// hasKin reports whether two parts start with the first word of a name, or one with its first two.
func (k *known) hasKin(name string) bool {
	one, two := openingWords(name)
	return one != "" && (k.openings[one] > 1 || two != one && k.openings[two] > 0)
}

// openingWords returns a name up to and with its first hyphen, and likewise its second if it has one.
func openingWords(name string) (one, two string) {
	one = firstWord(name)
	return one, name[:len(one)+len(firstWord(name[len(one):]))]
}
