package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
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

// checkKey reports a key that the runtime does not read, and that was meant as one that it does.
func checkKey(p *analysis.Pass, pair yamldoc.Pair) {
	key := pair.Key.Text
	meant, isSlip := misspelling(p, key)
	d := analysis.Diagnostic{Span: pair.Key.Span}
	if !isSlip {
		i := slices.IndexFunc(p.Target.Fields, func(f profile.Field) bool { return f.MistakenFor == key && key != "" })
		if i < 0 || slices.Contains(p.Fields, key) || p.Skill.Header.Root().Get(p.Target.Fields[i].Key) != nil || !namesTools(pair.Value) {
			return
		}
		meant, d.Edition = p.Target.Fields[i], 2
	}
	if p.View.NameAt.Contains(pair.Key.Start) || p.View.DescriptionAt.Contains(pair.Key.Start) {
		return // this runtime reads it all the same
	}
	d.NewlyCaught = meant.Key != "description" && meant.Key != "name" && !runtimes.FirstReleaseKnew(p.Skill, p.Target)
	d.Message, d.Help = runtime+" will not read "+quote(key)+", which looks like a slip for "+quote(meant.Key), "Rename it to "+meant.Key+"."
	d.Fix = analysis.Now(analysis.Unsafe(p.Edit("Rename the key to "+meant.Key, source.Edit{Span: pair.Key.Span, Text: meant.Key})))
	switch {
	case slices.ContainsFunc(p.View.Problems, func(problem profile.Problem) bool {
		return !problem.Effect.Loads() && (problem.Cause == profile.UnknownKey && problem.Subject == key ||
			problem.Cause == profile.NoDescription && meant.Key == "description" || problem.Cause == profile.BadName && meant.Key == "name")
	}):
		d.Message, d.Severity, d.Kind = d.Message+", and will skip the skill", Error, profile.RefusedKey
	case meant.ChangesNothing(pair.Value):
		d.Severity, d.SilentFrom = Info, 2
	}
	p.Report(d)
}

// namesTools tells a runtime's tools, which start with a capital or are a server's, from a list of the skill's scripts or programs.
func namesTools(value *yamldoc.Node) bool {
	if value.Is(yamldoc.List) && len(value.Items) > 0 {
		value = value.Items[0]
	}
	first := value.Str()
	return first != "" && ('A' <= first[0] && first[0] <= 'Z' || strings.HasPrefix(first, "mcp__"))
}

// misspelling returns the known key, absent from the frontmatter, that key is a near miss of.
func misspelling(p *analysis.Pass, key string) (profile.Field, bool) {
	if _, known := p.Target.Field(key); known || slices.Contains(p.Fields, key) || key == "content" { // a word of its own, one letter from "context"
		return profile.Field{}, false
	}
	root := p.Skill.Header.Root()
	known := []string{"name", "description"}
	for _, field := range p.Target.Fields {
		// Of a key that may hold anything we know too little to claim a slip, unless the value is a list of entries.
		if field.Type != profile.Anything || field.Choices != nil || len(capability.Entries(root, key)) > 0 {
			known = append(known, field.Key)
		}
	}
	meant, distance := suggest.Nearest(key, slices.DeleteFunc(known, func(other string) bool { return max(len(other)-len(key), len(key)-len(other)) > 3 }))
	if strings.EqualFold(key, "desc") {
		meant, distance = "description", 0
	}
	// Short keys lie close to other real words, so they allow fewer slips.
	near := distance == 0 || distance == 1 && len(meant) > 5 || distance == 2 && (len(meant) > 9 || sameLetters(key, meant))
	field, _ := p.Target.Field(meant)
	return field, meant != "" && near && root.Get(meant) == nil
}

func sameLetters(a, b string) bool {
	return a[:min(1, len(a))] == b[:min(1, len(b))] && suggest.IsAnagram(a, b)
}

// unlessMisspelt leaves the lack of a key to frontmatter-field, if some other key is a near miss of it.
func unlessMisspelt(key string) func(*analysis.Pass, profile.Problem, *analysis.Diagnostic) bool {
	return func(p *analysis.Pass, _ profile.Problem, _ *analysis.Diagnostic) bool { return !hasMisspelt(p, key) }
}

func hasMisspelt(p *analysis.Pass, key string) bool {
	root := p.Skill.Header.Root()
	return root != nil && slices.ContainsFunc(root.Pairs, func(pair yamldoc.Pair) bool {
		meant, isSlip := misspelling(p, pair.Key.Text)
		return isSlip && meant.Key == key
	})
}
