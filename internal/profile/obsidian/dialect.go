package obsidian

import (
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/profile/nodeset"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Dialect is the plugins' workflow language, with the decision node that their shared engine has from 9f9bc2f.
var Dialect = sync.OnceValue(func() *workflow.Dialect {
	types := nodeset.Notes()
	saved := nodeset.SaveTo(nodeset.Anything)
	types["obsidian-command"] = workflow.NodeType{Required: "command", Changes: true, Keys: nodeset.Keys("command", nodeset.Path(), saved)}
	types["decision"] = workflow.NodeType{Action: workflow.Decide, NewForm: true, Keys: nodeset.Keys("prompt input threshold model",
		nodeset.Setting("decisionType", "boolean score noul choice batch", "fail"), nodeset.Literal("branches"),
		workflow.Key{Name: "criteria", Holds: workflow.JSON, RequiredIf: "decisionType=choice"},
		workflow.Key{Name: "questions", Holds: workflow.JSON, RequiredIf: "decisionType=batch"},
		workflow.Key{Name: "saveTo", Role: workflow.Result, RequiredIf: "decisionType=batch"})}
	foreign := nodeset.NoteTwins()
	foreign["prompt-value"], foreign["gemihub-command"], foreign["drive-delete"], foreign["note-delete"] = "dialog", "", "", ""
	return &workflow.Dialect{
		Executor: executor(),
		Types:    types, Foreign: foreign,
		Fenced: true, Lenient: true, LaterIDWins: true, ForwardOnly: []string{"next", "branches"},
		Provided: nodeset.Clock(), PrivatePrefix: "_", AlwaysResults: nodeset.ExtractorResults("saveSelectionTo"),
	}
})
