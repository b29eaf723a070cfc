package neighbour

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Preloads returns where the key "skills" in text's frontmatter, by which a subagent asks for them, has this name.
// It reads lines, since runtimes take such frontmatter when it is not valid YAML.
func Preloads(text, name string) (spans []source.Span) {
	if !strings.HasPrefix(text[source.AfterBOM(text):], "---") {
		return nil
	}
	isInList := false
	for line := range source.Lines(text, source.Span{Start: source.LineAt(text, 0).Next, End: len(text)}) {
		written, _, _ := strings.Cut(line.Of(text), "#")
		if strings.HasPrefix(written, "---") {
			break
		}
		isInList = strings.HasPrefix(written, "skills:") || isInList && (written == "" || source.HasAnyPrefix(written, " ", "- "))
		for at := 0; isInList && at < len(written); {
			word := wordAround(written, at)
			if at = word.End + 1; word.Of(written) == name {
				spans = append(spans, word.Shift(line.Start))
			}
		}
	}
	return spans
}
