package description

import (
	"slices"
	"strings"
)

// longestName bounds, in bytes, how much of a name each word is compared with. Valid names are far shorter.
const longestName = 256

// names is what a model already knows from the skill's name and folder.
type names struct {
	roots []string
	// joined holds the names without their separators, to find "GitHub" in "git-hub" and words in Chinese.
	joined [2]string
}

func readNames(name, folder string) names {
	var n names
	for i, text := range [...]string{name, folder} {
		if i > 0 && folder == name {
			break
		}
		text = text[:min(len(text), longestName)]
		n.joined[i] = squeeze(text)
		for _, t := range read(text).tokens {
			if t.class != punctuation {
				n.roots = append(n.roots, root(t.lower))
			}
		}
	}
	return n
}

func (n names) has(t *token) bool {
	if slices.Contains(n.roots, root(t.lower)) {
		return true
	}
	// Shorter words turn up inside others by chance.
	return len(t.lower) >= 5 && (strings.Contains(n.joined[0], t.lower) || strings.Contains(n.joined[1], t.lower))
}

// repeatedBy reports whether the text is the name again, with at most the word "skill" and an article.
func (n names) repeatedBy(p *passage) bool {
	if len(p.text) <= longestName && slices.Contains(n.joined[:], squeeze(p.text)) {
		return true
	}
	repeated := false
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.class == punctuation:
		case n.has(t):
			repeated = true
		case !slices.Contains([]string{"skill", "スキル", "技能"}, t.lower) && (i > 0 || !t.is(determiner)):
			return false
		}
	}
	return repeated
}

// timesPastedInto counts how often the text holds a name of several words as it stands, which is how a template is filled in.
func (n names) timesPastedInto(p *passage) (times int) {
	for i := range p.tokens {
		for _, rest := range n.joined {
			words := 0
			for found := true; found && rest != "" && p.tokens[i+words].class != punctuation; words++ {
				rest, found = strings.CutPrefix(rest, p.tokens[i+words].lower)
			}
			if rest == "" && words > 1 {
				times++
				break
			}
		}
	}
	return times
}

// squeeze keeps only letters and digits, in lower case.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if scriptOf(r) == noScript {
			return -1
		}
		return r
	}, strings.ToLower(text))
}
