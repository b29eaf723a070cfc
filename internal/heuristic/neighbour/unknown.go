package neighbour

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Unknown is the first mention in a text of a skill that its repository lacks.
type Unknown struct {
	source.Span
	Nearest string // the neighbour that was probably meant, if any
	Plugin  string // the repository's own plugin that it is said to be in, if any
	Count   int
}

// maxNames bounds how many names in one text are compared with every skill's.
const maxNames = 30

var (
	// A sentence with one of these does not count on the skill's being there.
	hedges = []string{
		"example", "e.g", "such as", "like ", "install", "available", "optional", "if you have", "if present", "exists", "upstream", "external", "third-party",
		"built-in", "builtin", "bundled", "official", "plugin", "marketplace", "legacy", "retired", "former", "previous", "old ", "renamed", "replace", "supersede",
		"deprecated", "removed", "merged", "not ", "n't ", "never", "no ", "future", "planned", "creat", "http", "旧", "例",
	}
	// Skills that agents come with, and words that stand for any.
	everywhere = strings.Fields(`docx pdf pptx xlsx skill-creator skill-installer frontend-design imagegen openai-docs playwright simplify loop security-review
		this that name skill-name my-skill other-skill user-invoked model-invoked`)
)

// Unknowns returns the skills that text names from start on, and that the repository around folder does not have.
// parse gives the text's Markdown, and is called only if some name is not a sibling's.
func Unknowns(folder *bundle.Folder, text string, start int, parse func() *markdown.Doc) []Unknown {
	var found []Unknown
	index := map[string]int{} // into found, or -1 for a name that is accounted for
	for span := range candidates(text, start) {
		name := span.Of(text)
		if i, ok := index[name]; ok {
			if i >= 0 {
				found[i].Count++
			}
			continue
		}
		if len(found) == maxNames {
			break
		}
		if isSibling(folder, name) || slices.Contains(everywhere, name) {
			index[name] = -1
			continue
		}
		if doc := parse(); doc.FenceAt(span.Start) != nil || doc.InComment(span.Start) {
			continue
		}
		index[name] = -1
		if unknown, ok := judge(folder, text, span, parse()); ok {
			index[name], found = len(found), append(found, unknown)
		}
	}
	return found
}

func isSibling(folder *bundle.Folder, name string) bool {
	_, err := fs.Stat(folder.FS, path.Join(path.Dir(folder.Dir), name))
	return err == nil
}

func judge(folder *bundle.Folder, text string, span source.Span, doc *markdown.Doc) (Unknown, bool) {
	name, unknown := span.Of(text), Unknown{Span: span, Count: 1}
	around := strings.ToLower(sentenceAround(text, span))
	if slices.ContainsFunc(hedges, func(hedge string) bool { return strings.Contains(around, hedge) }) {
		return unknown, false
	}
	k := knownTo(folder)
	namespace := strings.TrimSuffix(namespaceBefore(text[max(0, span.Start-longestName):span.Start]), ":")
	if k.folders > maxFolders || len(k.skills) < 2 || k.others[name] || k.others[namespace+":"+name] || namespace != "" && !k.plugins[namespace] || k.declares(folder, name) {
		return unknown, false
	}
	isLabelled := formOf(text, span) == labelled || isListed(text, span, doc)
	unknown.Plugin, unknown.Nearest = namespace, misspelt(name, folder.Name(), k.skills)
	if unknown.Nearest == "" && isLabelled {
		unknown.Nearest = extended(name, folder.Name(), k.skills)
	}
	return unknown, isLabelled || unknown.Nearest != "" || namespace != ""
}

// misspelt returns the other skill that name is a slip for.
func misspelt(name, own string, skills []string) string {
	others := slices.DeleteFunc(slices.Clone(skills), func(skill string) bool { return skill == own || len(skill) > len(name)+2 || len(skill) < len(name)-2 })
	if skill, edits := suggest.Nearest(name, others); edits <= min(2, len(name)/5) {
		return skill
	}
	return ""
}

// extended returns the one other skill whose name is name with a word added at either end, as a rename leaves it.
func extended(name, own string, skills []string) string {
	found := slices.DeleteFunc(slices.Clone(skills), func(skill string) bool {
		return skill == own || strings.Count(skill, "-") != strings.Count(name, "-")+1 || !strings.HasSuffix(skill, "-"+name) && !strings.HasPrefix(skill, name+"-")
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// candidates yields the names that are written as a skill's, in order.
func candidates(text string, start int) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		listsSkills := false
		for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
			written := line.Of(text)
			if strings.HasPrefix(written, "#") {
				listsSkills = isSkillList(written)
			}
			if !listsSkills && !strings.Contains(written, "kill") && !strings.Contains(written, "`/") && !strings.Contains(written, "スキル") {
				continue
			}
			for at := line.Start; at < line.End; at++ {
				if c := text[at]; c < 'a' || c > 'z' || at == 0 || strings.IndexByte("`*/:$(\"", text[at-1]) < 0 {
					continue
				}
				span := wordAround(text, at)
				name := span.Of(text)
				at = span.End
				if len(name) < 3 || name != strings.ToLower(name) || strings.HasSuffix(name, "-") || strings.HasPrefix(text[span.End:], ":") {
					continue
				}
				// One word is a name only in backticks, and after a slash it is as likely a folder or a route.
				before, isCompound := text[span.Start-1:span.Start], strings.Contains(name, "-")
				isName := false
				switch formOf(text, span) {
				case labelled:
					isName = before == "`" || before == ":" || isCompound
				case command:
					isName = isCompound || before == ":"
				case marked:
					isName = listsSkills && opensItem(text, span)
				}
				if isName && !yield(span) {
					return
				}
			}
		}
	}
}

func isSkillList(heading string) bool {
	if !strings.Contains(heading, "kills") {
		return false
	}
	heading = strings.ToLower(heading)
	return slices.ContainsFunc([]string{"related", "other", "companion", "sibling", "complementary"}, func(word string) bool { return strings.Contains(heading, word) })
}

func opensItem(text string, span source.Span) bool {
	before := text[max(0, span.Start-longestName):span.Start]
	return strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " -+*`|") == ""
}

// isListed reports whether the name opens an item under a heading such as "Related skills".
func isListed(text string, span source.Span, doc *markdown.Doc) bool {
	i, _ := slices.BinarySearchFunc(doc.Headings, span.Start, func(h markdown.Heading, at int) int { return h.Start - at })
	return i > 0 && isSkillList(doc.Headings[i-1].Text) && opensItem(text, span)
}

// sentenceAround returns the words near a name on its line, without the name.
func sentenceAround(text string, span source.Span) string {
	before, after := text[max(0, span.Start-longestName):span.Start], text[span.End:min(len(text), span.End+longestName/2)]
	before = before[max(strings.LastIndexByte(before, '\n'), strings.LastIndex(strings.ReplaceAll(before, "e.g. ", "e.g, "), ". "))+1:]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	return before + after
}
