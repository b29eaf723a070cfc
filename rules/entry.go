package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
)

var entryRules = []Rule{{
	ID:       "workflow-undeclared",
	Summary:  "No entry names a workflow file, so the model is never offered it.",
	Severity: Error,
	Fix:      "Unsafe: declares the file, which switches the workflow on.",
	Doc: "The runtime does not scan `workflows/`. Older versions of GemiHub did, so a legacy skill may hold files that once worked. " +
		"A file that a declared workflow calls is not reported, nor are CI templates and notes.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkUndeclared, Example: check.Example{
		Bad: withBody(exampleBody) + exampleWorkflow, Good: exampleHost + exampleWorkflow,
	}},
}, {
	ID:       "workflow-missing",
	Summary:  "An entry's path leads to no file.",
	Severity: Error,
	Fix:      "Removes `./`, turns backslashes into slashes, and mends letter case, if that finds the file.",
	Doc:      "The runtime splits the path at each `/` and matches the parts from the skill's folder, so `./`, `../` and backslashes do not work. The workflow is still offered to the model, and fails when it is called.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkEntryPaths, Example: check.Example{
		Beside: exampleWorkflow, Bad: strings.Replace(exampleHost, "path: ", "path: ./", 1), Good: exampleHost,
	}},
}, {
	ID:       "workflow-extension",
	Summary:  "A GemiHub workflow's file is not .yaml or .yml.",
	Severity: Warning,
	Doc:      "GemiHub reads any declared file as YAML, but its guide asks for these two extensions, and any other stays in the tool's ID.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkExtensions, Example: check.Example{
		Beside: file("trip/workflows/book.txt", "nodes:\n"+exampleNode),
		Bad:    strings.Replace(exampleHost, ".yaml", ".txt", 1), Good: exampleHost + exampleWorkflow,
	}},
}, {
	ID:       "workflow-name-field",
	Summary:  "An entry has a name.",
	Severity: Warning,
	Fix:      "Removes it. Unsafe when that renames the tool.",
	Doc:      "GemiHub's guide says that the ID comes from the file's name, but a `name` replaces it. A name equal to the file's stem does nothing. Any other is the tool's ID, and is info. Obsidian ignores the key.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkEntryNames, Example: check.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + "    name: book\n" + exampleInputs), Good: exampleHost,
	}},
}, {
	ID:       "workflow-id-collision",
	Summary:  "Two entries give one tool ID.",
	Severity: Error,
	Doc:      "The ID is made from the file's name without its folder or extension. Both entries are listed, and every call reaches the first.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkIDs, Example: check.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + exampleInputs + exampleEntry + exampleInputs), Good: exampleHost,
	}},
}, {
	ID:       "workflow-description-missing",
	Summary:  "An entry has no description.",
	Severity: Warning,
	Doc:      "The model is then shown only the path, and has to guess when to run the workflow.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkEntryDescriptions, Example: check.Example{
		Beside: exampleWorkflow, Bad: withEntries("  - path: workflows/book.yaml\n" + exampleInputs), Good: exampleHost,
	}},
}, {
	ID:       "input-variables-drift",
	Summary:  "An entry's inputVariables are not those that its workflow needs.",
	Severity: Warning,
	Fix:      "Writes the list that `skillcheck migrate` would.",
	Doc: "The list is shown to the model and never enforced. A name that it lacks is not passed, so its placeholder stays in the text and the run still reports success. " +
		"Order does not matter, and an absent list is fine for a workflow without inputs.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkDrift, Example: check.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + "    inputVariables: [town]\n"), Good: exampleHost,
	}},
}}

func entries(p *check.Pass) []capability.Entry {
	return p.Skill.Capabilities().Entries(capability.Workflows)
}

func pathSpan(entry capability.Entry) source.Span { return entry.YAML.Get("path").Span }

// listEditor edits the document that holds the entries in force.
func listEditor(p *check.Pass) capability.Editor {
	if doc := p.Skill.Capabilities().YAML; doc != nil {
		return capability.Editor{Text: p.Skill.File.Text, Doc: doc}
	}
	return capability.Editor{Text: p.Skill.File.Text, Doc: p.Skill.Header.YAML}
}

func checkUndeclared(p *check.Pass) {
	for _, name := range p.Target.Host.Undeclared(p.Skill) {
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			continue
		}
		p.Report(check.Diagnostic{
			File: file, Span: firstLine(file), Subject: name,
			Message: "SKILL.md does not declare this workflow, so " + runtime + " will never offer it to the model",
			Help:    "Declare it with skillcheck migrate --write --add-undeclared, or delete the file.",
			Fix: func() *source.Fix {
				return check.Unsafe(migration.Make(p.Skill, p.Target, migration.Options{Add: []string{name}}).Fix(p.Skill, "Declare "+name))
			},
		})
	}
}

func checkEntryPaths(p *check.Pass) {
	host := p.Target.Host
	all := entries(p)
	workflows := len(all)
	if host.RunsScripts {
		all = append(all, p.Skill.Capabilities().Entries(capability.Scripts)...)
	}
	for i, entry := range all {
		d := check.Diagnostic{
			Span:    pathSpan(entry),
			Message: runtime + " will find no file at " + quote(entry.Path) + ", so every call of it will fail",
			Help:    "Add the file, or correct or remove the entry. The path starts at the skill's folder.",
		}
		_, resolves := host.Resolve(p.Skill, entry.Path)
		meant, exists := host.Meant(p.Skill, entry.Path)
		switch {
		case resolves && (i < workflows || strings.HasPrefix(entry.Path, capability.Scripts+"/")):
			continue
		case resolves:
			d.Message, d.Help = runtime+" will run scripts only from the scripts folder", "Move the file into scripts/."
		case exists:
			d.Help = "Write the path exactly as " + quote(meant) + "."
			d.Fix = check.Now(respellPath(p, entry, meant))
		}
		p.Report(d)
	}
}

// respellPath is safe when only the spelling changes. A guessed folder or extension needs asking for.
func respellPath(p *check.Pass, entry capability.Entry, meant string) *source.Fix {
	value := entry.YAML.Get("path")
	if value.Style == yamldoc.Alias || value.Style == yamldoc.Block {
		return nil
	}
	clean := capability.CleanPath(entry.Path)
	written := yamldoc.Quote(meant)
	if value.Style == yamldoc.Plain && yamldoc.FlowList([]string{meant}) == "["+meant+"]" {
		written = meant
	} else if mark := p.Skill.File.Text[value.Start : value.Start+1]; mark == "'" && !strings.Contains(meant, mark) {
		written = mark + meant + mark
	}
	fix := p.Edit("Write the path as "+meant, source.Edit{Span: value.Span, Text: written})
	fix.Unsafe = !strings.EqualFold(clean, meant)
	return fix
}

func checkExtensions(p *check.Pass) {
	host := p.Target.Host
	for _, entry := range entries(p) {
		if _, ok := host.Resolve(p.Skill, entry.Path); ok && host.WantsYAML && host.Stem(entry.Path) == path.Base(entry.Path) {
			p.Report(check.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this workflow's file does not end in .yaml or .yml; " + runtime + " will read it as YAML all the same, and keep the extension in the tool's ID",
				Help:    "Rename the file, and this path, to end in .yaml.",
			})
		}
	}
}

func checkEntryNames(p *check.Pass) {
	host := p.Target.Host
	for _, entry := range entries(p) {
		pair, named := entry.YAML.Pair("name")
		if !named {
			continue
		}
		id, plainID := host.ID(p.Skill, entry), host.ID(p.Skill, capability.Entry{Path: entry.Path})
		d := check.Diagnostic{
			Span: pair.Span(), Help: "Remove it.",
			Message: "this name does nothing: the tool's ID is " + quote(id) + " with or without it",
		}
		var fix *source.Fix
		if edit, ok := listEditor(p).RemoveKey(entry, "name"); ok {
			fix = p.Edit("Remove the name", edit)
			fix.Unsafe = entry.Name() != host.Stem(entry.Path)
		}
		if id != plainID {
			d.Severity, d.Message = Info, "this name, and not the file's, makes the tool's ID"
			d.Help = "With it the ID is " + quote(id) + ", and without it " + quote(plainID) + ". Keep it if anything calls the tool by that ID."
		}
		d.Fix = check.Now(fix)
		p.Report(d)
	}
}

func checkIDs(p *check.Pass) {
	first := map[string]string{}
	for _, entry := range entries(p) {
		id := p.Target.Host.ID(p.Skill, entry)
		if earlier, taken := first[id]; taken {
			p.Report(check.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this entry has the same tool ID, " + quote(id) + ", as the earlier " + quote(earlier) + ", so calls will never reach it",
				Help:    "Rename one of the files, or remove the repeated entry.",
			})
		} else {
			first[id] = entry.Path
		}
	}
}

func checkEntryDescriptions(p *check.Pass) {
	for _, entry := range entries(p) {
		if source.IsBlank(entry.Description()) {
			p.Report(check.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this workflow has no description, so the model will have only its path to tell when to run it",
				Help:    `Add "description:" under the path, saying what it does.`,
			})
		}
	}
}

func checkDrift(p *check.Pass) {
	if p.Skill.Capabilities().YAML == nil {
		return
	}
	for _, use := range workflowsInUse(p) {
		// A dropped node hides its reads and writes, so the list cannot be judged until that is mended.
		if use.entry == nil || !use.resolves || !use.Parses || len(use.Dropped) > 0 {
			continue
		}
		entry, listed := *use.entry, use.entry.Inputs()
		wanted := use.Inputs(entry.Intended())
		missing := without(wanted, listed)
		stale := without(without(listed, wanted), misspeltReads(use.Workflow))
		if len(missing)+len(stale) == 0 {
			continue
		}
		d := check.Diagnostic{Span: pathSpan(entry), Subject: entry.Path, Message: driftMessage(missing, stale)}
		if pair, ok := entry.YAML.Pair(capability.InputsKey); ok {
			d.Span = pair.Span()
		}
		d.Help = "Write inputVariables: " + yamldoc.FlowList(wanted[:min(len(wanted), 20)]) + ", or run skillcheck migrate --write."
		if p.Target.Host.RewritesInputs && entry.Lists(use.ExtractorInputs()) {
			d.Help += " GemiHub's AI editor makes the list that you have now, and will write it again when it next changes the skill."
		}
		d.Fix = func() *source.Fix {
			if edits, err := listEditor(p).SetInputs(entry, wanted); err == nil {
				return p.Edit("List the inputs that the workflow needs", edits...)
			}
			return nil
		}
		p.Report(d)
	}
}

func driftMessage(missing, stale []string) string {
	var parts []string
	if len(missing) > 0 {
		parts = append(parts, "lacks "+quoteAll(missing)+", which the workflow needs and the model will not know to pass")
	}
	if len(stale) > 0 {
		parts = append(parts, "lists "+quoteAll(stale)+", which the workflow will not take from its caller")
	}
	return "inputVariables " + strings.Join(parts, ", and ")
}

// misspeltReads returns the names in placeholders that placeholder-invalid reports. Listing one is not the fault.
func misspeltReads(w *workflow.Workflow) []string {
	var names []string
	for _, node := range w.Nodes {
		for _, invalid := range node.Invalid {
			names = append(names, invalid.Name)
		}
	}
	return names
}

func without(names, others []string) []string {
	drop := setOf(others)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return drop[name] })
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}
