package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// oddIndent reports a top-level key that only looks indented. That is valid YAML, and empties the key above.
func oddIndent(pair yamldoc.Pair) (analysis.Diagnostic, bool) {
	return analysis.Diagnostic{
		Span:    pair.Key.Span,
		Message: "this line is indented with no-break or wide spaces, so YAML will not read it as part of the key above",
		Help:    "Indent this line, and those like it, with ordinary spaces.",
	}, strings.HasPrefix(pair.Key.Text, "\u00a0") || strings.HasPrefix(pair.Key.Text, "\u3000")
}

// misspelling returns the known key, absent from the frontmatter, that key is a near miss of.
func misspelling(p *analysis.Pass, key string) (string, bool) {
	if slices.Contains(p.Fields, key) || key == "content" { // a word of its own, one letter from "context"
		return "", false
	}
	root := p.Skill.Header.Root()
	var known []string
	for _, field := range p.Target.AllFields() {
		if field.Key == key {
			return "", false
		}
		// Of a key that may hold anything we know too little to claim a slip, unless the value is a list of entries.
		if gap := len(field.Key) - len(key); -4 < gap && gap < 4 && (field.Type != profile.Anything || field.Choices != nil || len(capability.Entries(root, key)) > 0) {
			known = append(known, field.Key)
		}
	}
	meant, distance := suggest.Nearest(key, known)
	if strings.EqualFold(key, "desc") {
		meant, distance = "description", 0
	}
	// Short keys lie close to other real words, so they allow fewer slips.
	near := distance == 0 || distance == 1 && len(meant) > 5 || distance == 2 && (len(meant) > 9 || sameLetters(key, meant))
	return meant, meant != "" && near && root.Get(meant) == nil
}

func sameLetters(a, b string) bool {
	return a[:min(1, len(a))] == b[:min(1, len(b))] && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// hasMisspelt reports whether some key is a near miss of key, which frontmatter-field reports.
func hasMisspelt(p *analysis.Pass, key string) bool {
	if root := p.Skill.Header.Root(); root != nil {
		for _, pair := range root.Pairs {
			if meant, ok := misspelling(p, pair.Key.Text); ok && meant == key {
				return true
			}
		}
	}
	return false
}
