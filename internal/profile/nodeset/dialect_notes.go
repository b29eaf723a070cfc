package nodeset

import (
	"maps"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Notes returns the types of the dialects that work on a local folder of notes.
func Notes() Table {
	bareSource := workflow.Key{Name: "source", Role: workflow.BareName}
	types := Common()
	maps.Copy(types, Table{
		"command": types["command"].With(Literal("vaultTools"), Literal("enableTools")),
		"json":    {Action: workflow.ParseJSON, Required: "source saveTo", Keys: Keys("", bareSource, SaveTo(Anything))},
		"note": {Action: workflow.WriteFile, Required: "path", Changes: true,
			Keys: Keys("content", Path(), WriteMode(), Switch("confirm", "its default"), Switch("history", "true"))},
		"open":        {Action: workflow.Wait, Required: "path", Keys: Keys("", Path())},
		"note-read":   {Action: workflow.ReadFile, Required: "path saveTo", Keys: Keys("", Path(), SaveTo(Anything))},
		"note-search": {Action: workflow.SearchFiles, Required: "query saveTo", Keys: SearchKeys(`[{"name":"","path":"","matchedContent":""}]`)},
		"note-list": workflow.NodeType{Action: workflow.ListFiles, Required: "saveTo",
			Keys: ListKeys(`{"notes":[{"name":"","path":"","created":0,"modified":0,"tags":[""]}],"count":0,"totalCount":0,"hasMore":false}`),
		}.With(Keys("tags", Switch("recursive", "false"), Setting("tagMatch", "any all", "match any tag"))...),
		"folder-list": {Action: workflow.ListFolders, Required: "saveTo", Keys: Keys("", Holding("folder", workflow.FilePath), SaveTo(`{"folders":[""],"count":0}`))},
		"prompt-file": {Action: workflow.AskFile, Required: "saveTo",
			Keys: Keys("title default", Switch("forcePrompt", "false"), SaveTo(Anything), Result("saveFileTo", FileName))},
		"prompt-selection": {Action: workflow.AskValue, Required: "saveTo", Keys: Keys("title", SaveTo(Anything), Result("saveSelectionTo", Anything))},
		"file-explorer":    Picker(),
		"file-save":        {Action: workflow.SaveFile, Required: "source path", Changes: true, Keys: Keys("", bareSource, Path(), Result("savePathTo", Anything))},
		"rag-sync":         {Changes: true, Keys: Keys("oldPath ragSetting", Path(), SaveTo(Anything))},
		"shell": {Required: "command", Changes: true, Keys: Keys("command args cwd env timeout", Switch("throwOnError", "its default"),
			SaveTo(Anything), Result("saveStderrTo", Anything), Result("saveExitCodeTo", Number))},
	})
	return types
}

// NoteTwins maps each type that works on Drive to the one that does the same for notes.
func NoteTwins() map[string]string {
	return map[string]string{
		"drive-file": "note", "drive-read": "note-read", "drive-search": "note-search", "drive-list": "note-list",
		"drive-folder-list": "folder-list", "drive-file-picker": "file-explorer", "drive-save": "file-save",
	}
}

// Clock returns the variables that the dialects for notes set in every run, in both their spellings.
func Clock() []string {
	var names []string
	for _, name := range []string{"date", "time", "datetime", "workflowName", "lastModel"} {
		names = append(names, "_"+name, "__"+name+"__")
	}
	return names
}

// ExtractorResults returns the keys that the runtimes' own editors take for results on any node.
func ExtractorResults(more ...string) []string {
	return append([]string{"saveTo", "saveFileTo", "savePathTo", "saveStatus", "saveImageTo", "saveUiTo"}, more...)
}
