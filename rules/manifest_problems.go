package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

// checkLostSkills reports each problem of a manifest that keeps an existing skill from loading, whatever its kind.
func checkLostSkills(p *analysis.ManifestPass) {
	for _, problem := range p.Target.Plugins.Check(p.Folder, p.File) {
		if len(problem.Lost) > 0 {
			d := manifestDiagnostic(p, problem)
			if d.NewlyCaught = true; problem.Refuses {
				d.Message += ", and load none of its skills"
			}
			p.Report(d)
		}
	}
}

// checkManifest returns the check for the other problems of one kind.
func checkManifest(kind plugin.Kind) func(*analysis.ManifestPass) {
	return func(p *analysis.ManifestPass) {
		for _, problem := range p.Target.Plugins.Check(p.Folder, p.File) {
			if problem.Kind == kind && len(problem.Lost) == 0 {
				p.Report(manifestDiagnostic(p, problem))
			}
		}
	}
}

func manifestDiagnostic(p *analysis.ManifestPass, problem plugin.Problem) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Severity: problem.Level, Subject: problem.Subject,
		Message: problem.Cause + ", so " + runtime + " will " + problem.Will, Help: problem.Help,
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
