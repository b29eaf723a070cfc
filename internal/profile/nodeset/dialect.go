// Package nodeset holds the node types that several workflow dialects share, and the words to write a table in.
package nodeset

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Table is a dialect's node types by name.
type Table = map[string]workflow.NodeType

// Keys lists a type's keys: first plain ones that are expanded, with spaces between, and then the others.
func Keys(expanded string, others ...workflow.Key) []workflow.Key {
	var keys []workflow.Key
	for name := range strings.FieldsSeq(expanded) {
		keys = append(keys, workflow.Key{Name: name})
	}
	return append(keys, others...)
}

// Holding is an expanded key whose text is in some language.
func Holding(name string, content workflow.Content) workflow.Key {
	return workflow.Key{Name: name, Holds: content}
}

// Path is the key of a file's path.
func Path() workflow.Key { return Holding("path", workflow.FilePath) }

// Literal is a key that is taken as written.
func Literal(name string) workflow.Key { return workflow.Key{Name: name, Role: workflow.Literal} }

// Setting is a literal key that takes one of values, with spaces between. fallback says what any other value does.
func Setting(name, values, fallback string) workflow.Key {
	return workflow.Key{Name: name, Role: workflow.Literal, Values: strings.Fields(values), Fallback: fallback}
}

// Choice is a Setting that is expanded first.
func Choice(name, values, fallback string) workflow.Key {
	return workflow.Key{Name: name, Values: strings.Fields(values), Fallback: fallback}
}

// Switch is a Setting of true or false. Any other value counts as otherwise.
func Switch(name, otherwise string) workflow.Key {
	key := Setting(name, "true false", "take it for "+otherwise)
	key.Default = otherwise
	return key
}

// Result is a key that names a variable to set, with a sample of what it gets.
func Result(name, sample string) workflow.Key {
	return workflow.Key{Name: name, Role: workflow.Result, Sample: sample}
}

// SaveTo is the usual Result.
func SaveTo(sample string) workflow.Key { return Result("saveTo", sample) }

// Samples of results that several types give.
const (
	Anything = ""
	Number   = "0"
	FileData = `{"id":"","path":"","basename":"","name":"","extension":"","mimeType":"","contentType":"","data":""}`
	FileName = `{"path":"","basename":"","name":"","extension":""}`
)

// WriteMode is how a file is written.
func WriteMode() workflow.Key {
	return orFirst(Setting("mode", "overwrite append create", "overwrite the file"))
}

// orFirst marks a key for which any other value acts as the first.
func orFirst(key workflow.Key) workflow.Key {
	key.Default = key.Values[0]
	return key
}

// Common returns the types that every dialect has.
func Common() Table {
	condition := Keys("", Holding("condition", workflow.Condition))
	assignment := Keys("value", Result("name", Anything))
	return Table{
		"variable": {Action: workflow.Declare, Required: "name", Keys: assignment},
		"set":      {Action: workflow.Assign, Required: "name", Keys: assignment},
		"if":       {Action: workflow.Branch, Required: "condition", Keys: condition},
		"while":    {Action: workflow.Loop, Required: "condition", Keys: condition},
		"sleep":    {Action: workflow.Wait, Keys: Keys("", Holding("duration", workflow.Integer))},
		"script": {Action: workflow.RunScript, Required: "code", Keys: Keys("", Holding("code", workflow.Code), SaveTo(Anything),
			workflow.Key{Name: "timeout", Role: workflow.Literal, Holds: workflow.Integer})},
		"workflow": {Action: workflow.Call, Required: "path", Changes: true, Keys: Keys("", Path(),
			Holding("input", workflow.Pairs), Holding("output", workflow.Pairs), Literal("prefix"))},
		"command": {Action: workflow.AskModel, Required: "prompt", Keys: Keys("prompt model", SaveTo(Anything), Result("saveImageTo", FileData),
			workflow.Key{Name: "attachments", Role: workflow.NameList}, Literal("ragSetting"), Literal("mcpServers"), Switch("enableThinking", "true"))},
		"http": {Action: workflow.Request, Required: "url", Changes: true, Keys: Keys("headers body", Holding("url", workflow.URL),
			Choice("method", "GET POST PUT PATCH DELETE HEAD OPTIONS", "send a request that no server knows, without its body"),
			orFirst(Choice("contentType", "json text form-data binary", "send the body as JSON")),
			Choice("responseType", "auto text binary json", "go by the reply's own type"),
			Choice("throwOnError", "true false", "go by its default"), SaveTo(Anything), Result("saveStatus", Number))},
		"mcp": {Required: "url tool", Changes: true, Keys: Keys("tool headers", Holding("url", workflow.URL),
			Holding("args", workflow.JSON), SaveTo(Anything), Result("saveUiTo", Anything))},
		"dialog": {Action: workflow.ShowDialog, Keys: Keys("title message options button1 button2 inputTitle defaults",
			Switch("multiSelect", "false"), Switch("markdown", "false"), Switch("multiline", "false"),
			SaveTo(`{"button":"","selected":[""],"input":""}`))},
	}
}

// Picker returns the type that lets a person pick a file.
func Picker() workflow.NodeType {
	return workflow.NodeType{Action: workflow.AskPath, Required: "saveTo|savePathTo", Keys: Keys("title default", Path(), Literal("extensions"),
		Setting("mode", "select create", "select a file"), SaveTo(FileData), Result("savePathTo", Anything))}
}

// Prompt returns the type that asks a person for text.
func Prompt() workflow.NodeType {
	return workflow.NodeType{Action: workflow.AskValue, Required: "saveTo", Keys: Keys("title message default", Switch("multiline", "false"), SaveTo(Anything))}
}

// FileCommand returns the type that publishes, converts or renames a file.
func FileCommand() workflow.NodeType {
	return workflow.NodeType{Required: "command path", Changes: true, Keys: Keys("metadata", Path(), SaveTo(Anything),
		Choice("command", "encrypt publish unpublish duplicate convert-to-pdf convert-to-html rename", "fail"),
		workflow.Key{Name: "text", RequiredIf: "command=rename"})}
}

// PageKeys are the keys with which a node reads part of a PDF.
func PageKeys() []workflow.Key {
	return Keys("", Holding("startPage", workflow.Integer), Holding("endPage", workflow.Integer), Choice("format", "text pdf", "fail or read text"),
		Result("savePageCountTo", Number), Result("saveEndPageTo", Number))
}

// ListKeys are the keys with which a node lists files.
func ListKeys(sample string) []workflow.Key {
	return Keys("", Holding("folder", workflow.FilePath), Holding("limit", workflow.Integer), SaveTo(sample),
		Choice("sortBy", "modified created name", "use its default order"), orFirst(Choice("sortOrder", "desc asc", "sort downwards")),
		Holding("modifiedWithin", workflow.Duration), Holding("createdWithin", workflow.Duration))
}

// SearchKeys are the keys with which a node searches for files.
func SearchKeys(sample string) []workflow.Key {
	return Keys("query", Switch("searchContent", "false"), Holding("limit", workflow.Integer), SaveTo(sample))
}
