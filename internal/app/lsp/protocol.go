package lsp

import "encoding/json"

// These are the parts of LSP 3.17 that the server uses. A library of the whole protocol would slow every command's start.

// position starts at 0, and counts UTF-16 units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

func (p position) before(other position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Character < other.Character
}

type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type initializeParams struct {
	RootURI          string            `json:"rootUri"`
	WorkspaceFolders []workspaceFolder `json:"workspaceFolders"`
	Capabilities     struct {
		Workspace clientAbilities `json:"workspace"`
	} `json:"capabilities"`
}

type workspaceFolder struct {
	URI string `json:"uri"`
}

type clientAbilities struct {
	WorkspaceEdit struct {
		DocumentChanges bool `json:"documentChanges"`
	} `json:"workspaceEdit"`
	DidChangeWatchedFiles struct {
		DynamicRegistration bool `json:"dynamicRegistration"`
	} `json:"didChangeWatchedFiles"`
}

type initializeResult struct {
	Capabilities json.RawMessage `json:"capabilities"`
	ServerInfo   serverInfo      `json:"serverInfo"`
}

type serverInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// capabilities asks for the whole text on each change (1): skills are small, and a whole text cannot drift.
const capabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 1, "save": true},
	"hoverProvider": true,
	"codeLensProvider": {},
	"codeActionProvider": {"codeActionKinds": ["` + kindQuickFix + `", "` + kindFixAll + `"]}
}`

// watchEverything is broad because a skill can point at a file of any name.
const watchEverything = `{"registrations": [{
	"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": [{"globPattern": "**/*"}]}
}]}`

type documentItem struct {
	URI     string `json:"uri"`
	Version int    `json:"version"`
	Text    string `json:"text"`
}

type contentChange struct {
	Text string `json:"text"`
}

// syncParams serves didOpen, didChange and didClose.
type syncParams struct {
	TextDocument   documentItem    `json:"textDocument"`
	ContentChanges []contentChange `json:"contentChanges"`
}

// queryParams serves hover, codeLens and codeAction.
type queryParams struct {
	TextDocument documentItem  `json:"textDocument"`
	Position     position      `json:"position"`
	Range        textRange     `json:"range"`
	Context      actionContext `json:"context"`
}

type actionContext struct {
	Only []string `json:"only"`
}

type cancelParams struct {
	ID json.RawMessage `json:"id"`
}

// The levels of diagnostics and of shown messages.
const (
	levelError   = 1
	levelWarning = 2
	levelInfo    = 3
)

type diagnostic struct {
	Range    textRange `json:"range"`
	Severity int       `json:"severity"`
	Code     string    `json:"code"`
	Source   string    `json:"source"`
	Message  string    `json:"message"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type showMessageParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

const (
	kindQuickFix = "quickfix"
	kindFixAll   = "source.fixAll"
)

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred"`
	Edit        workspaceEdit `json:"edit"`
}

type workspaceEdit struct {
	Changes         map[string][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentEdit        `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	TextDocument versionedDocument `json:"textDocument"`
	Edits        []textEdit        `json:"edits"`
}

type versionedDocument struct {
	URI     string `json:"uri"`
	Version *int   `json:"version"` // null for a file that is not open
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type hover struct {
	Contents markup    `json:"contents"`
	Range    textRange `json:"range"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type codeLens struct {
	Range   textRange `json:"range"`
	Command command   `json:"command"`
}

// command with no name is a label.
type command struct {
	Title   string `json:"title"`
	Command string `json:"command"`
}
