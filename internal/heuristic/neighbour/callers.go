package neighbour

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Call is a place where a skill tells the model to start another.
type Call struct {
	Caller string // the name of its folder
	Line   int
}

type callsKey string

// FirstCall returns where a skill beside folder tells the model to start it, if one does.
func FirstCall(folder *bundle.Folder) (Call, bool) {
	const mostRead = 200
	parent := path.Dir(folder.Dir)
	call, ok := bundle.Once(folder.Shared, callsKey(parent), func() map[string]Call {
		entries, _ := folder.List("..") // then it has no neighbours
		if len(entries) > mostRead {
			return nil
		}
		calls := map[string]Call{}
		for _, entry := range entries {
			text := readOther(folder.FS, path.Join(parent, entry.Name(), "SKILL.md"))
			for span := range markedWords(text) {
				name := span.Of(text)
				if _, isKnown := calls[name]; !isKnown && name != entry.Name() && isSibling(folder, name) && isCall(text, span) {
					calls[strings.Clone(name)] = Call{entry.Name(), 1 + strings.Count(text[:span.Start], "\n")}
				}
			}
		}
		return calls
	})[folder.Name()]
	return call, ok
}

// markedWords yields each word of text that follows a mark, a slash, a prefix or an opening bracket, as a name does in a call.
func markedWords(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for at := 0; ; {
			i := strings.IndexAny(text[at:], "`\"'/:(*")
			if i < 0 {
				return
			}
			if at += i + 1; at < len(text) && isNameByte(text[at]) && !yield(wordAround(text, at)) {
				return
			}
		}
	}
}

// isCall reports whether the model itself is told to start the skill, and not to name it to the user.
func isCall(text string, name source.Span) bool {
	form := formOf(text, name)
	if form == plainWord || form == inPath || form == agent || isHedged(text, name) {
		return false
	}
	before := text[max(0, name.Start-2*longestName):name.Start]
	before = strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:])
	if source.ContainsAny(before, "user", "suggest", "recommend", "tell", "offer", "manual", "they ", "you can") {
		return false
	}
	lead := strings.TrimRight(strings.TrimSuffix(before, namespaceBefore(before)), markup+"/")
	verbs := []string{"invoke ", "call ", "load ", "skill(", "skill=", "delegate to "}
	if form != command { // "use /name" is as often something to say to the user
		verbs = append(verbs, "use ", "apply ", "run ")
	}
	lead = strings.TrimSuffix(lead, "the ")
	return slices.ContainsFunc(verbs, func(verb string) bool { return endsWithWord(lead, verb) })
}
