package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/filemode"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
)

var scriptNotExecutable = Rule{
	ID:       "script-not-executable",
	Summary:  "A bundled script is run by its path alone, and has no execute bit.",
	Severity: Warning,
	Edition:  2,
	Doc: "The command fails with \"permission denied\". It counts wherever a shell would start it, as after `&&`, `if` or `sudo`, and in a code span that holds a whole command. Where git does not trust the file system's modes (`core.fileMode` is false, as on Windows), " +
		"the mode in git's index counts; on Windows outside a repository the rule is silent. So it is when the skill runs `chmod` itself. " +
		"It is info if SKILL.md also runs the script through an interpreter, as in `python3 scripts/fares.py`, and silent if the bare path is then only in a reference.",
	Engine: analysis.Rule{Check: checkExecutable, SameOnEveryTarget: true, Revised: 2, Example: analysis.Example{
		Beside: file("trip/scripts/fares.sh", "#!/bin/sh\n"),
		Bad:    withBody("Run `scripts/fares.sh --all`."), Good: withBody("Run `sh scripts/fares.sh --all`."),
	}},
}

func checkExecutable(p *analysis.Pass) {
	s := p.Skill
	var first reference.Mention
	var names []string
	lack, seen, revision := filemode.None, map[string]bool{}, 0
	// The finding stays where earlier revisions put it, which is where ignore comments are.
	runs := slices.SortedStableFunc(slices.Values(s.References(reference.Options{}).Run), func(a, b reference.Mention) int { return a.Since - b.Since })
	for _, run := range runs {
		if seen[run.Bundled] || strings.HasSuffix(run.Bundled, ".ps1") {
			continue
		}
		seen[run.Bundled] = true
		if found := filemode.ExecuteBit(s.Folder, run.Bundled); found != filemode.None {
			if names, revision = append(names, run.Bundled), run.Since; len(names) == 1 {
				first, lack = run, found
			}
		}
	}
	if len(names) == 0 || strings.Contains(s.File.Text, "chmod ") || strings.Contains(first.File.Text, "chmod ") {
		return
	}
	where, command := "", "chmod +x "
	if lack == filemode.InGit {
		where, command = " in git", "git update-index --chmod=+x "
	}
	d := analysis.Diagnostic{
		File: first.File, Span: first.Span, Subject: "scripts", Revision: revision, Sizes: []analysis.Size{{Amount: len(names), Unit: "scripts"}},
		Message: quote(first.Bundled) + " has no execute bit" + where + `, so this command will fail with "permission denied"`,
		Help:    "Run " + quote(command+first.Bundled) + " in the skill's folder and commit the change, or put the script's interpreter before its path.",
	}
	if len(names) > 1 {
		d.Help += " The same goes for " + quoteAll(names[1:]) + "."
	}
	if isShownWithInterpreter(s.File.Text, names) {
		d.Excuse = "This matters little, since SKILL.md also shows the command with an interpreter."
		if first.File != s.File { // a reference is read after the whole command
			d.SilentFrom = 2
		}
	}
	p.Report(d)
}

// isShownWithInterpreter reports whether each of the scripts comes after an interpreter somewhere in text. Its bare path is then only short for that.
func isShownWithInterpreter(text string, scripts []string) bool {
	shown := map[string]bool{}
	for line := range strings.Lines(text) { // a fence's language is no interpreter of the line below
		previous := ""
		for word := range strings.FieldsSeq(line) {
			if word = strings.Trim(word, "`\"'.,:;()"); reference.IsInterpreter(previous) {
				if word = path.Base(word); strings.ContainsAny(word, "<*{") { // any script of that type
					word = path.Ext(word)
				}
				shown[word] = true
			}
			previous = word
		}
	}
	return !slices.ContainsFunc(scripts, func(script string) bool {
		return !shown[path.Base(script)] && (path.Ext(script) == "" || !shown[path.Ext(script)])
	})
}
