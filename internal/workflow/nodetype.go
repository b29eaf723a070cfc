package workflow

import "slices"

// NodeType is one row of a dialect's table, which the rules and the interpreter share.
type NodeType struct {
	Action Action
	Keys   []Key
	// Required lists, with spaces between, the keys without which the node fails. "a|b" is satisfied by either.
	Required string
	// Changes is whether the node can change something outside the run.
	Changes bool
	// NeedsApproval is whether the node fails without a person, unless its confirm key is false.
	NeedsApproval bool
	// NewForm is set if the first release did not know the type.
	NewForm bool
	// Caveat says for which users no node of this type works. It has no span.
	Caveat Remark
}

// Action is what a node does when it runs.
type Action uint8

// The actions.
const (
	UseService  Action = iota // something outside, of which only the results' samples are known
	Declare                   // gives name its value, or keeps the caller's if there is none
	Assign                    // gives name its value, computing one operator
	Branch                    // follows trueNext or falseNext
	Loop                      // the same, and counts its rounds
	Decide                    // a model picks the edge
	Stop                      // ends the run
	Wait                      // changes nothing
	ParseJSON                 // reads source as JSON
	RunScript                 // runs code
	Call                      // runs another workflow
	AskModel                  // sends prompt to a model
	Request                   // sends an HTTP request
	WriteFile                 // writes content to path
	SaveFile                  // writes the variable that source names to path
	ReadFile                  // reads path
	DeleteFile                // deletes path
	ListFiles                 // lists a folder's files
	ListFolders               // lists a folder's folders
	SearchFiles               // finds files by query
	AskValue                  // keeps a value that the caller passed, else takes its default, else asks a person
	AskFile                   // always asks a person
	AskPath                   // asks a person unless it has a path
	ShowDialog                // shows a person a message, and may ask
)

// Asks reports whether the action can depend on a person.
func (a Action) Asks() bool { return a >= AskValue }

// Key is one property of a node type.
type Key struct {
	Name  string
	Role  Role
	Holds Content
	// Values are all that the key takes. It is empty if the key takes anything.
	Values []string
	// Fallback says what any other value does, after "the node will". Default is the value that it then acts as, if any.
	Fallback, Default string
	// Sample is JSON with every key that a result has, and one item in each list. It is "" if the result can be anything.
	Sample string
	// RequiredIf is another key and its value, as "key=value", with which this one is required.
	RequiredIf string
	// SourceIf is another key and its value with which this one is a Source.
	SourceIf string
	// Sets names a variable that the node sets when this key is true.
	Sets string
}

// Role is how a node uses a key's text.
type Role uint8

// The roles.
const (
	Expanded Role = iota // its placeholders are replaced
	Literal              // taken as written
	Result               // names a variable to set, as written
	BareName             // names a variable to read, as written
	Source               // expanded; then the variable of that name if there is one, and otherwise the text
	NameList             // expanded; then names of variables to read, with commas between
)

// Expands reports whether placeholders in the key are replaced.
func (k Key) Expands() bool { return k.Role == Expanded || k.Role == Source || k.Role == NameList }

// Content is the language that a key's text is in.
type Content uint8

// The kinds of content.
const (
	Prose Content = iota
	FilePath
	URL
	Integer
	Duration // such as 7d, 12h or 30m
	JSON
	Pairs // a JSON object, or "a=b,c=d"
	Code
	Condition
)

// Key returns the type's key of this name.
func (t *NodeType) Key(name string) (Key, bool) {
	i := slices.IndexFunc(t.Keys, func(key Key) bool { return key.Name == name })
	if i < 0 {
		return Key{}, false
	}
	return t.Keys[i], true
}

// KeyNames returns the names of the type's keys, or of those with one of roles.
func (t *NodeType) KeyNames(roles ...Role) []string {
	var names []string
	for _, key := range t.Keys {
		if len(roles) == 0 || slices.Contains(roles, key.Role) {
			names = append(names, key.Name)
		}
	}
	return names
}

// With returns the type with more keys. One that it already has is replaced.
func (t NodeType) With(keys ...Key) NodeType {
	t.Keys = slices.DeleteFunc(slices.Clone(t.Keys), func(old Key) bool {
		return slices.ContainsFunc(keys, func(key Key) bool { return key.Name == old.Name })
	})
	t.Keys = append(t.Keys, keys...)
	return t
}
