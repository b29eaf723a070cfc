package codex

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const yamlText = plugin.Text | plugin.Scalar

// settingsKeys are those of agents/openai.yaml.
var settingsKeys = []plugin.Key{
	{Name: "interface", Shape: plugin.Object | plugin.Null, OnlyShown: true, Keys: []plugin.Key{
		{Name: "display_name", Shape: yamlText}, {Name: "short_description", Shape: yamlText}, {Name: "default_prompt", Shape: yamlText},
		{Name: "brand_color", Shape: yamlText}, {Name: "icon_small", Shape: yamlText}, {Name: "icon_large", Shape: yamlText},
	}},
	{Name: "policy", Shape: plugin.Object | plugin.Null, Keys: []plugin.Key{{Name: "allow_implicit_invocation", Shape: plugin.Switch | plugin.Null}}},
	{Name: "dependencies", Shape: plugin.Object | plugin.Null, Keys: []plugin.Key{{Name: "tools", Shape: plugin.Objects | plugin.Null}}},
}

// readSettings checks the file beside a skill that says how it is shown and started. No fault in it stops the skill.
func readSettings(r *plugin.Reader) {
	if !plugin.IsSkill(r.Folder, ".") {
		return
	}
	lost := plugin.Flaw("ignore all of its settings")
	doc, fault := yamldoc.Parse(r.File.Text, source.Span{End: len(r.File.Text)})
	if fault != nil {
		r.Report(plugin.Syntax, fault.Span, lost, "the file is not YAML: "+fault.Problem, fault.Advice)
		return
	}
	r.Keys(doc.Root, settingsKeys, lost)
	for _, section := range settingsKeys {
		for _, key := range section.Keys {
			if pair, ok := doc.Root.Pair(key.Name); ok && doc.Root.Get(section.Name).Get(key.Name) == nil {
				r.Report(plugin.Field, pair.Key.Span, section.Ignored(), source.Quote(key.Name)+" is not under "+source.Quote(section.Name), "Indent it, and any others of its kind, below a line "+source.Quote(section.Name+":")+".")
				break
			}
		}
	}
	for _, key := range []string{"icon_small", "icon_large"} {
		// A plugin's skills may share the icons at its root.
		if icon := doc.Root.Get("interface").Get(key); icon.Str() != "" && !strings.HasPrefix(path.Clean(icon.Text), "..") {
			r.Follow(icon.Span, ".", icon.Text, plugin.FileOrFolder, plugin.Remark("show no icon"))
		}
	}
}

func readStraySettings(r *plugin.Reader) {
	if !plugin.IsSkill(r.Folder, ".") || !source.ContainsAny(r.File.Text, "interface:", "allow_implicit_invocation") {
		return
	}
	effect := plugin.Remark("ignore it") // only how the skill is shown is lost
	if source.ContainsAny(r.File.Text, "policy:", "allow_implicit_invocation", "dependencies:") {
		effect = ignored
	}
	r.Misplaced(".", settingsPath, effect)
}

// hiddenByPolicy returns why the skill's own settings keep it from the model, or "". Settings with a fault are ignored whole.
func hiddenByPolicy(folder *bundle.Folder) string {
	if !plugin.Has(folder, settingsPath) {
		return ""
	}
	file, err := folder.Read(settingsPath)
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
		return "policy.products in " + settingsPath + " does not name codex"
	case implicit.Is(yamldoc.Bool) && strings.EqualFold(implicit.Text, "false"):
		return "policy.allow_implicit_invocation is false in " + settingsPath + ", so only a person can start it"
	}
	return ""
}
