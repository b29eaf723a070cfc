package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// garblings are what the commonest characters of some languages become when their UTF-8 is read in an older encoding. Real text hardly has them.
var garblings = [...]struct {
	encoding string
	marks    []string
}{
	{"GBK", []string{"鐨", "锛", "銆"}},
	{"Shift JIS", []string{"縺", "繧", "繝"}},
	{"Windows-1252", []string{"çš„", "ï¼", "ã€", "ã‚", "ãƒ", "Ð¾", "Ðµ"}},
}

// garbledHeader returns the finding for frontmatter that is valid UTF-8 and still cannot be read.
func garbledHeader(s *skill.Skill) (analysis.Diagnostic, bool) {
	const fewestMarks = 10 // in the whole file, since a skill may speak of garbling
	header := s.File.Text[:s.BodyStart()]
	if s.Header.Fault == skill.Unclosed { // garbling can swallow the line end before the closing marker
		header, _, _ = strings.Cut(s.File.Text, "\n#")
	}
	for _, garbling := range garblings {
		i := slices.IndexFunc(garbling.marks, func(mark string) bool { return strings.Contains(header, mark) })
		if i < 0 {
			continue
		}
		count, first := 0, source.LineAt(header, strings.Index(header, garbling.marks[i])).Span
		for _, mark := range garbling.marks {
			count += strings.Count(s.File.Text, mark)
		}
		if count >= fewestMarks {
			return analysis.Diagnostic{
				Span: first, Subject: "garbled", Severity: Info, Edition: analysis.NextEdition,
				Message: "this text was once opened as " + garbling.encoding + " and saved so, which garbled it, and the model will not be able to read it",
				Help:    "Restore the file from before that change. Converting it back seldom works, since characters and line ends get lost.",
			}, true
		}
	}
	return analysis.Diagnostic{}, false
}
