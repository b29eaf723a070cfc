package workflow

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// NodeType is what one type of node needs and does. Each field lists property names, separated by spaces.
type NodeType struct {
	Required string // "a|b" is satisfied by either
	Writes   string // properties that name a variable to set
	Names    string // properties that name a variable to read, without braces
	Changes  bool   // it can change something outside the run
	Asks     Asking
}

// Asking is how a node depends on a person.
type Asking uint8

// The ways to ask.
const (
	AsksNothing Asking = iota
	AsksValue          // keeps a value that the caller passed, else takes its default, else asks
	AsksFile           // always asks
	AsksPath           // asks unless it has a path
	Shows              // a dialog
)

// Dialect is the workflow language of one runtime.
type Dialect struct {
	Types map[string]NodeType
	// Headless runs have nobody to answer a prompt.
	Headless bool
	// OwnsUnderscores keeps the names that start with _ for the runtime, which sets them.
	OwnsUnderscores bool
	// HasWrongGuide is whether the runtime's own guide shows forms that it does not run.
	HasWrongGuide bool
	// Fenced workflows sit in a Markdown fence, and get LLM Hub's repairs.
	Fenced bool
	// ScriptsSeeVariables gives script nodes every variable, without placeholders.
	ScriptsSeeVariables bool
}

// TypeNames returns the dialect's node types, sorted.
func (d *Dialect) TypeNames() []string { return slices.Sorted(maps.Keys(d.Types)) }

// unsetSystemNames look like built-in variables to GemiHub's extractor, but no executor sets them.
var unsetSystemNames = []string{"__date__", "__time__", "__datetime__", "__workflowName__", "__lastModel__", "_clipboard"}

// IsSystem reports whether name is never an input.
func (d *Dialect) IsSystem(name string) bool {
	if d.OwnsUnderscores {
		return strings.HasPrefix(name, "_")
	}
	return slices.Contains(unsetSystemNames, name)
}

// extractorTakes reports whether the runtime's own extractor takes property for a write on any node, even one that ignores it.
func (d *Dialect) extractorTakes(property string) bool {
	switch property {
	case "saveTo", "saveFileTo", "savePathTo", "saveStatus", "saveImageTo", "saveUiTo":
		return true
	}
	return property == "saveSelectionTo" && strings.Contains(d.Types["prompt-selection"].Writes, property)
}

func withCommonTypes(types map[string]NodeType) map[string]NodeType {
	maps.Copy(types, map[string]NodeType{
		"variable": {Required: "name", Writes: "name"},
		"set":      {Required: "name", Writes: "name"},
		"if":       {Required: "condition"},
		"while":    {Required: "condition"},
		"sleep":    {},
		"json":     {Required: "source saveTo", Writes: "saveTo", Names: "source"},
		"command":  {Required: "prompt", Writes: "saveTo saveImageTo", Names: "attachments"},
		"mcp":      {Required: "url tool", Writes: "saveTo saveUiTo", Changes: true},
		"script":   {Required: "code", Writes: "saveTo"},
		"dialog":   {Writes: "saveTo", Asks: Shows},
		"workflow": {Required: "path", Changes: true},
	})
	return types
}

// GemiHub follows takeshy/gemihub at 26f0510.
var GemiHub = sync.OnceValue(func() *Dialect {
	return &Dialect{Headless: true, HasWrongGuide: true, Types: withCommonTypes(map[string]NodeType{
		"http":              {Required: "url", Writes: "saveTo saveStatus", Names: "body", Changes: true},
		"drive-read":        {Required: "path saveTo", Writes: "saveTo saveMetadataTo"},
		"drive-file":        {Required: "path", Changes: true},
		"drive-save":        {Required: "source path", Writes: "savePathTo", Names: "source", Changes: true},
		"drive-search":      {Required: "query saveTo", Writes: "saveTo"},
		"drive-list":        {Required: "saveTo", Writes: "saveTo"},
		"drive-folder-list": {Required: "saveTo", Writes: "saveTo"},
		"drive-delete":      {Required: "path", Changes: true},
		"drive-file-picker": {Required: "saveTo|savePathTo", Writes: "saveTo savePathTo", Asks: AsksPath},
		"prompt-file":       {Required: "saveTo|saveFileTo", Writes: "saveTo saveFileTo", Asks: AsksFile},
		"prompt-value":      {Required: "saveTo", Writes: "saveTo", Asks: AsksValue},
		"prompt-selection":  {Required: "saveTo", Writes: "saveTo", Asks: AsksValue},
		"rag-sync":          {Required: "path ragSetting", Writes: "saveTo", Changes: true},
		"gemihub-command":   {Required: "command path", Writes: "saveTo", Changes: true},
		"sheet-read":        {Required: "sheet saveTo", Writes: "saveTo"},
		"sheet-write":       {Required: "sheet data", Changes: true},
		"sheet-update":      {Required: "sheet filter data", Writes: "saveTo", Changes: true},
		"sheet-delete":      {Required: "sheet filter", Writes: "saveTo", Changes: true},
		"gmail-send":        {Required: "to subject", Writes: "saveTo", Changes: true},
		"calendar-list":     {Writes: "saveTo"},
		"calendar-create":   {Required: "summary start end", Writes: "saveTo", Changes: true},
		"calendar-update":   {Required: "eventId", Writes: "saveTo", Changes: true},
		"calendar-delete":   {Required: "eventId", Changes: true},
	})}
})

// Obsidian follows takeshy/obsidian-llm-hub at 733133c.
var Obsidian = sync.OnceValue(func() *Dialect {
	return &Dialect{Fenced: true, OwnsUnderscores: true, Types: withCommonTypes(map[string]NodeType{
		"http":             {Required: "url", Writes: "saveTo saveStatus", Changes: true},
		"note":             {Required: "path", Changes: true},
		"open":             {Required: "path"},
		"note-read":        {Required: "path saveTo", Writes: "saveTo"},
		"note-search":      {Required: "query saveTo", Writes: "saveTo"},
		"note-list":        {Required: "saveTo", Writes: "saveTo"},
		"folder-list":      {Required: "saveTo", Writes: "saveTo"},
		"prompt-file":      {Required: "saveTo", Writes: "saveTo saveFileTo", Asks: AsksFile},
		"prompt-selection": {Required: "saveTo", Writes: "saveTo saveSelectionTo", Asks: AsksValue},
		"file-explorer":    {Required: "saveTo|savePathTo", Writes: "saveTo savePathTo", Asks: AsksPath},
		"file-save":        {Required: "source path", Writes: "savePathTo", Names: "source", Changes: true},
		"obsidian-command": {Required: "command", Writes: "saveTo", Changes: true},
		"rag-sync":         {Writes: "saveTo", Changes: true},
		"shell":            {Required: "command", Writes: "saveTo saveStderrTo saveExitCodeTo", Changes: true},
	})}
})

// Desktop follows takeshy/gemihub-desktop at a92b7a5: Obsidian's nodes in plain YAML files.
var Desktop = sync.OnceValue(func() *Dialect {
	types := maps.Clone(Obsidian().Types)
	delete(types, "obsidian-command")
	types["note-delete"] = NodeType{Required: "path", Changes: true}
	types["gemihub-command"] = NodeType{Required: "command", Writes: "saveTo", Changes: true}
	for _, name := range []string{"drive-delete", "prompt-value"} {
		types[name] = GemiHub().Types[name]
	}
	return &Dialect{Types: types, OwnsUnderscores: true, ScriptsSeeVariables: true}
})
