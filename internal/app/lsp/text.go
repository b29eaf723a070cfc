package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// fileText is a file's text as the linter read it. It turns the linter's places into the editor's.
type fileText struct {
	stored string
	// hidesMark is set if the editor keeps a byte-order mark out of its text.
	hidesMark bool
	// decoded is set for a closed file that is not UTF-8.
	decoded bool
}

// shown returns a version of the file as the editor would hold it.
func (t fileText) shown(stored string) string {
	if t.hidesMark {
		return strings.TrimPrefix(stored, source.BOM)
	}
	return stored
}

// ranges converts the linter's ranges, which count code points after any byte-order mark.
func (t fileText) ranges() func(lint.Range) textRange {
	text := t.shown(t.stored)
	linterLines, editorLines := lineStarts(text, false), lineStarts(text, true)
	linterLines[0] = source.AfterBOM(text)
	convert := func(line, column int) position {
		offset := linterLines[min(max(line, 1), len(linterLines))-1]
		for ; column > 1 && offset < len(text) && text[offset] != '\n'; column-- {
			_, size := utf8.DecodeRuneInString(text[offset:])
			offset += size
		}
		return positionAt(text, editorLines, offset)
	}
	return func(r lint.Range) textRange {
		return textRange{convert(r.Line, r.Column), convert(r.EndLine, r.EndColumn)}
	}
}

// editTo returns the edit that gives the file the text after, unless an edit cannot:
// an editor holds the encoding and the kind of line end as settings, not as text.
func (t fileText) editTo(after string) (textEdit, bool) {
	before := t.shown(t.stored)
	after = t.shown(after)
	if !strings.Contains(after, "\r") {
		after = strings.ReplaceAll(after, "\n", editorLineEnd(before))
	}
	if before == after || t.decoded {
		return textEdit{}, false
	}
	edit, lines := source.Between(before, after), lineStarts(before, true)
	return textEdit{textRange{positionAt(before, lines, edit.Start), positionAt(before, lines, edit.End)}, edit.Text}, true
}

// editorLineEnd returns what the editor puts at the end of a new line.
func editorLineEnd(text string) string {
	if !skill.HasLines(text) && strings.Contains(text, "\r") {
		return "\r"
	}
	return source.LineEnding(text)
}

// lineStarts returns the offset of each line. A CR alone ends a line in the protocol, but not for the linter.
func lineStarts(text string, atLoneCR bool) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' || atLoneCR && text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func positionAt(text string, lineStarts []int, offset int) position {
	at := position{Line: sort.SearchInts(lineStarts, offset+1) - 1}
	for _, r := range text[lineStarts[at.Line]:offset] {
		at.Character += utf16.RuneLen(r)
	}
	return at
}
