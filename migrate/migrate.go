// Package migrate moves a skill's frontmatter workflows and scripts into a skill-capabilities block,
// and works out each workflow's inputs. It reads through an fs.FS, and never writes.
package migrate

import (
	"io/fs"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
)

// Options adjust a migration.
type Options struct {
	// Targets may name gemihub or obsidian. Otherwise the skill's content decides between them.
	Targets []string
	// AddUndeclared also declares workflow files that nothing does, and the entries of a list that a block has switched off.
	AddUndeclared bool
	// Outside reports whether a path, with its links followed, lies where nothing may be quoted or changed. Nil means that none does.
	Outside func(path string) bool
	// Ignored reports whether a path is no part of the project, as when git ignores it. Such a file is never declared. Nil means that none is.
	Ignored func(path string) bool
}

// Status is what a migration does to a skill.
type Status string

// The statuses.
const (
	Unchanged Status = "unchanged"
	Changed   Status = "changed"
	Refused   Status = "refused"
)

// Result is one skill's migration.
type Result struct {
	// Path is that of SKILL.md in the FS, or "" if the folder has none.
	Path   string
	Status Status
	// Reason says why the skill was refused.
	Reason string
	// Before and After are the text of SKILL.md when it has changed. After has been loaded as the runtime would load it.
	Before, After string
	Workflows     []Workflow
	// Unfinished says which entries could not be given their inputs, and why. That work is left for a person.
	Unfinished []string
	// Notes are worth a look, but leave no work undone.
	Notes []string
	// Undeclared are the workflow files, from the skill's folder, that are still not declared.
	Undeclared []string
}

// Workflow is one entry as it stands after the migration.
type Workflow struct {
	Path           string
	InputVariables []string
}

// Skill migrates the skill in dir, which cannot be ".". It fails only for that, an unknown target or a SKILL.md that cannot be read.
func Skill(fsys fs.FS, dir string, options Options) (Result, error) {
	choice, err := runtimes.Choose(options.Targets)
	if err != nil {
		return Result{}, err
	}
	location, err := bundle.Location{FS: fsys, Dir: dir, Outside: options.Outside, Ignored: options.Ignored}.Checked()
	if err != nil {
		return Result{}, err
	}
	s, err := skill.Open(location)
	if err != nil || !s.Exists() {
		return Result{Status: Unchanged}, err
	}
	result := Result{Path: s.Path(), Status: Unchanged}
	target := choice.WorkflowRunner(s)
	if result.Reason = unreadable(s); result.Reason != "" {
		result.Status = Refused
	}
	if target == nil || s.State != skill.Parsed || s.File.Decoded() {
		return result, nil
	}
	plan := migration.Make(s, target, migration.Options{AddUndeclared: options.AddUndeclared})
	switch {
	case s.LinksOutside() && (plan.After != s || plan.Refusal != nil):
		result.Status, result.Reason = Refused, "it is reached through a link that leaves the repository and the named paths; name its real folder"
	case plan.Refusal != nil:
		result.Status, result.Reason = Refused, scan.Mask(plan.Refusal.Error())
	case plan.After != s:
		result.Status, result.Before, result.After = Changed, s.File.Text, plan.After.File.Text
	}
	if s.LinksOutside() {
		return result, nil
	}
	result.Undeclared = target.Host.Undeclared(plan.After)
	for _, reason := range plan.Unfinished {
		result.Unfinished = append(result.Unfinished, scan.Mask(reason))
	}
	for _, note := range plan.Notes {
		result.Notes = append(result.Notes, scan.Mask(note))
	}
	for _, entry := range plan.After.Capabilities().Entries(capability.Workflows) {
		result.Workflows = append(result.Workflows, Workflow{Path: entry.Path, InputVariables: entry.Inputs()})
	}
	return result, nil
}

// unreadable returns why a skill that may have something to migrate cannot be read, or "".
func unreadable(s *skill.Skill) string {
	text := s.File.Text
	switch {
	case s.State == skill.TooLarge && (text == "" || skill.HasListLines(text)):
		return "it was not read, because " + s.Limit.Error()
	case !skill.HasLines(text), s.File.Decoded() && skill.HasListLines(text):
		return "it is not UTF-8 text with LF or CRLF line ends; save it so, or run skillcheck lint --fix"
	}
	return ""
}
