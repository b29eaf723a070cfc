// Package scaffold makes the files of a new skill.
package scaffold

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Skill is what the user asks for.
type Skill struct {
	Name, Description string
	// Workflows are the names of its first workflows.
	Workflows []string
	// Targets decide the workflows' dialect. None means auto.
	Targets []string
}

// File is one file of a skill. Its path starts at the skill's folder, and has slashes.
type File struct{ Path, Text string }

// Drafts returns the skill's files once for each way to write its description in YAML, the plainest first.
// Some runtimes read lines and not YAML, so no one way suits every description on every target.
func (s Skill) Drafts() ([][]File, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	body, others := "Ask for anything that the request leaves out, do the task, and report the result.\n", []File(nil)
	if len(s.Workflows) > 0 {
		host, err := s.host()
		if err != nil {
			return nil, err
		}
		body, others = withWorkflows(host, s.Workflows)
	}
	var drafts [][]File
	for _, description := range spellings(source.OneLine(s.Description)) {
		text := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n%s", yamldoc.Scalar(s.Name), description, body)
		drafts = append(drafts, append([]File{{skill.FileName, text}}, others...))
	}
	return drafts, nil
}

// validate holds names to the specification's form on any target, since every runtime takes that.
func (s Skill) validate() error {
	const form = "use lower-case letters, digits and hyphens, as in plan-trip"
	if fault := profile.SpecNameFault(s.Name); fault != "" {
		return fmt.Errorf("the name %q %s; %s", s.Name, fault, form)
	}
	for i, name := range s.Workflows {
		if fault := profile.SpecNameFault(name); fault != "" {
			return fmt.Errorf("the workflow's name %q %s; %s", name, fault, form)
		} else if slices.Contains(s.Workflows[:i], name) {
			return fmt.Errorf("the workflow's name %q is given twice", name)
		}
	}
	if !utf8.ValidString(s.Description) || strings.ContainsFunc(source.OneLine(s.Description), isNotText) {
		return errors.New("the description holds a control character, or is not UTF-8")
	}
	return nil
}

// isNotText reports the characters that YAML does not allow in a file.
func isNotText(r rune) bool { return unicode.IsControl(r) || r == 0xfffe || r == 0xffff }

func spellings(line string) []string {
	all := []string{yamldoc.Scalar(line), ">-\n  " + line}
	if strings.HasPrefix(line, "?") { // some parsers take it for the start of a key
		all[0] = yamldoc.Quote(line)
	}
	if strings.Contains(line, skill.Marker) {
		all = append(all, yamldoc.QuoteWithoutDashes(line))
	}
	return all
}
