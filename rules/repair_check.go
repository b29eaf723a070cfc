package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var (
	// triggerKeys hold the text that a model chooses a skill by.
	triggerKeys = []string{"description", "when_to_use"}
	// proseKeys hold words for a reader, which may be anything.
	proseKeys = []string{"description", "when_to_use", "argument-hint", "summary", "title"}
)

// adviceAgainstRepair returns what to do by hand if repaired is valid YAML that says what the author of s did not mean, or else "".
func adviceAgainstRepair(s, repaired *skill.Skill) (advice string) {
	for _, key := range triggerKeys {
		if s.DoubtfulRemark(repaired, key) != "" {
			return "Put the whole " + key + " in quotes, with what follows the # unless that is a comment."
		}
	}
	written, text := s.Header.Content.Of(s.File.Text), repaired.File.Text
	for _, pair := range repaired.Header.Root().Pairs {
		hasMisread := pair.Value.Style == yamldoc.Plain && slices.ContainsFunc(pair.Value.Items, func(item *yamldoc.Node) bool { return isMisread(item, pair.Key.Text, text) })
		if hasMisread && !strings.Contains(written, pair.Span().Of(text)) {
			return `Start each item with "- ", and put its text in quotes.`
		}
	}
	if s.Header.YAML != nil {
		return "" // only bullets were at fault
	}
	repaired.Header.Root().Walk(func(node *yamldoc.Node) bool {
		for _, pair := range node.Pairs {
			if advice == "" && pair.Value.Style == yamldoc.Quoted && !strings.Contains(written, pair.Span().Of(text)) {
				advice = adviceAgainstQuotes(pair.Key.Text, pair.Value.Text, node == repaired.Header.Root())
			}
		}
		return advice == ""
	})
	return advice
}

// isMisread reports whether YAML takes a part of a bullet's text for a key or a comment.
func isMisread(item *yamldoc.Node, listKey, text string) bool {
	if item.Is(yamldoc.Map) && len(item.Pairs) > 0 {
		return slices.Contains(proseKeys, listKey) || !profile.IsKey(item.Pairs[0].Key.Text, "-_")
	}
	rest := strings.TrimSpace(source.LineFrom(text, item.End).Of(text))
	return strings.HasPrefix(rest, "#") && !strings.HasPrefix(rest, "# ")
}

// adviceAgainstQuotes judges one value that the repair has made text of.
func adviceAgainstQuotes(key, value string, isTopLevel bool) string {
	isProse := slices.Contains(proseKeys, key)
	field, _ := knownField(key)
	switch swallowed := keyIn(value, isProse || key == "compatibility"); { // which may be a sentence or a list
	case isTopLevel && !field.TakesText():
		return "Make the value " + field.Wanted() + ". Quotes would only make text of it."
	case !isProse && isCollection(value):
		return `Write a list with each item on a line of its own below the key, starting with "- ", and a set of keys as indented "key: value" lines.`
	case swallowed != "":
		return "If " + quote(swallowed) + " is meant as a key, start a line of its own with it, in small letters and with a space after its colon. If not, put the whole value in quotes."
	}
	return ""
}

// isCollection reports whether value is a faulty list or set of keys, and not a text that merely starts as one does.
func isCollection(value string) bool {
	opensItem := source.HasAnyPrefix(value, `"`, "'", "[", "{") && !strings.HasPrefix(value, "{{")
	return source.HasAnyPrefix(value, "- ", "* ") || opensItem && source.ContainsAny(value, ",", ": ", `" "`, "' '")
}

// keyIn returns a key that has run into the value of another, or "".
// A plain word before a colon is often prose, so in prose it must be a runtime's key and have one last word after it.
func keyIn(value string, isProse bool) string {
	words := strings.Fields(strings.ToLower(value))
	for i, word := range words {
		before, after, hasColon := strings.Cut(word, ":")
		if !hasColon {
			continue
		}
		before = strings.TrimSuffix(before, `"`)
		key := before[strings.LastIndexAny(before, `."'`)+1:]
		_, isKnown := knownField(key)
		hasOneWord := after == "" && i == len(words)-2 && !strings.HasSuffix(value, ")") && profile.IsKey(key, "-_")
		if isKnown && (!isProse || hasOneWord || strings.ContainsAny(key, "-_")) || hasOneWord && !isProse {
			return key
		}
	}
	return ""
}

// knownField returns a key as the first runtime that has it knows it. An unknown one takes text.
func knownField(key string) (profile.Field, bool) {
	for _, target := range runtimes.All() {
		if field, known := target.Field(key); known {
			return field, true
		}
	}
	return profile.Field{}, false
}
