package scan

import (
	"strings"
	"sync"
)

// phrases is a list of phrases in small letters, grouped by first byte.
type phrases [256][]string

// newPhrases groups the list when it is first needed.
func newPhrases(list ...string) func() *phrases {
	return sync.OnceValue(func() *phrases {
		var p phrases
		for _, phrase := range list {
			p[phrase[0]] = append(p[phrase[0]], phrase)
		}
		return &p
	})
}

// foundIn reports whether text holds one of the phrases as whole words, in any letter case.
func (p *phrases) foundIn(text string) bool {
	text = strings.ToLower(text)
	for i := range len(text) {
		if p[text[i]] == nil || splitsWord(text, i) {
			continue
		}
		for _, phrase := range p[text[i]] {
			if strings.HasPrefix(text[i:], phrase) && !splitsWord(text, i+len(phrase)) {
				return true
			}
		}
	}
	return false
}
