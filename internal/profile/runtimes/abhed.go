package runtimes

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var abhed = &profile.Profile{
	Name:     "abhed",
	Title:    "Abhed",
	Evidence: "zybuu-ai/abhed at 850cb4e, with the limits of the later 4d8bb76; read, not run",
	Has:      profile.OnlyText | profile.SkipsDotFolders | profile.KnownFolderNames | profile.Forgiving,
	Limits:   profile.Limits{Description: 300, Cuts: true, Listing: 8192, ListingInBytes: true, Depth: 1},
	Severities: map[string]severity.Level{
		"body-empty":           severity.Error,
		"description-too-long": severity.Warning,
		"description-truncated/" + profile.WrappedLine: severity.Warning, // its own example is wrapped
	},
	Folders:         []string{".abhed/skills"},
	Untrusted:       ".abhed/skills",
	FolderVariables: []string{"$SKILL_DIR", "${SKILL_DIR}"},
	Prompt: profile.Prompt{
		Heading: "## Skills\n\n", HasParagraph: true, SortsByName: true,
		Entry: func(v profile.View) string { return "- `" + v.Label + "` — " + v.Summary },
		Fit:   profile.DropLast,
		Overflow: func(left []profile.View) string {
			return fmt.Sprintf("(%d more, which load by name or search)", len(left))
		},
		Deliver: func(v profile.View, dir string) string {
			return "Skill: " + v.Label + "\nSkill directory: " + dir + "\n\n" + v.Body
		},
	},
	Home:      func(s *skill.Skill) string { return profile.Under(s, ".abhed") },
	FindRoots: abhedRoots,
	Read:      loadAbhed,
}

// loadAbhed reads lines, not YAML: a key counts at any depth and in any letter case, and the last one wins.
func loadAbhed(s *skill.Skill) profile.View {
	text := s.File.Text
	content, closing, ok := profile.CutHeader(text, len(text)-len(strings.TrimLeft(text, " \t\r\n")), profile.MarkerPrefix, profile.MarkerPrefix)
	if !ok {
		return profile.View{HeaderLost: true, Rejected: "it does not begin with closed frontmatter"}
	}
	view := profile.View{Body: strings.TrimSpace(text[closing.Start+len(skill.Marker):])}
	lines := slices.Collect(source.Lines(text, content))
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		written := strings.TrimSpace(line.Of(text))
		key, value, isKey := strings.Cut(written, ":")
		if !isKey || written[0] == '#' || strings.HasPrefix(written, "- ") {
			continue
		}
		switch value = strings.TrimSpace(value); value {
		case ">", ">-", "|", "|-":
			var block []string
			for ; i+1 < len(lines) && continuesBlock(lines[i+1].Of(text), line.Of(text)); i++ {
				block = append(block, strings.TrimSpace(lines[i+1].Of(text)))
			}
			folded := value[0] == '>'
			if value = strings.TrimSpace(strings.Join(block, "\n")); folded {
				value = source.OneLine(value)
			}
		default:
			value = strings.Trim(value, `"'`)
		}
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "name":
			view.Name, view.NameAt = value, line.Span
		case "description":
			view.Description, view.DescriptionAt = value, line.Span
		}
	}
	view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
	view.Reject(source.IsBlank(view.Description), profile.NoDescription)
	view.Reject(view.Body == "", "its body is empty")
	return view
}

func continuesBlock(line, keyLine string) bool {
	return source.IsBlank(line) || source.Indent(line) > source.Indent(keyLine)
}

// abhedRoots applies the user's settings, the workspace's and the machine's, in that order.
func abhedRoots(machine profile.Machine) ([]string, error) {
	files := []string{filepath.Join(machine.Home, ".abhed", "config.json"), filepath.Join(".abhed", "config.json"), "/etc/abhed/config.json"}
	if machine.Config != "" {
		files = []string{machine.Config}
	}
	var settings struct {
		Skills struct {
			Dirs     []string `json:"dirs"`
			Disabled bool     `json:"disabled"`
		} `json:"skills"`
	}
	for _, name := range files {
		data, err := machine.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) && machine.Config == "" {
			continue
		}
		if err == nil {
			err = json.Unmarshal(data, &settings)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read Abhed's settings in %s: %w", name, err)
		}
	}
	switch {
	case settings.Skills.Disabled:
		return nil, nil
	case len(settings.Skills.Dirs) > 0:
		return settings.Skills.Dirs, nil
	}
	return []string{"~/.abhed/skills"}, nil
}
