package neighbour

import (
	"iter"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// oddOnesOut returns the names that no word calls a skill's, but that stand where neighbours' names do:
// in a row that is mostly theirs, or behind the prefix that most of them have.
// A single word counts only after a slash, since it is a neighbour's name by chance too often.
func oddOnesOut(folder *bundle.Folder, text string, row []mention) (odd []mention) {
	if len(row) == 1 {
		if m := row[0]; siblingsOf(folder).isFamily(m.name) && !isSibling(folder, m.name) && isRoutedTo(text, m) {
			return row
		}
		return nil
	}
	if !slices.ContainsFunc(row, func(m mention) bool { return m.form == command || isSibling(folder, m.name) }) {
		return nil
	}
	peers, others := 0, 0
	for i, m := range row {
		isTelling := m.form == command || strings.Contains(m.name, "-")
		switch {
		case m.name == folder.Name(), isEverywhere(m.name), slices.Contains(builtIn, m.name), slices.ContainsFunc(row[:i], func(earlier mention) bool { return earlier.name == m.name }):
		case isSibling(folder, m.name) || knownTo(folder).has(".", m.name):
			if isTelling {
				peers++
			}
		default:
			if others++; isTelling {
				odd = append(odd, m)
			}
		}
	}
	isCommands := !slices.ContainsFunc(row, func(m mention) bool { return m.form != command })
	if peers >= 2 && peers > others || isCommands && peers >= others {
		return odd
	}
	return nil
}

// isRoutedTo is true of "proceed to `trip-packing`", whose words would fit anything but for the name's prefix.
// "Use" is left out, since a library is named after its product just as the skills about that are.
func isRoutedTo(text string, m mention) bool {
	before := strings.TrimRight(justBefore(text, m.Start), markup)
	return endsWithWord(before, "see ", "load ", "invoke ", "to ")
}

// rowsAround yields the rows of the paragraphs that hold one of the places, which spares most of a text the work.
func rowsAround(text string, places []int) iter.Seq[[]mention] {
	return func(yield func([]mention) bool) {
		slices.Sort(places)
		start := 0
		for _, at := range places {
			if at < start {
				continue
			}
			paragraph := paragraphAround(text, at)
			for row := range rows(text, paragraph) {
				if !yield(row) {
					return
				}
			}
			start = paragraph.End
		}
	}
}

// paragraphAround returns the lines around a place, up to a blank one on either side.
func paragraphAround(text string, at int) source.Span {
	paragraph := source.LineAt(text, at).Span
	for line := range source.Lines(text, source.Span{Start: paragraph.Start, End: len(text)}) {
		if source.IsBlank(line.Of(text)) {
			break
		}
		paragraph.End = line.End
	}
	for paragraph.Start > 0 {
		above := source.LineAt(text, paragraph.Start-1)
		if source.IsBlank(above.Of(text)) {
			break
		}
		paragraph.Start = above.Start
	}
	return paragraph
}

// rows yields the names that stand in like places: a column of a table, the starts of a list's items, or a series in a line.
// Each marked name is also yielded alone. A row is good only until the next.
func rows(text string, part source.Span) iter.Seq[[]mention] {
	const mostColumns = 8
	return func(yield func([]mention) bool) {
		var block [1 + mostColumns][]mention // the items of a list, then each column
		var series []mention
		end := func(row *[]mention) bool {
			names := *row
			*row = names[:0]
			return len(names) < 2 || len(names) > maxNames || yield(names)
		}
		endBlock := func() bool {
			for i := range block {
				if !end(&block[i]) {
					return false
				}
			}
			return true
		}
		for line := range source.Lines(text, part) {
			written := strings.TrimSpace(line.Of(text))
			if written == "" || written[0] == '#' {
				if !endBlock() {
					return
				}
				continue
			}
			column := 0
			for at := line.Start; ; {
				i := strings.IndexAny(text[at:line.End], "`*|-")
				if i < 0 {
					break
				}
				at += i
				isCell := text[at] == '|'
				readName := nameAfter
				if text[at] == '-' {
					readName = bareName
				}
				m, next := readName(text[:line.End], at)
				switch {
				case isCell:
					if column++; m.name != "" && written[0] == '|' && column <= mostColumns && strings.HasPrefix(strings.TrimLeft(text[next:line.End], " "), "|") {
						block[column] = append(block[column], m)
					}
					next = at + 1
				case m.name != "":
					if len(series) > 0 && !isJoined(text, series[len(series)-1], m) && !end(&series) {
						return
					}
					if series = append(series, m); m.form == plainWord {
						break
					}
					if !yield(series[len(series)-1:]) {
						return
					}
					if strings.IndexByte("-+*", written[0]) >= 0 && opensItem(text, source.At(at)) {
						block[0] = append(block[0], m)
					}
				}
				at = next
			}
			if !end(&series) {
				return
			}
		}
		endBlock()
	}
}

// nameAfter returns the name that the mark or the edge of a cell at this place opens, if any, and where to go on.
func nameAfter(line string, at int) (m mention, next int) {
	isCell := line[at] == '|'
	next = at + 1
	for next < len(line) && (line[next] == '`' || line[next] == '*' || isCell && line[next] == ' ') {
		next++
	}
	m.form, m.Start = marked, next
	if strings.HasPrefix(line[next:], "/") {
		m.form, m.Start = command, next+1
	}
	for m.End = m.Start; m.End < min(len(line), m.Start+longestName) && isLowerNameByte(line[m.End]); {
		m.End++
	}
	name, after := m.Of(line), line[m.End:]
	rest := strings.TrimLeft(after, "`*")
	isPattern := strings.HasSuffix(name, "-") || strings.HasPrefix(after, "*`")
	isEnclosed := len(rest) < len(after) && (at == 0 || !isNameByte(line[at-1]))
	if len(name) < 3 || name[0] < 'a' || isPattern || !isCell && !isEnclosed {
		return mention{}, next
	}
	m.name = name
	return m, len(line) - len(rest)
}

// bareName returns the unmarked word around a hyphen, if it could be a name, and where to go on.
func bareName(line string, hyphen int) (m mention, next int) {
	word := wordAround(line, hyphen)
	name, after := word.Of(line), line[word.End:]
	if word.Start == 0 || strings.IndexByte(" ([", line[word.Start-1]) < 0 || name[0] < 'a' || name != strings.ToLower(name) || strings.HasSuffix(name, "-") ||
		after != "" && after != "." && !source.HasAnyPrefix(after, ",", ")", "]", " |", " or ", " and ", " →", " ->") {
		return mention{}, word.End
	}
	return mention{Span: word, name: name}, word.End
}

// isJoined reports whether two names are written alike, with nothing between them but a comma, an arrow or the like.
func isJoined(text string, first, second mention) bool {
	between := text[first.End:second.Start]
	return (first.form == plainWord) == (second.form == plainWord) && len(between) < longestName &&
		strings.Trim(between, "`* ") != "" && slices.Contains([]string{"", "or", "and"}, strings.Trim(between, "`*/, +→->"))
}
