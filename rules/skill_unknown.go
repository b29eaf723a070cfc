package rules

import (
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var skillUnknown = Rule{
	ID:       neighbour.RuleID,
	Summary:  "The model is sent to a skill, a command or an agent that the repository does not have.",
	Severity: Warning,
	Edition:  2,
	Doc: "A name counts when it is written as a skill's, a command's or an agent's, as in \"the `ferry` skill\", `/plugin:ferry` or `subagent_type: deck-hand`, or is a slip for a neighbour's. " +
		"It is a warning when its prefix is a plugin of the repository that lacks it, or a slip for the skill's own, or when a neighbour has nearly that name. " +
		"It is info when a neighbour's name only shares words with it, the model is told to use it with no word of where to get it, or most names beside it are neighbours'. " +
		"From edition 2 it is also info when [git's history](commands.md#history) shows that it was removed or renamed. " +
		"Also info: a `subagent_type` that names a skill or leaves out its plugin's prefix, and an order to start a neighbour that has `disable-model-invocation: true`. " +
		"Three or more such infos in a file make one. Examples, and sentences that allow for its absence, are passed over. A plugin's commands and agents are read only for prefixes and such orders.",
	Engine: analysis.Rule{Check: checkSkillNames, CheckManifest: checkPromptNames, SameOnEveryTarget: true, ReadsHistory: true, Revised: 3, Example: analysis.Example{
		Beside: otherSkill("hotel-booking", "hotel-booking", "Use when the user needs a room for the night."),
		Bad:    withBody("For a room, use the `hotel-boking` skill."), Good: withBody("For a room, use the `hotel-booking` skill."),
	}},
}

// foreignSkills is how many unknown names show that a skill is a guide to another set, where a likeness to a neighbour or a plugin is chance.
const foreignSkills = 3

type unknownIn struct {
	neighbour.Unknown
	file *source.File
}

func checkSkillNames(p *analysis.Pass) {
	s := p.Skill
	var mentions, former []unknownIn
	seen, isFormer, foreign := map[string]bool{}, map[string]bool{}, map[string]int{}
	search := func(file *source.File, parse func() *markdown.Doc) {
		for _, u := range neighbour.Unknowns(s.Folder, file, parse) {
			if u.Evidence == neighbour.Former {
				if name := u.Of(file.Text); !isFormer[name] {
					isFormer[name], former = true, append(former, unknownIn{u, file})
				}
				continue
			}
			if fault := faultOf(u, file); !seen[fault] {
				if seen[fault], mentions = true, append(mentions, unknownIn{u, file}); u.Nearest == "" && u.Evidence != neighbour.Manual {
					foreign[u.Prefix]++
				}
			}
		}
	}
	search(s.File, s.Markdown)
	for _, name := range s.References(reference.Options{}).Reached {
		if !reference.IsChecked(name) {
			continue
		}
		if file, err := s.Folder.Read(name); err == nil {
			search(file, parseOnce(file))
		}
	}
	var found []staleName
	for _, m := range mentions {
		if m.Evidence == neighbour.Company || m.Evidence == neighbour.Manual || m.Evidence != neighbour.None && foreign[m.Prefix] < foreignSkills {
			name := staleName{Diagnostic: unknownName(m.Unknown, m.file)}
			if m.Nearest != "" {
				name.meant = "perhaps " + quote(m.Nearest)
			}
			if !m.IsSure && m.Evidence <= neighbour.Likeness {
				name.kind = "are not in this repository, so they can be used only if they come from elsewhere"
			}
			found = append(found, name)
		}
	}
	for _, d := range foldNames(withFormer(found, former)) {
		p.Report(d)
	}
}

// faultOf is the same for the mentions that one change would mend.
func faultOf(u neighbour.Unknown, file *source.File) string {
	switch u.Evidence {
	case neighbour.WrongPrefix:
		return u.Prefix
	case neighbour.NoPrefix:
		return "no prefix"
	}
	return u.Prefix + ":" + u.Of(file.Text)
}

// checkPromptNames reads a plugin's commands and agents, which speak of the user's project too freely for any but the surest evidence to count.
func checkPromptNames(p *analysis.ManifestPass) {
	seen, isRead := map[string]bool{}, map[string]bool{} // a link or a copy has no fault of its own, so files go by their text
	for _, name := range p.Target.Plugins.Prompts(p.Folder, p.File) {
		file, err := p.Folder.Read(name)
		if err != nil || isRead[file.Text] {
			continue
		}
		isRead[file.Text] = true
		for _, u := range neighbour.Unknowns(p.Folder, file, parseOnce(file)) {
			isMiscalled := u.Evidence == neighbour.WrongPrefix && u.Nearest != "" || u.Evidence == neighbour.NoPrefix || u.Evidence == neighbour.Manual
			if u.Evidence == neighbour.OwnPlugin && u.IsSure {
				p.Report(unknownName(u, file))
			} else if fault := faultOf(u, file); isMiscalled && !seen[fault] {
				seen[fault], u.IsSure = true, false
				d := unknownName(u, file)
				d.Edition = analysis.NextEdition
				p.Report(d)
			}
		}
	}
}

func parseOnce(file *source.File) func() *markdown.Doc {
	return sync.OnceValue(func() *markdown.Doc {
		doc, _ := markdown.Parse(file.Text, 0) // past a limit it is empty
		return doc
	})
}

// withFormer adds what history shows: help for a name that is reported anyway, and info for any other.
// No finding moves or grows graver, so that a baseline and an exit code hold in a clone without history.
func withFormer(found []staleName, former []unknownIn) []staleName {
	for _, m := range former {
		name, fate := m.Of(m.file.Text), m.Fate
		commit := " in commit " + fate.Commit[:min(len(fate.Commit), 8)]
		what, help := " was removed"+commit, "Name what took the place of "+quotePath(fate.Was)+", say where to get it, or remove the mention."
		meant := ""
		if fate.NewName != "" {
			what, help, meant = " was renamed "+quote(fate.NewName)+commit, "Write the new name.", "now "+quote(fate.NewName)
		}
		switch i := slices.IndexFunc(found, func(d staleName) bool { return d.Of(d.File.Text) == name }); {
		case i < 0:
			d := analysis.Diagnostic{File: m.file, Span: m.Span, Severity: Info, Message: quote(name) + what + ", and is still named here" + repeats(m.Count), Help: help}
			found = append(found, staleName{d, "were removed or renamed, and are still named here", meant})
		case fate.NewName != "":
			found[i].Help, found[i].meant = "It"+what+". "+help, meant
		default:
			found[i].Help = "It" + what + ". " + found[i].Help
		}
	}
	return found
}

func unknownName(u neighbour.Unknown, file *source.File) analysis.Diagnostic {
	name := quote(u.Of(file.Text))
	d := analysis.Diagnostic{File: file, Span: u.Span, Revision: u.Since, Help: "Correct the name, or remove the mention."}
	if u.Nearest != "" {
		d.Help = "Did you mean " + quote(u.Nearest) + "?"
	}
	switch u.Evidence {
	case neighbour.OwnPlugin:
		d.Message = "the plugin " + quote(u.Prefix) + " has no skill, command or agent named " + name
	case neighbour.WrongPrefix:
		d.Message = "no plugin in this repository is named " + quote(u.Prefix) + ", which is given as the prefix of " + name
		d.Help = "The prefix is the name in the plugin's manifest. Correct the prefix and the name, or remove the mention."
		if u.Nearest != "" {
			d.Help = "The prefix is the name in the plugin's manifest. Write " + quote(u.Nearest) + ", and likewise wherever else this prefix stands."
		}
	case neighbour.NoPrefix:
		d.Severity, d.Message = Info, "the agent "+name+" is called without its plugin's prefix, so the call will fail once the plugin is installed, until the model adds that"
		d.Help = "Write " + quote(u.Nearest) + ", and likewise for the plugin's other agents."
		return d
	case neighbour.Manual:
		d.Severity, d.Message = Info, "the model is told to start the skill "+name+", whose "+invocation.ManualKey+" lets only a person do that"
		d.Help = "Remove that key from it, or have the model ask the user to start it."
		return d
	case neighbour.NotAnAgent:
		d.Message, d.Help = name+" is called as an agent, but here it is a skill", "Tell the model to use the skill, or start a general-purpose agent that does."
	default:
		d.Message = "there is no " + u.Noun + " named " + name + " in this repository"
	}
	if u.IsSure {
		d.Message += ", so a call by that name will fail" + repeats(u.Count)
	} else {
		d.Severity, d.Message = Info, d.Message+", so it can be used only if it comes from elsewhere"+repeats(u.Count)
	}
	return d
}
