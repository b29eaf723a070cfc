package runtimes

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const focusFolderKey = "dir"

var focus = &profile.Profile{
	Name:     "focus",
	Title:    "Focus",
	Evidence: "The-Focus-AI/weekend-coding-agent at e026e98; its parser was run and its loader read",
	Has:      profile.OnlyText | profile.NeedsLF | profile.KnownFolderNames | profile.Forgiving,
	Limits:   profile.Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing":    severity.Warning,
		"frontmatter-missing":    severity.Warning,
		"description-no-trigger": severity.Info,
	},
	FolderKey: focusFolderKey,
	Override:  profile.KeepsBoth,
	Prompt:    profile.Prompt{Heading: "# Available Skills\n\n", HasParagraph: true, Entry: focusEntry},
	FindRoots: func(profile.Machine) ([]string, error) { return []string{"skills"}, nil },
	Read:      loadFocus,
}

func focusEntry(v profile.View) string {
	lines := []string{"- Name: " + v.Label}
	if v.Summary != "" {
		lines = append(lines, "  Description: "+v.Summary)
	}
	return strings.Join(append(append(lines, "  Path: "+v.Location), v.Extra...), "\n")
}

// loadFocus splits each line at its first colon. Quotes stay, indentation is ignored, and the last key wins.
func loadFocus(s *skill.Skill) profile.View {
	text, dir := s.File.Text, s.Folder.Name()
	view := profile.View{Body: text} // the model reads the whole file
	content, closing, ok := profile.CutHeader(text, 0, profile.ExactMarker, profile.ExactMarker)
	if view.HeaderLost = !ok || !strings.HasPrefix(text, "---\n") || text[closing.Start:closing.Next] != "---\n"; view.HeaderLost {
		content = source.Span{}
	}
	var order []string
	others := map[string]string{}
	for line := range source.Lines(text, content) {
		key, value, isKey := strings.Cut(line.Of(text), ":")
		key, value = strings.TrimSpace(key), focusValue(strings.TrimSpace(value))
		switch {
		case !isKey || key == "":
		case key == "name":
			view.Name, view.NameAt = value, line.Span
		case key == "description":
			view.Description, view.DescriptionAt = value, line.Span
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
		view.Extra = append(view.Extra, "  "+key+": "+others[key])
	}
	view.Location = "skills/" + dir + "/" + skill.FileName
	view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
	return view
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
