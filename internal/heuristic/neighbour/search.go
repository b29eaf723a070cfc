package neighbour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/history"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Unknowns returns what a file names, and the repository around folder does not have or the model cannot start.
// parse gives the file's Markdown, and is called only if there is such a name.
func Unknowns(folder *bundle.Folder, file *source.File, parse func() *markdown.Doc) []Unknown {
	text := file.Text
	s := search{folder: folder, text: text, parse: parse, mayAsk: history.MayAsk(folder), index: map[string]int{}, lead: map[string]int{}}
	var commands []int
	for m := range candidates(text, hasAgents(folder)) {
		if len(s.index) == maxNames {
			break
		}
		if m.form == command {
			commands = append(commands, m.Start)
		}
		if s.checkCall(m); !m.isShortCommand() || !slices.Contains(builtIn, m.name) && isTyped(text, m.Span) {
			s.add(m)
			s.doubt(m)
		}
	}
	if strings.EqualFold(file.Path, "SKILL.md") { // references are long, and seldom send the model on
		s.addByCompany(commands)
	}
	for i, u := range s.found {
		isOutnumbered := s.lead[u.Noun] < 0 || isLoosePath(text, u.Span) && (s.lead[u.Noun] == 0 || isRoute(text, u.Span))
		if u.Evidence <= Order && !isOutnumbered && strings.ContainsAny(u.Of(text), "-_") {
			s.found[i].Evidence = Company
		}
	}
	return append(slices.DeleteFunc(s.found, s.isAccountedFor), s.former()...)
}

// search is what is known of one text so far.
type search struct {
	folder *bundle.Folder
	text   string
	parse  func() *markdown.Doc
	mayAsk bool // history

	doubts []mention // what to look up there
	found  []Unknown
	called []string       // the names whose call has been checked
	index  map[string]int // into found, or -1 for a name that is accounted for
	lead   map[string]int // for each noun, how many more of its names are neighbours' than are not
}

// checkCall is for a name that may be right in prose, and wrong in a call.
func (s *search) checkCall(m mention) {
	written := m.written(s.text)
	if len(s.called) == maxNames || slices.Contains(s.called, written) {
		return
	}
	u, isWrong := Unknown{Span: m.Span, Count: 1, Prefix: m.prefix, Noun: m.noun(), Evidence: Manual}, false
	switch {
	case isAgentCall(s.text, m):
		u, isWrong = knownTo(s.folder).judgeCall(s.folder, m)
	case isSkillCall(s.text, m) && m.name != s.folder.Name():
		isWrong = isManual(s.folder, m) && !isShown(s.text, m, s.parse())
	default:
		return
	}
	if s.called = append(s.called, written); isWrong && !isHedged(s.text, m.Span) && !s.parse().InComment(m.Start) {
		s.found = append(s.found, u)
	}
}

// add takes a name that is written as a skill's, a command's or an agent's.
func (s *search) add(m mention) {
	folder, text, written := s.folder, s.text, m.written(s.text)
	if i, ok := s.index[written]; ok {
		if i >= 0 {
			s.found[i].Count++
		}
		return
	}
	s.index[written] = -1
	if isEverywhere(m.name) || m.prefix == "" && (m.name == folder.Name() || m.form == command && opensHeading(text, m.Span)) {
		return
	}
	if m.prefix == "" && (isSibling(folder, m.name) || knownTo(folder).has(".", m.name)) {
		s.lead[m.noun()]++
		return
	}
	k := knownTo(folder)
	unknown, ok := k.judge(folder, text, m)
	if !ok && m.prefix != "" && (k.has(".", m.name) || k.has(".", m.prefix+"-"+m.name)) {
		s.lead[m.noun()]++
	}
	if !ok || mayBeAbsent(text, m.Span) {
		return
	}
	if isExample(text, m.Span) || isShown(text, m, s.parse()) {
		delete(s.index, written)
		return
	}
	if m.form == command && strings.Contains(text, "</"+written+">") { // a closing tag; this reads all the text, so it comes once for a name
		return
	}
	if fence := s.parse().FenceAt(m.Start); fence != nil && fence.Info == "" && !isOrdered(text, m) {
		unknown.IsSure = false // it may be a sample of output
	}
	if text[m.Start-1] == '$' || strings.HasPrefix(strings.TrimLeft(text[m.End:], markup+" "), "技能") {
		unknown.Since = 2
	}
	s.index[written], s.found = len(s.found), append(s.found, unknown)
	if unknown.Evidence <= Order && !isLoosePath(text, m.Span) && !m.isShortCommand() {
		s.lead[m.noun()]--
	}
}

// addByCompany looks around the names of siblings, and around the commands if there are several.
func (s *search) addByCompany(commands []int) {
	places, others := siblingsOf(s.folder).placesIn(s.text, s.folder.Name())
	if len(commands) > 1 {
		places = append(places, commands...)
	}
	for row := range rowsAround(s.text, places) {
		if len(row) == 1 {
			s.checkCall(row[0])
		}
		for _, m := range oddOnesOut(s.folder, s.text, row) {
			s.addStray(m)
		}
	}
	s.addSlips(others)
}

// addStray takes a name that only its company shows to be one.
func (s *search) addStray(m mention) {
	s.doubt(m)
	i, isSeen := s.index[m.name]
	switch k := knownTo(s.folder); {
	case isSeen && i >= 0:
		if s.found[i].Evidence <= Order && s.found[i].Noun != "agent" {
			s.found[i].Evidence = Company
		}
	case isSeen || len(s.index) >= maxNames || k.folders > maxFolders || k.others[m.name] || m.name == s.folder.Name():
	case isHedged(s.text, m.Span):
		s.index[m.name] = -1
	case s.parse().FenceAt(m.Start) == nil && !s.parse().InComment(m.Start):
		s.index[m.name] = len(s.found)
		s.found = append(s.found, Unknown{Span: m.Span, Count: 1, Noun: m.noun(), Evidence: Company, Nearest: k.skills().renamed(m.name, s.folder.Name())})
	}
}

// isAccountedFor makes the costly checks, which only a name that has come this far needs.
func (s *search) isAccountedFor(u Unknown) bool {
	declares := func(root, name string, isQuick bool) bool {
		return knownTo(s.folder).declares(s.folder, root, name, isQuick)
	}
	switch name := u.Of(s.text); u.Evidence {
	case None:
		// A word after a slash is another program's command as often as not, unless the text has the repository's own too.
		isAlone := u.Noun == "command" && !strings.Contains(name, "-") && s.lead["command"] <= 0
		return isAlone || !isPlainlyAName(s.text, u, s.parse())
	case NoPrefix, NotAnAgent, Manual:
		return false
	case OwnPlugin: // in Gemini CLI, /git:log is the file git/log.toml, which a text may show
		return strings.Contains(s.text, "/"+name+".toml") || declares(cmp.Or(knownTo(s.folder).plugins[u.Prefix], "."), name, false)
	case WrongPrefix:
		return declares(".", u.Prefix+":"+name, true)
	default:
		return declares(".", name, !u.IsSure && u.Evidence != Order)
	}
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
