package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var frontmatterField = Rule{
	ID:       "frontmatter-field",
	Summary:  "A frontmatter key is misspelt, refused, or holds the wrong type.",
	Severity: Warning,
	FixDoc:   "Unsafe: renames a misspelt key, and quotes a value that should be text.",
	Doc: "A runtime ignores a key that it does not know, so a near miss such as `allowed_tools` silently does nothing. If the key would have changed nothing, or a wrong value gives the default that it names, as `context: main` does, it is info, and from edition 2 not raised. " +
		"It is an error if it gets the skill dropped, as `argument-hint: [file]` does on Copilot CLI. " +
		"On `generic` that hint is info, where the project shows signs of Copilot CLI. `context: fork` is info in a skill that uses `AskUserQuestion`, which a subagent lacks. So is a plugin's own MCP server that `allowed-tools` names without `plugin_PLUGIN_`. " +
		"From edition 2 on Claude Code, `hooks` must have the events and the form of a plugin's, and `model` must not be a near miss of an alias. A hook's dead script is info, and so are a matcher with arguments and a fork's `agent` that lacks its exact name or its plugin's prefix. " +
		"Other keys of your own are fine, except on a target that refuses them. The configuration's `fields` allows more.",
	Engine: analysis.Rule{Check: checkFields, Example: analysis.Example{
		Flags: "--target claude-code",
		Bad:   withHeader(exampleName + exampleDescription + "allowed_tools: Read\n"), Good: withHeader(exampleName + exampleDescription + "allowed-tools: Read\n"),
	}},
}

func checkFields(p *analysis.Pass) {
	if root := p.Skill.Header.Root(); root.Is(yamldoc.Map) {
		for _, pair := range root.Pairs {
			if d, odd := oddIndent(pair); odd {
				p.Report(d)
				return
			}
			checkKey(p, pair)
		}
		checkKeysUnderMetadata(p, root)
	}
	reports(profile.BadField, withQuotes)(p)
	reportRefusedKeys(p)
}

// withQuotes offers to quote a value that should be text.
func withQuotes(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	field, _ := p.Target.Field(problem.Subject)
	if value := p.Skill.Header.Root().Get(problem.Subject); field.Type == profile.Text && value.Display() != "" && !value.Is(yamldoc.String) {
		if written := value.Of(p.Skill.File.Text); (value.IsScalar() || value.Style == yamldoc.Flow) && value.Style != yamldoc.Alias && !strings.Contains(written, "\n") {
			d.Fix = analysis.Now(analysis.Unsafe(p.Edit("Put the value in quotes", source.Edit{Span: value.Span, Text: yamldoc.Quote(written)})))
		}
	}
	return true
}

// checkKeysUnderMetadata reports a key that changes what the runtime does, written one level too deep.
func checkKeysUnderMetadata(p *analysis.Pass, root *yamldoc.Node) {
	metadata := root.Get("metadata")
	if !metadata.Is(yamldoc.Map) {
		return
	}
	for _, pair := range metadata.Pairs {
		// A key of one word, such as model, may well be the author's own.
		field, known := p.Target.Field(pair.Key.Text)
		if known && strings.ContainsAny(field.Key, "-_") && field.Type != profile.Anything && root.Get(field.Key) == nil && !field.ChangesNothing(pair.Value) {
			p.Report(analysis.Diagnostic{
				Span: pair.Key.Span, Edition: 2,
				Message: runtime + " will not read " + quote(field.Key) + " under metadata", Help: "Move it to the top level of the frontmatter.",
			})
		}
	}
}

// reportRefusedKeys gives one finding for all the keys that the target refuses, less the slips and those that the user allows.
func reportRefusedKeys(p *analysis.Pass) {
	var refused []string
	var d analysis.Diagnostic
	for _, problem := range p.View.Problems {
		if problem.Cause != profile.UnknownKey || slices.Contains(p.Fields, problem.Subject) {
			continue
		}
		if _, misspelt := misspelling(p, problem.Subject); !misspelt {
			if refused = append(refused, problem.Subject); len(refused) == 1 {
				d = asDiagnostic(p, problem)
			}
		}
	}
	if len(refused) > 0 {
		d.Subject, d.Kind = strings.Join(refused, " "), profile.RefusedKey
		d.Message = runtime + " will refuse " + quoteAll(refused) + ", which the specification does not define"
		d.Help = `Move your own keys under "metadata:", or allow them with "fields" in .skillcheck.yaml.`
		p.Report(d)
	}
}
