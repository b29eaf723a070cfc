package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
)

var secretRule = Rule{
	ID:       "secret",
	Summary:  "A credential is written in the skill.",
	Severity: Error,
	Doc: "A key in a well-known format reaches the model's provider and everyone who has the skill. Placeholders and the key id in a signed AWS request are not reported, a private key in a test is info, and every output masks the key. " +
		"From edition 2 the key in a Firebase web app's settings is info; before it, so are Telegram, Discord and Tavily credentials. " +
		"References, workflows and all other files that the body leads to are read too. Only the configuration or a flag can switch this rule off; an ignore comment cannot.",
	Engine: analysis.Rule{Unignorable: true, SameOnEveryTarget: true, Check: checkSecrets, Example: analysis.Example{
		// In pieces, so that this file holds nothing that a scanner takes for a key.
		Bad: withBody("Use the token ghp" + "_" + "r8Kq2ZtV5mWx9LcB" + "4nYh7JdF3sGp6TaE1uNo."), Good: withBody("Use the token in $GITHUB_TOKEN."),
	}},
}

func checkSecrets(p *analysis.Pass) {
	for _, file := range p.Skill.Texts() {
		secrets := scan.Secrets(file.Text)
		counts := map[string]int{}
		for _, secret := range secrets {
			counts[secret.Of(file.Text)]++
		}
		for _, secret := range secrets {
			if count := counts[secret.Of(file.Text)]; count > 0 {
				delete(counts, secret.Of(file.Text))
				d := analysis.Diagnostic{
					File: file, Span: secret.Span,
					Message: "this looks like " + secret.Kind + ", which will reach the model and everyone who has the skill" + repeats(count),
					Help:    "Revoke it, since it stays in the history, and have the skill read it from an environment variable.",
				}
				if strings.HasSuffix(secret.Kind, "private key") && isTestFile(file.Path) {
					d.Severity, d.Help = Info, "If it was made only for this test, nothing need be done. Otherwise revoke it."
				}
				if secret.IsFirebaseKey(file.Text) {
					d.AdviceFrom, d.Help = 2, "A Firebase web app's key is public by design. See that it is restricted to Firebase's own APIs."
				}
				if secret.IsNewKind {
					d.Edition, d.Revision = 2, 2
				}
				p.Report(d)
			}
		}
	}
}

func isTestFile(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("/._-", r) }), func(word string) bool {
		return word == "test" || word == "tests" || word == "testdata" || word == "fixtures"
	})
}
