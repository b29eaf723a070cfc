package claudecode

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var (
	modelAliases  = []string{"sonnet", "opus", "haiku", "fable", "inherit"}
	builtInAgents = []string{"Explore", "Plan", "general-purpose"}
	// agentKeys and commandKeys are those that change how a plugin's agent or command runs.
	agentKeys   = []string{"tools", "disallowedTools", "model", "maxTurns", "skills", "effort", "memory", "isolation", "background"}
	commandKeys = []string{allowedKey, "disallowed-tools", invocation.ManualKey, "model"}
)

// flaws takes the key at fault, what is wrong, what the runtime will do, and the help.
type flaws func(key, cause, will, help string)

// checkSkillSettings reports a model or an agent that the runtime does not find.
func checkSkillSettings(l *profile.Loader) {
	reporter := func(isAdvice bool) flaws {
		return func(key, cause, will, help string) {
			l.Report(asProblem(plugin.Problem{Span: l.Skill.Place(key), Effect: plugin.Flaw(will), Cause: cause, Help: help}, isAdvice))
		}
	}
	checkModel(l.Keys, reporter(false))
	checkForkAgent(l, reporter(true)) // too few real cases have shown how often that is right
}

// checkForkAgent reports a fork whose agent is a slip for a built-in one, or the plugin's own under another name.
func checkForkAgent(l *profile.Loader, report flaws) {
	agent, shipment := l.Keys.Get("agent").Str(), l.Place.Plugin
	if agent == "" || l.Keys.Get("context").Str() != "fork" || slices.Contains(builtInAgents, agent) {
		return
	}
	// An agent of the project's own may have any name, a built-in one's in small letters too.
	nameIn := func(dir string) string { return agentsIn(l.Skill.Folder, dir)[agent] }
	meant, distance := suggest.Nearest(agent, builtInAgents)
	switch {
	case nameIn(path.Join(l.Skill.Folder.Repository, ".claude")) != "":
		return
	case shipment.Name != "" && nameIn(shipment.Root) != "":
		meant = shipment.Name + ":" + nameIn(shipment.Root)
	case distance > 1 || distance == 1 && len(agent) > len(meant) || nameIn(path.Join(l.Skill.Folder.Dir, "../..")) != "": // "explorer" is a word of its own
		return
	}
	report("agent", "no agent is named "+source.Quote(agent), "run the skill on general-purpose instead", "Write "+source.Quote(meant)+".")
}

// agentsIn returns the name of each agent under dir, with its subfolders as prefixes, by that of its file and by the one in its frontmatter.
func agentsIn(near *bundle.Folder, dir string) map[string]string {
	type key string
	return bundle.Once(near.Shared, key(dir), func() map[string]string {
		folder, names := plugin.Open(near, path.Join(dir, "agents")), map[string]string{}
		for _, name := range folder.Files(".") {
			stem, isMarkdown := strings.CutSuffix(name, ".md")
			if file, err := folder.Read(name); err == nil && isMarkdown {
				header, _ := promptHeaderAt(file.Text, source.AfterBOM(file.Text))
				_, declared, _ := strings.Cut(linesOfKey(file.Text, header, "name").Of(file.Text), ":")
				declared, _, _ = strings.Cut(declared, "#")
				groups, base := path.Split(stem)
				own := cmp.Or(strings.Trim(declared, " \t\r\n\"'"), base)
				names[own] = strings.ReplaceAll(groups, "/", ":") + own
				names[base] = cmp.Or(names[base], names[own])
			}
		}
		return names
	})
}

// checkModel passes over the names that a gateway or a later version may know, and so over the rarer aliases.
func checkModel(keys *yamldoc.Node, report flaws) {
	written := keys.Get("model").Str()
	model := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(written)), "[1m]")
	if model == "" || slices.Contains(modelAliases, model) {
		return
	}
	family := strings.TrimRight(strings.TrimPrefix(model, "claude "), "0123456789.- ")
	if model == "default" || model == "auto" {
		family = "inherit"
	}
	if i := slices.IndexFunc(modelAliases, func(alias string) bool { return alias == family || suggest.IsOneSlip(alias, family) }); i >= 0 {
		report("model", source.Quote(written)+" is neither an alias nor a model's ID", "ask for a model of that name", "Write "+source.Quote(modelAliases[i])+", or a whole ID.")
	}
}

// checkSettings reports the keys of the agent or command of the plugin in root that do not do what they say.
func checkSettings(r *plugin.Reader, header source.Span, keys *yamldoc.Node, isAgent bool, pluginName, root string) {
	if !keys.Is(yamldoc.Map) {
		return
	}
	report := func(key, cause, will, help string) {
		if hasOtherManifest(r.Folder, root) { // the file may be another agent's
			return
		}
		at := source.LineAt(r.File.Text, cmp.Or(linesOfKey(r.File.Text, header, key).Start, header.Start)).Span
		r.Report(plugin.Frontmatter, at, plugin.Flaw(will).Since(3), cause, help).Subject = key
	}
	checkModel(keys, report)
	known := agentKeys
	if !isAgent {
		known = commandKeys
	}
	told := map[string]bool{}
	for _, pair := range keys.Pairs {
		key := pair.Key.Text
		if slices.Contains(known, key) || key == "name" || key == "description" || invocation.IsOff(pair.Value) {
			continue
		}
		meant, distance := suggest.Nearest(key, known)
		if distance != 0 || told[meant] {
			continue
		}
		told[meant] = true
		if keys.Get(meant) == nil {
			report(key, source.Quote(key)+" is not the key "+source.Quote(meant), "ignore it", "Write "+source.Quote(meant)+".")
		}
	}
	if isAgent {
		checkPreloads(r, keys.Get("skills"), pluginName, root, report)
	}
}

// checkPreloads reports the plugin's own skills that an agent asks for, and that are kept from the model.
func checkPreloads(r *plugin.Reader, list *yamldoc.Node, pluginName, root string, report flaws) {
	var manual []string
	for _, item := range plugin.Items(list) {
		for _, name := range strings.Fields(strings.ReplaceAll(item.Str(), ",", " ")) {
			if file, err := r.Folder.Read(path.Join(root, plugin.SkillsFolder, strings.TrimPrefix(name, pluginName+":"), skill.FileName)); err == nil {
				if model, _ := invocation.Starters(file.Text); !model {
					manual = append(manual, source.Quote(name))
				}
			}
		}
	}
	if manual != nil {
		report("skills", invocation.ManualKey+" is set in "+strings.Join(manual, " and "), "start the agent without those instructions",
			`Remove that key from the skill. To keep the skill out of the user's menu, write "`+invocation.UserKey+`: false".`)
	}
}
