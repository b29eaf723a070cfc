package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var mergeConflict = Rule{
	ID:       "merge-conflict",
	Summary:  "A merge was never resolved, and its markers are still in the text.",
	Severity: Error,
	Edition:  2,
	Doc: "The model is given both versions and cannot tell which holds, and a script with markers does not run. " +
		"Every file that the body leads to is read. A marker whose partner was deleted is a warning. In a plugin's command or agent it is info. Markers in a code block, AsciiDoc or reStructuredText are taken for an example when the file is about merging.",
	Engine: analysis.Rule{Check: checkConflicts, CheckManifest: checkPromptConflicts, SameOnEveryTarget: true, Example: analysis.Example{
		Bad: withBody("<<<<<<< HEAD\nBook the train.\n=======\nBook the ferry.\n>>>>>>> ferries"), Good: withBody("Book the ferry."),
	}},
}

func checkConflicts(p *analysis.Pass) {
	for _, file := range p.Skill.Texts() {
		start := 0
		if file == p.Skill.File {
			start = p.Skill.BodyStart() // in the frontmatter they are invalid YAML
		}
		if d, found := conflictIn(file, start); found && !body.IsSpecimen(file) {
			if strings.Contains(strings.ToLower(file.Path), "test") { // as in "latest", which once passed for a test
				d.Revision = max(d.Revision, 1)
			}
			p.Report(d)
		}
	}
}

// checkPromptConflicts reads a plugin's commands and agents. One that is named "test" is no specimen.
func checkPromptConflicts(p *analysis.ManifestPass) {
	for _, name := range p.Target.Plugins.Prompts(p.Folder, p.File) {
		file, err := p.Folder.Read(name)
		if err != nil {
			continue
		}
		start := source.AfterBOM(file.Text)
		if _, closing, ok := profile.CutHeader(file.Text, start, profile.PaddedMarkerLine, profile.MarkerPrefix); ok {
			start = closing.Next
		}
		if d, found := conflictIn(file, start); found {
			d.Edition = analysis.NextEdition
			p.Report(d)
		}
	}
}

// conflictIn returns one finding for the conflicts in file from start on.
func conflictIn(file *source.File, start int) (analysis.Diagnostic, bool) {
	conflicts := body.Conflicts(file.Text, start)
	if len(conflicts) == 0 {
		marker, isStray := body.StrayMarker(file.Text, start)
		return analysis.Diagnostic{
			File: file, Span: marker, Subject: "conflict", Severity: Warning, Revision: 2,
			Message: "this marker is left from a merge conflict, so the text beside it may still hold both versions",
			Help:    "Check the lines around it, and delete the marker.",
		}, isStray
	}
	var others []source.Span
	for _, conflict := range conflicts[1:] {
		others = append(others, conflict.Opening)
	}
	return analysis.Diagnostic{
		File: file, Span: conflicts[0].Opening, Subject: "conflict",
		Message: "a merge conflict runs from here to " + lineOf(file, conflicts[0].Closing) + ", so the model gets both versions and cannot tell which holds",
		Help:    "Keep one version, and delete the other with the three marker lines." + alsoOn(file, others),
	}, true
}
