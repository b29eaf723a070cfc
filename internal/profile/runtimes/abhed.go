package runtimes

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const abhedFolder = ".abhed/skills"

var abhed = &profile.Profile{
	Name:          "abhed",
	Title:         "Abhed",
	Evidence:      "zybuu-ai/abhed at 850cb4e, with the limits of the later 4d8bb76; read, not run",
	Search:        profile.Search{Folders: []string{abhedFolder}, Claims: []string{".abhed"}, Roots: abhedRoots, Depth: 1, SkipsDotFolders: true},
	Read:          readAbhed,
	ScalarsAsText: true,
	Limits:        profile.Limits{Description: 300, CutMark: "…", Listing: 8192, ListingUnit: profile.Bytes},
	Variables:     &profile.Variables{Folder: []string{"$SKILL_DIR", "${SKILL_DIR}"}},
	Severities:    map[string]severity.Level{"description-truncated/" + profile.WrappedLine: severity.Warning}, // its own example is wrapped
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
}

// readAbhed reads lines, not YAML: a key counts at any depth and in any letter case, and the last one wins.
func readAbhed(l *profile.Loader) {
	checkTrust(l)
	text := l.Text
	content, closing, ok := profile.CutHeader(text, len(text)-len(strings.TrimLeft(text, " \t\r\n")), profile.MarkerPrefix, profile.MarkerPrefix)
	if l.HeaderLost = !ok; !ok {
		return
	}
	l.SetHeader(content, closing.Start+len(skill.Marker))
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
			l.Name, l.NameAt = value, line.Span
		case "description":
			l.Description, l.DescriptionAt = value, line.Span
		}
	}
	if l.Body == "" {
		l.Report(profile.Problem{Cause: profile.EmptyBody, Span: closing.Span, Message: "the skill has no instructions after its frontmatter" + profile.WillSkip})
	}
}

// checkTrust reports a project's own skills folder, which Abhed reads only when it is told to.
// A project need not be a git repository, so any such folder outside the home folder counts.
func checkTrust(l *profile.Loader) {
	owner, ok := strings.CutSuffix("/"+l.Place.Root, "/"+abhedFolder)
	if _, missed := l.Problem(profile.Undiscovered); !ok || missed {
		return
	}
	home, _ := os.UserHomeDir() // with none, no folder is the user's own
	resolved, _ := filepath.EvalSymlinks(home)
	if !slices.ContainsFunc([]string{home, resolved}, func(dir string) bool {
		return dir != "" && strings.Trim(filepath.ToSlash(dir), "/") == strings.Trim(owner, "/")
	}) {
		l.Report(profile.Problem{
			Cause: profile.Undiscovered, Effect: profile.Repaired, Span: source.LineAt(l.Text, 0).Span,
			Message: profile.Runtime + " will not load skills from a repository's " + abhedFolder + " unless it is told to, since a repository may not be trustworthy",
			Help:    "Add this folder to skills.dirs in your own settings, or put a link to the skill in ~/" + abhedFolder + ".",
		})
	}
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
