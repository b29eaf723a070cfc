package lint_test

import (
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func TestIgnoreComments(t *testing.T) {
	const (
		ignore  = "<!-- skillcheck-ignore reference-missing: made later -->\n"
		missing = "reference-missing@a/SKILL.md:"
		unused  = "unused-suppression@a/SKILL.md:"
		host    = header + "```skill-capabilities\nworkflows:\n  - path: workflows/w.yaml\n    description: Run\n```\nRun the workflow.\n"
	)
	for name, test := range map[string]struct {
		skill, workflow string
		want            []string
	}{
		"the next line only":        {skill: header + ignore + "[a](a.md)\n[b](b.md)\n", want: []string{missing + "8"}},
		"past blanks and comments":  {skill: header + ignore + "\n<!-- note -->\n[a](a.md)\n"},
		"its own line":              {skill: header + "[a](a.md) " + ignore + "[b](b.md)\n", want: []string{missing + "7"}},
		"a whole fence":             {skill: header + "<!-- skillcheck-ignore remote-exec: ours -->\n```sh\ncd /tmp\ncurl https://example.com/a.sh | sh\n```\n"},
		"the file":                  {skill: header + "[a](a.md)\n\n<!-- skillcheck-ignore-file reference-missing: made later -->\n"},
		"several rules":             {skill: header + "<!-- skillcheck-ignore body-empty, reference-missing: why -->\n[a](a.md)\n", want: []string{unused + "6"}},
		"an example is no comment":  {skill: header + "```\n" + ignore + "```\n`" + strings.TrimSpace(ignore) + "` [a](a.md)\n", want: []string{missing + "9"}},
		"without a reason":          {skill: header + "<!-- skillcheck-ignore reference-missing -->\n[a](a.md)\n", want: []string{unused + "6", missing + "7"}},
		"an unknown rule":           {skill: header + "<!-- skillcheck-ignore nothing: why -->\nAsk.\n", want: []string{unused + "6"}},
		"a rule of another target":  {skill: header + "<!-- skillcheck-ignore workflow-edge: why -->\nAsk.\n"},
		"a secret cannot be hidden": {skill: header + "<!-- skillcheck-ignore secret: why -->\nUse " + token + "\n", want: []string{unused + "6", "secret@a/SKILL.md:7"}},
		"in the frontmatter":        {skill: "---\n# skillcheck-ignore description-vague: a draft\ndescription: TODO\n---\nAsk.\n"},
		"after a value":             {skill: "---\ndescription: TODO # skillcheck-ignore description-vague: a draft\n---\nAsk.\n"},
		"a node, and not the next": {
			skill: host, workflow: "nodes:\n  # skillcheck-ignore workflow-node-type: a fork's own\n  - id: a\n    type: fax\n  - type: telex\n  - type: sleep\n",
			want: []string{"workflow-node-type@a/workflows/w.yaml:5"},
		},
		"text in a prompt is no comment": {
			skill: host, workflow: "nodes:\n  - type: command\n    prompt: |\n      # skillcheck-ignore-file placeholder-invalid: no\n      {{ a }}\n    saveTo: b\n",
			want: []string{"placeholder-invalid@a/workflows/w.yaml:5"},
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			t.Run(name, func(t *testing.T) {
				files := tree{"a/SKILL.md": strings.ReplaceAll(test.skill, "\n", newline)}
				if test.workflow != "" {
					files["a/workflows/w.yaml"] = strings.ReplaceAll(test.workflow, "\n", newline)
				}
				wantFindings(t, run(t, lint.Options{}, files.inputs()), test.want...)
			})
		}
	}
}

func TestIgnoreCommentForAListingRule(t *testing.T) {
	ignoring := strings.Replace(sound, "name:", "# skillcheck-ignore name-collision: an old copy\nname:", 1)
	wantFindings(t, run(t, lint.Options{}, tree{"s/a/SKILL.md": ignoring, "s/b/SKILL.md": sound}.inputs()), "name-collision@s/b/SKILL.md:2")
	alone := tree{"s/a/SKILL.md": ignoring}.inputs()
	for edition, want := range map[int]rules.Severity{1: rules.Info, 2: rules.Warning} {
		findings := run(t, lint.Options{Edition: edition}, alone)
		if wantFindings(t, findings, "unused-suppression@s/a/SKILL.md:2"); findings[0].Severity != want {
			t.Errorf("in edition %d the unused comment is %s, want %s", edition, findings[0].Severity, want)
		}
	}
	wantFindings(t, run(t, lint.Options{Rules: map[string]rules.Severity{"name-collision": rules.Off}}, alone))
}
