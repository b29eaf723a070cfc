package neighbour

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/history"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxDoubts bounds how many mentions in one text are looked up in history.
const maxDoubts = 2000

// doubt keeps a mention for history to judge, unless it plainly names what is there. A path is another rule's.
func (s *search) doubt(m mention) {
	if !s.mayAsk || len(s.doubts) == maxDoubts || m.form == inPath || isEverywhere(m.name) || m.prefix == "" && m.form != command && slices.Contains(builtInAgents, m.name) {
		return
	}
	if m.prefix != "" || m.name != s.folder.Name() && !isSibling(s.folder, m.name) && !slices.Contains(builtIn, m.name) {
		s.doubts = append(s.doubts, m)
	}
}

// doubtMarked adds the names that only backticks set off, if something else hints at a skill. Most are options and packages, which should not start git.
func (s *search) doubtMarked() {
	for at := 0; ; {
		i := strings.IndexByte(s.text[at:], '`')
		if i < 0 {
			return
		}
		m := mention{Span: wordAround(s.text, at+i+1), form: marked}
		if m.Start < m.End && strings.HasPrefix(s.text[m.End:], ":") {
			m.prefix, m.Span = m.Of(s.text), wordAround(s.text, m.End+1)
		}
		if m.name, at = m.Of(s.text), m.End; m.name == "" || m.prefix == "" && !strings.Contains(m.name, "-") || m.name[0] < 'a' || !strings.HasPrefix(s.text[at:], "`") {
			continue
		}
		if at++; siblingsOf(s.folder).openings[firstWord(m.name)] || isSentTo(s.text, m) {
			s.doubt(m)
		}
	}
}

// former returns the names in the text that the repository had, and has no more.
func (s *search) former() (found []Unknown) {
	if !s.mayAsk {
		return nil
	}
	s.doubtMarked()
	slices.SortStableFunc(s.doubts, func(a, b mention) int { return a.Start - b.Start })
	index := map[string]int{} // into found, or -1 for a name that is accounted for
	for _, m := range slices.CompactFunc(s.doubts, func(a, b mention) bool { return a.Start == b.Start }) {
		if i, ok := index[m.name]; ok {
			if i >= 0 {
				found[i].Count++
			}
			continue
		}
		// Git comes last, since it costs more than all else.
		if !knownTo(s.folder).lacks(m) || isExample(s.text, m.Span) || m.form == command && m.prefix == "" && isRoute(s.text, m.Span) {
			continue
		}
		line := lineAround(s.text, m)
		if mayBeAbsent(s.text, m.Span) || opensHeading(s.text, m.Span) || source.ContainsAny(line, changes...) {
			index[m.name] = -1
			continue
		}
		if isShown(s.text, m, s.parse()) || s.mayBeOutput(m) || isInRecord(s.text, m) {
			continue
		}
		fate, ok := s.fateOf(m.name)
		isBesideNew := strings.Contains(fate.NewName, "-") && strings.Contains(line, fate.NewName)
		if index[m.name] = -1; ok && !isBesideNew && !knownTo(s.folder).declares(s.folder, ".", m.name, false) {
			index[m.name] = len(found)
			found = append(found, Unknown{Span: m.Span, Count: 1, Prefix: m.prefix, Noun: m.noun(), Evidence: Former, Fate: fate})
		}
	}
	return found
}

// lacks reports whether a mention can mean nothing that is here now. A skill that became a document is found by its name, unless it is called as a skill.
func (k *known) lacks(m mention) bool {
	isCalled := m.prefix != "" || m.form == labelled || m.form == command && !m.isShortCommand()
	return k.folders <= maxFolders && (m.prefix == "" || k.plugins[m.prefix] != "") &&
		!k.has(".", m.name) && !k.has(".", strings.ReplaceAll(m.name, "-", "_")) && (isCalled || !k.others[m.name])
}

// fateOf follows a name through its renamings to one that is there now, if any.
func (s *search) fateOf(name string) (history.Fate, bool) {
	const mostRenamings = 5
	fates, k := history.Of(s.folder), knownTo(s.folder)
	fate, ok := fates[name]
	for range mostRenamings {
		if k.has(".", fate.NewName) {
			return fate, ok
		}
		fate.NewName = fates[fate.NewName].NewName
	}
	fate.NewName = ""
	return fate, ok
}

// lineAround returns the nearer words of a name's line, without the name and in lower case.
func lineAround(text string, m mention) string {
	const reach = 200
	return strings.ToLower(lineBefore(text, m.Start, reach) + lineAfter(text, m.End, reach))
}

// mayBeOutput reports whether a name stands in a block, and neither opens its line nor is something to go to.
func (s *search) mayBeOutput(m mention) bool {
	lead := strings.TrimRight(strings.TrimSuffix(s.text[:m.End], m.written(s.text)), "/")
	return s.parse().FenceAt(m.Start) != nil && m.form != agent && m.form != labelled && !strings.HasSuffix(lead, "\n") && !isSentTo(s.text, m) && !isOrdered(s.text, m)
}

// isInRecord reports whether the heading above a name, or the head of its table, says that old names follow.
func isInRecord(text string, m mention) bool {
	const reach = 2000
	before := strings.ToLower(text[max(0, m.Start-reach):m.Start])
	isOld := func(opening string) bool {
		at := strings.LastIndex(before, opening)
		if at < 0 {
			return false
		}
		line, _, _ := strings.Cut(before[at+len(opening):], "\n")
		return source.ContainsAny(" "+line, " old ", "migrating from", "deprecated", "removed", "legacy", "changelog", "version history")
	}
	return isOld("\n#") || isOld("\n\n|") || isOld("\n\r\n|")
}

// isSentTo is true of "see `ferry-booking`" and "late? → `night-trains`".
func isSentTo(text string, m mention) bool {
	before := strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(text[:m.End], m.written(text)), markup+"/"), "the ")
	return endsWithWord(before, "see ", "load ", "invoke ", "use ", "run ", "to ", "by ", "via ", "usage: ", "→ ")
}

// changes show that the author knows what became of a name, or where it is now.
var changes = []string{"subsume", "supersede", " dead ", "` (in ", "`** (in ", "http", "absorb", "consolidated", "folded", "deleted", "replaced", "the prior", "used to live", "used to be ", " older", "alias", "trigger:", "triggers:", "合并", "改名", "廃止"}
