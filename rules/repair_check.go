package rules

import (
	"slices"
	"sort"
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
	root := repaired.Header.Root()
	dashed, quoted := changesIn(s, repaired)
	root.Walk(func(node *yamldoc.Node) bool {
		for _, pair := range node.Pairs {
			switch value := pair.Value; {
			case advice != "":
			case value.Style == yamldoc.Plain && slices.ContainsFunc(value.Items, func(item *yamldoc.Node) bool {
				return source.Covers(dashed, item.Start) && isMisread(item, pair.Key.Text, repaired.File.Text)
			}):
				advice = `Start each item with "- ", and put its text in quotes.`
			case value.Style == yamldoc.Quoted && overlapsAny(quoted, value.Span):
				advice = adviceAgainstQuotes(pair.Key.Text, value.Text, node == root)
			}
		}
		return advice == ""
	})
	return advice
}

// changesIn returns the lines of repaired that have a new dash, and those that have new quotes. A repair keeps every line break.
func changesIn(s, repaired *skill.Skill) (dashed, quoted []source.Span) {
	old := source.Line{Next: s.Header.Content.Start}
	for line := range source.Lines(repaired.File.Text, repaired.Header.Content) {
		old = source.LineFrom(s.File.Text, old.Next)
		was, now := strings.TrimLeft(old.Of(s.File.Text), " \t"), strings.TrimLeft(line.Of(repaired.File.Text), " \t")
		if strings.HasPrefix(was, "* ") && strings.HasPrefix(now, "- ") {
			dashed, was, now = append(dashed, line.Span), was[1:], now[1:]
		}
		if was != now {
			quoted = append(quoted, line.Span)
		}
	}
	return dashed, quoted
}

func overlapsAny(ordered []source.Span, span source.Span) bool {
	i := sort.Search(len(ordered), func(i int) bool { return ordered[i].End > span.Start })
	return i < len(ordered) && ordered[i].Start < span.End
}

// isMisread reports whether YAML takes a part of a bullet's text for an anchor, a key or a comment.
func isMisread(item *yamldoc.Node, listKey, text string) bool {
	if strings.Contains(text[source.LineAt(text, item.Start).Start:item.Start], "&") {
		return true
	}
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
	case !isProse && (isCollection(value) || field.Type == profile.TextOrList && strings.HasPrefix(value, "[")):
		return `Write a list with each item on a line of its own below the key, starting with "- ", and a set of keys as indented "key: value" lines.`
	case swallowed != "":
		return "If " + quote(swallowed) + " is meant as a key, start a line of its own with it, in small letters and with a space after its colon. If not, put the whole value in quotes."
	}
	return ""
}

// isCollection reports whether value is a faulty list or set of keys, and not a text that merely starts as one does.
func isCollection(value string) bool {
	opensItem := source.HasAnyPrefix(value, `"`, "'", "[", "{") && !strings.HasPrefix(value, "{{")
	return source.HasAnyPrefix(value, "- ", "* ") || opensItem && (isBracketed(value) || source.ContainsAny(value, ",", ": ", `" "`, "' '"))
}

// isBracketed reports whether the bracket that opens value closes at its end, as in [*.ts] and not in [file] [line].
func isBracketed(value string) bool {
	depth := 0
	for i, r := range value {
		switch r {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 {
			return i > 0 && i == len(value)-1
		}
	}
	return false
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
