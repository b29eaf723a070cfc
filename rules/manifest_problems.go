package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkLostSkills reports each problem of a manifest that keeps an existing skill from loading, whatever its kind.
func checkLostSkills(p *analysis.ManifestPass) {
	for _, run := range manifestRuns(p, func(problem plugin.Problem) bool { return len(problem.Lost) > 0 }) {
		d := runDiagnostic(p, run)
		if d.NewlyCaught = true; run[0].Refuses {
			d.Message += ", and load none of its skills"
		}
		p.Report(d)
	}
}

// checkManifest returns the check for the other problems of one kind.
func checkManifest(kind plugin.Kind) func(*analysis.ManifestPass) {
	return func(p *analysis.ManifestPass) {
		for _, run := range manifestRuns(p, func(problem plugin.Problem) bool { return problem.Kind == kind && len(problem.Lost) == 0 }) {
			p.Report(runDiagnostic(p, run))
		}
	}
}

// manifestRuns returns the wanted problems, one for each finding, except that a slip made in many entries of one file is one finding.
func manifestRuns(p *analysis.ManifestPass, wanted func(plugin.Problem) bool) (runs [][]plugin.Problem) {
	const mostApart = 3
	type slip struct {
		file, help string
		plugin.Effect
	}
	slipOf := func(problem plugin.Problem) slip { return slip{problem.File, problem.Help, problem.Effect} }
	problems, alike := p.Target.Plugins.Check(p.Folder, p.File), map[slip][]plugin.Problem{}
	for _, problem := range problems {
		if wanted(problem) && problem.Kind == plugin.Field {
			alike[slipOf(problem)] = append(alike[slipOf(problem)], problem)
		}
	}
	told := map[slip]bool{}
	for i, problem := range problems {
		switch same := slipOf(problem); {
		case !wanted(problem):
		case problem.Kind != plugin.Field || len(alike[same]) <= mostApart:
			runs = append(runs, problems[i:i+1])
		case !told[same]:
			runs, told[same] = append(runs, alike[same]), true
		}
	}
	return runs
}

// runDiagnostic reports the first of a run. Its size makes a baseline notice one more.
func runDiagnostic(p *analysis.ManifestPass, run []plugin.Problem) analysis.Diagnostic {
	d := manifestDiagnostic(p, run[0])
	if len(run) > 1 && d.File != nil {
		var others []source.Span
		for _, problem := range run[1:] {
			others = append(others, problem.Span)
		}
		if d.Subject, d.Size = d.Help, len(run); !strings.HasSuffix(d.Help, ".") {
			d.Help += "."
		}
		d.Help += alsoOn(d.File, others)
	}
	return d
}

func manifestDiagnostic(p *analysis.ManifestPass, problem plugin.Problem) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Severity: problem.Level, Subject: problem.Subject, Excuse: problem.Excuse, Revision: problem.Revision,
		Message: problem.Cause + ", so " + runtime + " will " + problem.Will, Help: problem.Help,
	}
	if problem.Excuse != "" {
		d.SilentFrom = 2
	}
	if problem.Revision > 0 {
		d.Edition = 2
	}
	if problem.IsNewKind {
		d.Edition = analysis.NextEdition
	}
	if file, err := p.Folder.Read(problem.File); err == nil && problem.End <= len(file.Text) {
		d.File, d.Span = file, problem.Span
	}
	return d
}

// The pieces that these rules' examples are made of.
const (
	examplePluginPath = "travel/.claude-plugin/plugin.json"
	exampleMarketPath = ".claude-plugin/marketplace.json"
	exampleCommand    = "-- travel/commands/book.md --\n---\ndescription: Book a hotel\n---\n\n" + exampleBody + "\n"
)

func withPluginKeys(keys string) string {
	return file(examplePluginPath, "{\n  \"name\": \"travel\",\n  "+keys+"\n}\n")
}

func marketplaceOf(entries string) string {
	return "{\n  \"name\": \"tools\",\n  \"owner\": {\"name\": \"Example\"},\n  \"plugins\": [\n    " + entries + "\n  ]\n}\n"
}
