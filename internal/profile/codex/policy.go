package codex

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const policyFile = "agents/openai.yaml"

// hiddenByPolicy returns why the skill's own settings keep it from the model, or "". Settings with a fault are ignored whole.
func hiddenByPolicy(folder *bundle.Folder) string {
	if entry, ok := folder.Find(policyFile); !ok || !entry.Exact {
		return ""
	}
	file, err := folder.Read(policyFile)
	if err != nil {
		return ""
	}
	doc, _ := yamldoc.Parse(file.Text, source.Span{End: len(file.Text)})
	if doc == nil || slices.ContainsFunc([]string{"interface", "dependencies"}, func(key string) bool {
		return doc.Root.Get(key).Display() != "" && !doc.Root.Get(key).Is(yamldoc.Map)
	}) {
		return ""
	}
	policy := doc.Root.Get("policy")
	var products []string
	if list := policy.Get("products"); list != nil {
		for _, item := range list.Items {
			products = append(products, strings.ToLower(item.Text))
		}
	}
	switch implicit := policy.Get("allow_implicit_invocation"); {
	case slices.ContainsFunc(products, func(product string) bool { return product != "codex" && product != "chatgpt" && product != "atlas" }):
	case len(products) > 0 && !slices.Contains(products, "codex"):
		return "policy.products in " + policyFile + " does not name codex"
	case implicit.Is(yamldoc.Bool) && strings.EqualFold(implicit.Text, "false"):
		return "policy.allow_implicit_invocation is false in " + policyFile + ", so only a person can start it"
	}
	return ""
}
