package runtimes

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const focusFolderKey = "dir"

var focus = &profile.Profile{
	Name:          "focus",
	Title:         "Focus",
	Evidence:      "The-Focus-AI/weekend-coding-agent at e026e98; its parser was run and its loader read",
	Search:        profile.Search{Depth: 1, Roots: func(profile.Machine) ([]string, error) { return []string{"skills"}, nil }},
	Override:      profile.KeepsBoth,
	Read:          readFocus,
	ScalarsAsText: true,
	Tolerates:     profile.Tolerance{NoHeader: profile.Weakened, NoDescription: profile.Weakened},
	Prompt:        profile.Prompt{Heading: "# Available Skills\n\n", HasParagraph: true, Entry: focusEntry},
	Variables:     &profile.Variables{},
	Severities:    profile.TriggerIsAdvice,
}

func focusEntry(v profile.View) string {
	lines := []string{"- Name: " + v.Label}
	if v.Summary != "" {
		lines = append(lines, "  Description: "+v.Summary)
	}
	return strings.Join(append(append(lines, "  Path: "+v.Location), v.Extra...), "\n")
}

// readFocus splits each line at its first colon. Quotes stay, indentation is ignored, and the last key wins.
func readFocus(l *profile.Loader) {
	text, dir := l.Text, l.Place.Name()
	content, closing, ok := profile.CutHeader(text, 0, profile.ExactMarker, profile.ExactMarker)
	if l.HeaderLost = !ok || !strings.HasPrefix(text, "---\n") || text[closing.Start:closing.Next] != "---\n"; !l.HeaderLost {
		l.SetHeader(content, 0)
	}
	if h := l.Skill.Header; h.Found() && (text[h.Opening.End] == '\r' || strings.HasPrefix(text[h.Closing.End:], "\r")) {
		l.Report(profile.Problem{
			Cause: profile.Encoding, Kind: profile.WindowsLineEnds, Effect: profile.Misread, Message: "SKILL.md has Windows line ends (CRLF), which hide its frontmatter",
		})
	}
	l.Body = text // the model reads the whole file
	var order []string
	others := map[string]string{}
	for line := range source.Lines(text, l.Header()) {
		key, value, isKey := strings.Cut(line.Of(text), ":")
		key, value = strings.TrimSpace(key), focusValue(strings.TrimSpace(value))
		switch {
		case !isKey || key == "":
		case key == "name":
			l.Name, l.NameAt = value, line.Span
		case key == "description":
			l.Description, l.DescriptionAt = value, line.Span
		case key == focusFolderKey:
			dir = value
		default:
			if _, seen := others[key]; !seen {
				order = append(order, key)
			}
			others[key] = value
		}
	}
	for _, key := range order {
		l.Extra = append(l.Extra, "  "+key+": "+others[key])
	}
	l.Location = "skills/" + dir + "/" + skill.FileName
	if pair, ok := l.Skill.Header.Root().Pair(focusFolderKey); ok && pair.Value.Display() != l.Place.Name() {
		l.Report(profile.Problem{
			Cause: profile.BadField, Effect: profile.Weakened, Span: pair.Key.Span, Help: "Give this key another name, or remove it.",
			Message: profile.Runtime + " will take " + source.Quote(focusFolderKey) + " for the skill's folder, and send the model to " + source.Quote(l.Location),
		})
	}
}

// focusValue prints [a, b] as JavaScript prints the list that it becomes.
func focusValue(value string) string {
	if !strings.HasPrefix(value, "[") || !strings.HasSuffix(value, "]") {
		return value
	}
	items := slices.Collect(strings.SplitSeq(value[1:len(value)-1], ","))
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return strings.Join(items, ",")
}
