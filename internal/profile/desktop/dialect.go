package desktop

import (
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/profile/nodeset"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Dialect is Desktop's workflow language, with the PDF keys that b7dd3dc added.
var Dialect = sync.OnceValue(func() *workflow.Dialect {
	types := nodeset.Notes()
	read := types["note-read"].With(nodeset.PageKeys()...)
	read.Required = "path saveTo|savePageCountTo"
	types["note-read"] = read
	types["command"] = types["command"].With(nodeset.Keys("systemPrompt", nodeset.Literal("driveToolMode"))...)
	types["workflow"] = types["workflow"].With(nodeset.SaveTo(nodeset.Anything))
	types["folder-list"] = types["folder-list"].With(nodeset.Path())
	types["file-save"] = types["file-save"].With(nodeset.Switch("confirm", "false"))
	note := types["note"].With(nodeset.Switch("confirm", "false"))
	note.NeedsApproval = true
	types["note"] = note
	types["prompt-value"] = nodeset.Prompt()
	command := nodeset.FileCommand()
	command.Required = "command"
	types["gemihub-command"] = command
	types["note-delete"] = workflow.NodeType{Action: workflow.DeleteFile, Required: "path", Changes: true, NeedsApproval: true,
		Keys: nodeset.Keys("", nodeset.Path(), nodeset.Switch("confirm", "false"))}
	types["drive-delete"] = types["note-delete"]
	types["end"] = workflow.NodeType{Action: workflow.Stop, NewForm: true}
	for alias, name := range nodeset.NoteTwins() {
		twin := types[name]
		twin.NewForm = true
		types[alias] = twin
	}
	return &workflow.Dialect{
		Executor: executor(),
		Types:    types, Foreign: map[string]string{"obsidian-command": "", "decision": ""},
		Lenient: true, LaterIDWins: true, ForwardOnly: []string{"next", "trueNext", "falseNext"},
		Audience: workflow.SometimesNobody, WhenAlone: "when it is started from outside the chat panel",
		Provided: nodeset.Clock(), PrivatePrefix: "_", AlwaysResults: nodeset.ExtractorResults("saveSelectionTo"),
	}
})
