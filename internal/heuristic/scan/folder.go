package scan

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var folderVariableNames = []string{
	"SKILL_DIR", "SKILL_DIRECTORY", "SKILL_ROOT", "SKILL_PATH", "SKILL_HOME", "SKILL_FOLDER", "SKILL_BASE_DIR",
	"PLUGIN_ROOT", "PLUGIN_DIR", "PLUGIN_DATA",
}

// FolderVariables returns the folder variables that text relies on, each as written: $SKILL_DIR,
// or ${ACME_PLUGIN_ROOT} if "ACME_" is among prefixes. A variable that text assigns or explains anywhere is left out.
func FolderVariables(text string, prefixes ...string) []source.Span {
	var uses []source.Span
	explained := map[string]bool{}
	for _, stem := range []string{"SKILL_", "PLUGIN_"} {
		for i := range occurrences(text, stem) {
			name, ok := folderNameAt(text, i, prefixes)
			if !ok {
				continue
			}
			switch variable, plain := variableAround(text, name); {
			case !plain, isExplanation(text, variable):
				explained[name.Of(text)] = true
			case strings.HasSuffix(text[:variable.Start], "`") && strings.HasPrefix(text[variable.End:], "`"): // only talked about
			case !strings.HasSuffix(text[:variable.Start], `\`) && !isJSONValue(lineBefore(text, variable.Start)):
				uses = append(uses, variable)
			}
		}
	}
	slices.SortFunc(uses, func(a, b source.Span) int { return a.Start - b.Start })
	// A runtime tells the model the skill's "base directory", and a text that speaks of it says what a name without a prefix stands for.
	knowsBase := len(uses) > 0 && source.ContainsAny(text, "base directory", "Base directory")
	return slices.DeleteFunc(uses, func(use source.Span) bool {
		name := strings.Trim(use.Of(text), "${}")
		return explained[name] || knowsBase && slices.Contains(folderVariableNames, name)
	})
}

// IsOneOfSeveral reports whether a text that is written for several runtimes gives a variable for just one of them:
// its line names the runtime that the prefix stands for, or the first of all the variables is the same one with another prefix.
func IsOneOfSeveral(text string, variable source.Span, all []source.Span) bool {
	split := func(span source.Span) (maker, rest string) {
		maker, rest, _ = strings.Cut(strings.Trim(span.Of(text), "${}"), "_")
		return maker, rest
	}
	maker, rest := split(variable)
	if !slices.Contains(folderVariableNames, rest) {
		return false
	}
	otherMaker, otherRest := split(all[0])
	return otherRest == rest && otherMaker != maker || strings.Contains(lineBefore(text, variable.Start), maker[:1]+strings.ToLower(maker[1:]))
}

// folderNameAt returns the whole name around the stem at text[i], with a runtime's prefix if it has one.
func folderNameAt(text string, i int, prefixes []string) (source.Span, bool) {
	rest := lineAfter(text, i)
	rest = rest[:wordBytes.end(rest, 0)]
	name := source.Span{Start: i, End: i + len(rest)}
	for _, prefix := range prefixes {
		if strings.HasSuffix(text[:i], prefix) {
			name.Start = i - len(prefix)
		}
	}
	// Without a prefix, $PLUGIN_DIR is as likely to be a plugin of the user's own.
	if name.Start == i && strings.HasPrefix(rest, "PLUGIN_") && rest != "PLUGIN_ROOT" {
		return name, false
	}
	return name, slices.Contains(folderVariableNames, rest) && !wordBytes.at(text, name.Start-1)
}

// variableAround widens name to $NAME or ${NAME}. Any other form assigns the
// variable, gives it a default or talks about it.
func variableAround(text string, name source.Span) (variable source.Span, plain bool) {
	switch before := text[:name.Start]; {
	case strings.HasSuffix(before, "$"):
		return source.Span{Start: name.Start - 1, End: name.End}, true
	case strings.HasSuffix(before, "${") && strings.HasPrefix(text[name.End:], "}"):
		return source.Span{Start: name.Start - 2, End: name.End + 1}, true
	}
	return name, false
}

func isExplanation(text string, variable source.Span) bool {
	after := strings.ToLower(lineAfter(text, variable.End))
	if source.HasAnyPrefix(strings.TrimLeft(after, `"'`), "/", `\`) {
		return false
	}
	const markup = "`*\"' "
	before := strings.ToLower(strings.TrimRight(lineBefore(text, variable.Start), markup))
	isGloss := strings.HasSuffix(before, " (") && strings.HasPrefix(strings.TrimLeft(after, markup), ")") && source.ContainsAny(before, "directory", "folder")
	return isGloss || source.HasAnySuffix(before, "replace", "substitute", "set", "resolve", "treat", "where", "let", " as", "refers to") ||
		source.HasAnyPrefix(strings.TrimLeft(after, markup),
			"is ", "means", "refers", "stands", "points", "resolves", "expands", "denotes", "below", "should", "must",
			"=", ":", "(", "- ", "–", "—", "→", "| ", "は", "是", "为", "指", "表示", "：")
}

// isJSONValue knows an example of a settings file, whose variables the runtime fills in elsewhere.
func isJSONValue(before string) bool {
	return source.ContainsAny(before, `"command":`, `"args":`)
}

// InCodeSpan reports whether the start of a line leaves a code span open.
func InCodeSpan(before string) bool {
	opener := 0
	for {
		start := strings.IndexByte(before, '`')
		if start < 0 {
			return opener > 0
		}
		rest := strings.TrimLeft(before[start:], "`")
		switch length := len(before) - start - len(rest); opener {
		case 0:
			opener = length
		case length:
			opener = 0
		}
		before = rest
	}
}
