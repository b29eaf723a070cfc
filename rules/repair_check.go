package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// proseKeys hold words for a reader, which may be anything.
var proseKeys = []string{"description", "when_to_use", "argument-hint"}

// adviceAgainstQuoting returns what to do by hand if quotes would make valid YAML of what the author did not mean, or else "".
func adviceAgainstQuoting(p *analysis.Pass, repaired *skill.Skill) (advice string) {
	written, text := p.Skill.Header.Content.Of(p.Skill.File.Text), repaired.File.Text
	repaired.Header.Root().Walk(func(node *yamldoc.Node) bool {
		for _, pair := range node.Pairs {
			if advice != "" || !pair.Value.Is(yamldoc.String) || strings.Contains(written, pair.Span().Of(text)) {
				continue
			}
			key, value := pair.Key.Text, pair.Value.Text
			switch swallowed := keyIn(value, key); {
			case swallowed != "":
				advice = "If " + quote(swallowed) + " is meant as a key, start a line of its own with it, in small letters and with a space after its colon. If not, put the whole value in quotes."
			case !slices.Contains(proseKeys, key) && (strings.HasPrefix(value, "- ") || source.HasAnyPrefix(value, `"`, "'") && strings.Contains(value, value[:1]+",")):
				advice = `Write a list with each item on a line of its own below the key, starting with "- ".`
			case key == "description" && readsHashAsText(p, value):
				advice = "Put the whole value in quotes, with what follows the # unless that is a comment."
			}
		}
		return advice == ""
	})
	return advice
}

// keyIn returns a runtime's key that has run into the value of another, or "". One that is a plain word may well be prose, except in a name.
func keyIn(value, owner string) string {
	lower := " " + strings.ToLower(value)
	for _, runtime := range runtimes.All() {
		for _, field := range runtime.Fields {
			if (strings.ContainsAny(field.Key, "-_") || owner == "name") && strings.Contains(lower, " "+field.Key+":") {
				return field.Key
			}
		}
	}
	return ""
}

// readsHashAsText reports whether some target reads more of the description today than the quotes would leave it.
func readsHashAsText(p *analysis.Pass, quoted string) bool {
	return slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
		view := target.Load(p.Skill)
		return view.Loaded() && strings.HasPrefix(source.OneLine(view.Description), source.OneLine(quoted)+" #")
	})
}
