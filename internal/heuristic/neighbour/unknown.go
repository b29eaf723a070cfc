package neighbour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Evidence is what shows that a name was meant to be one of the repository's own.
type Evidence uint8

// The kinds of evidence.
const (
	None        Evidence = iota // it may as well be installed from elsewhere
	Order                       // the model is told to use it, with no word of where to get it
	Company                     // most names that are written like it in its text are neighbours'
	Likeness                    // a neighbour has nearly that name
	OwnPlugin                   // its prefix is a plugin of the repository
	WrongPrefix                 // the skill's own plugin has it, but is not named as its prefix says
	NoPrefix                    // it is called as an agent, and is one of the skill's own plugin, which gives it a prefix
	NotAnAgent                  // it is called as an agent, and is a skill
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

// isEverywhere reports whether a name needs no place in the repository.
func isEverywhere(name string) bool {
	return slices.Contains(everywhere, name) || source.HasAnyPrefix(name, "my-", "your-", "some-") || strings.HasSuffix(name, "-name") || strings.HasSuffix(name, "-slug") ||
		strings.HasSuffix(strings.TrimRight(name, "0123456789"), "-") // one of a numbered series of examples
}

// Unknowns returns what text names from start on, and the repository around folder does not have.
// parse gives the text's Markdown, and is called only if there is such a name.
func Unknowns(folder *bundle.Folder, text string, start int, parse func() *markdown.Doc) []Unknown {
	var found []Unknown
	var called []string       // a name that is right in prose may be wrong in a call
	index := map[string]int{} // into found, or -1 for a name that is accounted for
	lead := map[string]int{}  // for each noun, how many more of its names are neighbours' than are not
	commands := 0
	for m := range candidates(text, start, hasAgents(folder)) {
		if m.form == command {
			commands++
		}
		if m.isShortCommand() && (slices.Contains(builtIn, m.name) || !isTyped(text, m.Span)) {
			continue // only its company can tell
		}
		written := text[m.Start-len(m.prefix)-min(len(m.prefix), 1) : m.End]
		if isAgentCall(text, m) && len(called) < maxNames && !slices.Contains(called, written) {
			called = append(called, written)
			if unknown, ok := knownTo(folder).judgeCall(folder, m); ok && !isHedged(text, m.Span) && !parse().InComment(m.Start) {
				found = append(found, unknown)
			}
		}
		if i, ok := index[written]; ok {
			if i >= 0 {
				found[i].Count++
			}
			continue
		}
		if len(index) == maxNames {
			break
		}
		index[written] = -1
		if isEverywhere(m.name) || m.prefix == "" && (m.name == folder.Name() || m.form == command && opensHeading(text, m.Span)) {
			continue
		}
		if m.prefix == "" && (isSibling(folder, m.name) || knownTo(folder).has(".", m.name)) {
			lead[m.noun()]++
			continue
		}
		k := knownTo(folder)
		unknown, ok := k.judge(folder, text, m)
		if !ok && m.prefix != "" && (k.has(".", m.name) || k.has(".", m.prefix+"-"+m.name)) {
			lead[m.noun()]++
		}
		if !ok || mayBeAbsent(text, m.Span) {
			continue
		}
		if isExample(text, m.Span) || isShown(text, m, parse()) {
			delete(index, written)
			continue
		}
		if fence := parse().FenceAt(m.Start); fence != nil && fence.Info == "" && !isOrdered(text, m) {
			unknown.IsSure = false // it may be a sample of output
		}
		if index[written], found = len(found), append(found, unknown); unknown.Evidence <= Order && !isLoosePath(text, m.Span) && !m.isShortCommand() {
			lead[m.noun()]--
		}
	}
	for _, m := range inCompany(folder, text, start, commands > 1) {
		i, isSeen := index[m.name]
		switch k := knownTo(folder); {
		case isSeen && i >= 0:
			if found[i].Evidence <= Order && found[i].Noun != "agent" {
				found[i].Evidence = Company
			}
		case isSeen || len(index) >= maxNames || k.folders > maxFolders || k.others[m.name] || m.name == folder.Name():
		case isHedged(text, m.Span):
			index[m.name] = -1
		case parse().FenceAt(m.Start) == nil && !parse().InComment(m.Start):
			index[m.name], found = len(found), append(found, Unknown{Span: m.Span, Count: 1, Noun: m.noun(), Evidence: Company, Nearest: renamed(m.name, folder.Name(), k.skills)})
		}
	}
	for i, u := range found {
		isOutnumbered := lead[u.Noun] < 0 || isLoosePath(text, u.Span) && (lead[u.Noun] == 0 || isRoute(text, u.Span))
		if u.Evidence <= Order && !isOutnumbered && strings.ContainsAny(u.Of(text), "-_") {
			found[i].Evidence = Company
		}
	}
	return slices.DeleteFunc(found, func(u Unknown) bool {
		switch name := u.Of(text); u.Evidence {
		case None:
			// A word after a slash is another program's command as often as not, unless the text has the repository's own too.
			isAlone := u.Noun == "command" && !strings.Contains(name, "-") && lead["command"] <= 0
			return isAlone || !isPlainlyAName(text, u, parse()) || knownTo(folder).declares(folder, ".", name, true)
		case NoPrefix, NotAnAgent:
			return false
		case OwnPlugin:
			return knownTo(folder).declares(folder, cmp.Or(knownTo(folder).plugins[u.Prefix], "."), name, false)
		case WrongPrefix:
			return knownTo(folder).declares(folder, ".", u.Prefix+":"+name, true)
		default:
			return knownTo(folder).declares(folder, ".", name, !u.IsSure && u.Evidence != Order)
		}
	})
}

// isPlainlyAName reports whether a mention with no other evidence is written as no route, role or adjective would be.
func isPlainlyAName(text string, u Unknown, doc *markdown.Doc) bool {
	if u.Noun == "command" {
		return isTyped(text, u.Span) && doc.FenceAt(u.Start) == nil && !source.ContainsAny(text, "GET /", "POST /", "`/api/") // it tells of routes
	}
	isSetOff := u.End == len(text) || strings.IndexByte(markup+"\r\n", text[u.End]) >= 0
	return isSetOff && strings.Contains(u.Of(text), "-") && !endsWithArticle(text[:u.Start])
}

// isShown reports whether a name stands in a comment, a sample or code, where the model is not sent to it.
func isShown(text string, m mention, doc *markdown.Doc) bool {
	fence := doc.FenceAt(m.Start)
	if fence == nil {
		return doc.InComment(m.Start)
	}
	// A block with no language is a diagram or a checklist as often as code, and a call with a prefix is one in any language.
	isCall := m.prefix != "" && (m.form == command || m.form == agent)
	return !isCall && (m.form == inPath || m.form == prefixed || fence.Info != "" && fence.Info != "text") || isSample(text, fence)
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
	slip, edits := misspelt(m.name, folder.Name(), k.skills)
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
	if u.Nearest = cmp.Or(slip, renamed(m.name, folder.Name(), k.skills)); u.Nearest != "" {
		// A collection often puts its prefix on a skill's name, and a slip keeps the first word. Other likenesses come as often by chance.
		first, _, _ := strings.Cut(m.name, "-")
		u.Evidence, u.IsSure = Likeness, m.form == labelled && (strings.HasPrefix(slip, first+"-") || strings.HasSuffix(u.Nearest, "-"+m.name))
	} else if strings.Contains(m.name, "-") && (m.form == labelled && (isOrdered(text, m) || isPointedAt(text, m)) || m.form == inProse || m.form == command && isRun(text, m)) {
		u.Evidence = Order
	} else if m.form == command && k.hasKin(m.name) && !isRoute(text, m.Span) {
		u.Evidence = Likeness
	}
	return u, true
}

func (k *known) judgePrefixed(folder *bundle.Folder, text string, m mention, u Unknown) (Unknown, bool) {
	root, isPlugin := k.plugins[m.prefix]
	if bare := k.bare[m.prefix]; !isPlugin && bare != "" && k.pluginOf(bare) == "" {
		root, isPlugin = bare, true
	}
	own := k.pluginOf(folder.Dir)
	inFolder := func(p part) bool { return path.Base(path.Dir(p.file)) == m.prefix } // commands/git/status.md is /git:status
	switch {
	case isPlugin && (root == "" || k.has(root, m.name)), k.others[m.prefix+":"+m.name], slices.ContainsFunc(k.named[m.name], inFolder):
		return u, false
	case isPlugin:
		names := k.namesIn(root)
		// Some authors write a skill's documents in the same way, which the model can follow.
		u.Evidence, u.IsSure = OwnPlugin, m.form == command || len(k.named[m.name]) > 0 || !k.others[m.name]
		slip, _ := misspelt(m.name, "", names)
		if u.Nearest = cmp.Or(slip, renamed(m.name, "", names)); u.Nearest != "" {
			u.Nearest = m.prefix + ":" + u.Nearest
		} else {
			u.Nearest = k.qualified(m.name)
		}
		if m.form == prefixed && u.Nearest == "" && !isOrdered(text, m) {
			u.IsSure = false // a pointer to more reading, which no call depends on
		}
		return u, len(names) > 1 // a plugin of one skill may only teach another of its name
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
