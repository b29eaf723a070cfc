package gemihub

import (
	"maps"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/profile/nodeset"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Dialect is GemiHub's workflow language, with the PDF keys that b56f855 added.
var Dialect = sync.OnceValue(func() *workflow.Dialect {
	types := nodeset.Common()
	call := types["workflow"].With(workflow.Key{Name: "name"})
	call.Caveat = workflow.Remark{
		Problem: "on GemiHub's paid API plan a skill's workflow runs on the server, which fails at any workflow node",
		Advice:  "If the skill must work there too, move the called workflow's nodes into this one.",
	}
	types["workflow"] = call
	types["command"] = types["command"].With(nodeset.Keys("systemPrompt", nodeset.Setting("driveToolMode", "none all noSearch", "give the model every Drive tool"))...)
	throws := nodeset.Choice("throwOnError", "true false", "take it for true")
	throws.Default = "true"
	types["http"] = types["http"].With(throws, workflow.Key{Name: "body", SourceIf: "contentType=binary"})
	types["json"] = workflow.NodeType{Action: workflow.ParseJSON, Required: "source saveTo",
		Keys: nodeset.Keys("", workflow.Key{Name: "source", Role: workflow.Source}, nodeset.SaveTo(nodeset.Anything))}
	maps.Copy(types, driveTypes())
	maps.Copy(types, workspaceTypes())

	foreign := map[string]string{"note-delete": "drive-delete", "open": "", "shell": "", "obsidian-command": "", "decision": ""}
	for drive, note := range nodeset.NoteTwins() {
		foreign[note] = drive
	}
	return &workflow.Dialect{
		Executor: executor(),
		Types:    types, Foreign: foreign, Timestamps: true, Audience: workflow.Nobody, Guide: guide(),
		NeverAdded:    []string{"__date__", "__time__", "__datetime__", "__workflowName__", "__lastModel__", "_clipboard"},
		AlwaysResults: nodeset.ExtractorResults(),
	}
})

func driveTypes() nodeset.Table {
	keys, path, saved := nodeset.Keys, nodeset.Path(), nodeset.SaveTo(nodeset.Anything)
	open := nodeset.Switch("open", "false")
	open.Sets, open.Sample = "__openFile", `{"fileId":"","fileName":"","mimeType":""}`
	return nodeset.Table{
		"drive-read": {Action: workflow.ReadFile, Required: "path saveTo|savePageCountTo",
			Keys: append(keys("", path, saved, nodeset.Result("saveMetadataTo", nodeset.Anything)), nodeset.PageKeys()...)},
		"drive-file": {Action: workflow.WriteFile, Required: "path", Changes: true,
			Keys: keys("content", path, nodeset.WriteMode(), open, nodeset.Switch("confirm", "true"), nodeset.Switch("history", "false"))},
		"drive-save": {Action: workflow.SaveFile, Required: "source path", Changes: true,
			Keys: keys("", workflow.Key{Name: "source", Role: workflow.Source}, path, nodeset.Result("savePathTo", nodeset.Anything))},
		"drive-search": {Action: workflow.SearchFiles, Required: "query saveTo", Keys: nodeset.SearchKeys(`[{"id":"","name":"","mimeType":"","modifiedTime":""}]`)},
		"drive-list": {Action: workflow.ListFiles, Required: "saveTo",
			Keys: nodeset.ListKeys(`{"notes":[{"id":"","name":"","modifiedTime":"","createdTime":""}],"count":0,"totalCount":0,"hasMore":false}`)},
		"drive-folder-list": {Action: workflow.ListFolders, Required: "saveTo",
			Keys: keys("", nodeset.Holding("folder", workflow.FilePath), nodeset.SaveTo(`{"folders":[{"name":""}],"count":0}`))},
		"drive-delete":      {Action: workflow.DeleteFile, Required: "path", Changes: true, Keys: keys("", path)},
		"drive-file-picker": nodeset.Picker(),
		"prompt-file":       {Action: workflow.AskFile, Required: "saveTo|saveFileTo", Keys: keys("title", saved, nodeset.Result("saveFileTo", nodeset.FileName))},
		"prompt-value":      nodeset.Prompt(),
		"prompt-selection":  nodeset.Prompt(),
		"rag-sync":          {Required: "path ragSetting", Changes: true, Keys: keys("ragSetting", path, saved)},
		"gemihub-command":   nodeset.FileCommand(),
	}
}

// workspaceTypes reach the user's sheets, mail and calendar.
func workspaceTypes() nodeset.Table {
	keys, saved, count := nodeset.Keys, nodeset.SaveTo(nodeset.Anything), nodeset.SaveTo(nodeset.Number)
	data := nodeset.Holding("data", workflow.JSON)
	events := nodeset.SaveTo(`[{"id":"","summary":"","description":"","start":"","end":"","location":"","status":"","htmlLink":""}]`)
	const event = "calendarId summary description start end location"
	return nodeset.Table{
		"sheet-read":      {Required: "sheet saveTo", Keys: keys("sheet filter", nodeset.Holding("limit", workflow.Integer), saved)},
		"sheet-write":     {Required: "sheet data", Changes: true, Keys: keys("sheet", data)},
		"sheet-update":    {Required: "sheet filter data", Changes: true, Keys: keys("sheet filter", data, count)},
		"sheet-delete":    {Required: "sheet filter", Changes: true, Keys: keys("sheet filter", count)},
		"gmail-send":      {Required: "to subject", Changes: true, Keys: keys("to subject body", saved)},
		"calendar-list":   {Keys: keys("calendarId timeMin timeMax query", nodeset.Holding("maxResults", workflow.Integer), events)},
		"calendar-create": {Required: "summary start end", Changes: true, Keys: keys(event, saved)},
		"calendar-update": {Required: "eventId", Changes: true, Keys: keys("eventId "+event, saved)},
		"calendar-delete": {Required: "eventId", Changes: true, Keys: keys("eventId calendarId")},
	}
}
