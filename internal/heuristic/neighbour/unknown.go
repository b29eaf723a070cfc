package neighbour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/history"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Evidence is what shows that a name was meant to be one of the repository's own.
type Evidence uint8

// The kinds of evidence.
const (
	None        Evidence = iota // it may as well be installed from elsewhere
	Order                       // the model is told to use it, with no word of where to get it
	Company                     // most names that are written like it in its text are neighbours', or it is set off and a slip for one
	Likeness                    // a neighbour has nearly that name
	OwnPlugin                   // its prefix is a plugin of the repository
	WrongPrefix                 // the skill's own plugin has it, but is not named as its prefix says
	NoPrefix                    // it is called as an agent, and is one of the skill's own plugin, which gives it a prefix
	NotAnAgent                  // it is called as an agent, and is a skill
	Manual                      // the model is told to start it, and it is one that only a person can
	Former                      // the repository once had it
)

// Unknown is the first mention in a text of a skill, a command or an agent that its repository lacks.
type Unknown struct {
	source.Span
	Prefix   string // the plugin that it is said to be in, if any
	Noun     string // "skill", "command" or "agent", by how it is written
	Evidence Evidence
	IsSure   bool
	Nearest  string // what was probably meant, if anything
	Count    int
	Since    int          // the first revision that finds it, if an earlier one did not
	Fate     history.Fate // of a former name
}

// maxNames bounds how many names in one text are compared with every skill's.
const maxNames = 200

// everywhere are skills, commands and agents that runtimes come with or that most users have, and words that stand for any.
var everywhere = []string{
	"docx", "pdf", "pptx", "xlsx", "skill-creator", "skill-installer", "frontend-design", "imagegen", "openai-docs", "simplify", "loop",
	"canvas-design", "mcp-builder", "webapp-testing", "claude-api", "artifact-design", "deep-research", "find-skills", "update-config",
	"code-review", "security-review", "pr-comments", "release-notes", "add-dir", "reload-plugins", "reload-skills", "output-style", "terminal-setup",
	"general-purpose", "claude-code-guide", "statusline-setup",
	"this", "name", "skill", "skillname", "other-skill", "slash-command", "user-invoked", "model-invoked",
}

// builtIn are the commands of one word that runtimes come with. A plugin may have its own of that name.
var builtIn = []string{
	"batch", "clear", "compact", "config", "context", "cost", "debug", "doctor", "exit", "help", "hooks", "init", "login", "mcp", "memory", "model", "agents",
	"permissions", "plan", "plugin", "resume", "review", "rewind", "schedule", "skills", "status", "usage", "goal",
	"new", "rename", "sandbox", "vim", "insights", "ultrareview", "ultraplan", "export", "tasks", "theme", "effort",
}

// builtInAgents are the agents of one word that runtimes come with.
var builtInAgents = []string{"explore", "explorer", "general", "build", "worker"}

// isEverywhere reports whether a name needs no place in the repository.
func isEverywhere(name string) bool {
	return slices.Contains(everywhere, name) || source.HasAnyPrefix(name, "my-", "your-", "some-") || source.HasAnySuffix(name, "-name", "-slug") ||
		strings.HasSuffix(strings.TrimRight(name, "0123456789"), "-") || // one of a numbered series of examples
		len(name) > 1 && slices.Contains([]string{"skill-", "agent-", "command-", "plugin-"}, name[:len(name)-1]) // or of a lettered one
}

// judge returns what is to be said of a name, unless it is accounted for.
func (k *known) judge(folder *bundle.Folder, text string, m mention) (Unknown, bool) {
	u := Unknown{Span: m.Span, Count: 1, Prefix: m.prefix, Noun: m.noun()}
	switch {
	case k.folders > maxFolders || len(k.parts) < 2:
		return u, false
	case m.prefix != "":
		return k.judgePrefixed(folder, text, m, u)
	case k.others[m.name]:
		return u, false
	case m.form == agent, m.isShortCommand():
		return u, true
	}
	slip, edits := k.skills().misspelt(m.name, folder.Name())
	if slip != "" && m.form == command && isRoute(text, m.Span) {
		return u, false
	}
	if slip != "" && edits <= 1 {
		u.Nearest, u.Evidence, u.IsSure = slip, Likeness, (m.form != command || strings.Contains(m.name, "-")) && !hasSameWords(m.name, slip)
		if len(slip) == len(m.name) && slip[0] != m.name[0] {
			u.IsSure = false // another first letter makes another word
		}
		return u, true
	}
	if m.form == inPath || m.form == inProse && !isInvoked(text, m) {
		return u, false
	}
	if u.Nearest = cmp.Or(slip, k.skills().renamed(m.name, folder.Name())); u.Nearest != "" {
		// A collection often puts its prefix on a skill's name, and a slip keeps the first word. Other likenesses come as often by chance.
		first, _, _ := strings.Cut(m.name, "-")
		u.Evidence, u.IsSure = Likeness, m.form == labelled && (strings.HasPrefix(slip, first+"-") || strings.HasSuffix(u.Nearest, "-"+m.name))
	} else if strings.Contains(m.name, "-") && isOrder(text, m) {
		u.Evidence = Order
	} else if m.form == command && k.hasKin(m.name) && !isRoute(text, m.Span) {
		u.Evidence = Likeness
	}
	return u, true
}

// isOrder reports whether the words around a name send the model to it. judge has let a name in prose through only after such words.
func isOrder(text string, m mention) bool {
	return m.form == inProse || m.form == labelled && (isOrdered(text, m) || isPointedAt(text, m)) || m.form == command && isRun(text, m)
}

func (k *known) judgePrefixed(folder *bundle.Folder, text string, m mention, u Unknown) (Unknown, bool) {
	root, isPlugin := k.plugins[m.prefix]
	if bare := k.bare[m.prefix]; !isPlugin && bare != "" && k.pluginOf(bare) == "" {
		root, isPlugin = bare, true
	}
	own := k.pluginOf(folder.Dir)
	inFolder := func(p *part) bool { return path.Base(path.Dir(p.file)) == m.prefix } // commands/git/status.md is /git:status
	switch {
	case isPlugin && (root == "" || k.listsParts[m.prefix] || k.has(root, m.name)), k.others[m.prefix+":"+m.name], slices.ContainsFunc(k.named[m.name], inFolder):
		return u, false
	case isPlugin:
		parts := k.rosterOf(folder, root)
		// Some authors write a skill's documents in the same way, which the model can follow.
		u.Evidence, u.IsSure = OwnPlugin, m.form == command || len(k.named[m.name]) > 0 || !k.others[m.name]
		slip, _ := parts.misspelt(m.name, "")
		if u.Nearest = cmp.Or(slip, parts.renamed(m.name, "")); u.Nearest != "" {
			u.Nearest = m.prefix + ":" + u.Nearest
		} else {
			u.Nearest = k.qualified(m.name)
		}
		if m.form == prefixed && u.Nearest == "" && !isOrdered(text, m) {
			u.IsSure = false // a pointer to more reading, which no call depends on
		}
		return u, parts.size > 1 // a plugin of one skill may only teach another of its name
	case k.groups[m.prefix] && m.form == command && !k.others[m.name] && !k.others[m.prefix+"-"+m.name]:
		u.Evidence = Company
		return u, true
	case own == "" || m.prefix == "skill" || strings.HasSuffix(m.prefix, "my-plugin"):
		return u, false
	case !k.has(k.plugins[own], m.name):
		// A word of the plugin's name is often what it was called before it was renamed or split.
		u.Evidence, u.Nearest = WrongPrefix, k.qualified(m.name)
		if u.Nearest == "" {
			u.Nearest = k.qualified(m.prefix + "-" + m.name)
		}
		return u, m.form != prefixed && strings.Contains("-"+own+"-", "-"+m.prefix+"-")
	}
	// Any other prefix may be that of a plugin from which the skill was copied.
	isKin := strings.Contains(own, m.prefix) || strings.Contains(m.prefix, own) || m.prefix == path.Base(k.plugins[own])
	u.Evidence, u.Nearest, u.IsSure = WrongPrefix, own+":"+m.name, isKin && m.name != folder.Name() && isOrdered(text, m)
	return u, isKin || m.form != prefixed
}
