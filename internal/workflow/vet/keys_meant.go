package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// remarkKeys are those under which people leave notes for each other.
const remarkKeys = " comment comments description title label name note notes doc todo position "

// otherWords are what authors write for a key when they guess it from other tools.
var otherWords = [...]struct{ key, words string }{
	{"saveTo", " saveas save savein saveresult output outputto result resultto as into to store storeas assign assignto variable var "},
	{"name", " var variable key saveto "},
	{"value", " default val expression expr initial to "},
	{"content", " contents text body data value "},
	{"prompt", " message text instruction instructions input query "},
	{"systemPrompt", " system "},
	{"code", " script source js javascript "},
	{"path", " file filename filepath workflow "},
	{"folder", " path dir directory "},
	{"body", " data payload json content text message "},
	{"url", " uri endpoint "},
	{"input", " inputs args params variables with "},
	{"output", " outputs returns "},
	{"condition", " if when test while "},
	{"source", " input from data "},
	{"duration", " ms time seconds delay "},
	{"mode", " append "},
	{"trueNext", " then true ontrue iftrue "},
	{"falseNext", " else false onfalse iffalse otherwise next "},
	{"next", " then goto "},
}

// meantKey returns the key, which the node lacks, that an unknown one stands for, or "".
func meantKey(node *workflow.Node, written string) string {
	if _, known := node.Key(written); known || usesKey(node, written) || strings.Contains(remarkKeys, " "+written+" ") {
		return ""
	}
	absent := slices.DeleteFunc(slices.Concat(node.KeyNames(), workflow.StructureKeys), func(key string) bool {
		return node.YAML.Get(key) != nil || workflow.IsStructure(key) && !usesKey(node, key)
	})
	for _, other := range otherWords {
		isOtherName := other.key == "name" && node.Action == workflow.Call // which names no variable
		if strings.Contains(other.words, " "+plain(written)+" ") && slices.Contains(absent, other.key) && !isOtherName {
			return other.key
		}
	}
	if nearest, edits := suggest.Nearest(written, absent); nearest != "" && edits <= len(nearest)/8*2 {
		return nearest
	}
	if plain(written) == "text" {
		return "" // not a slip for next
	}
	return closest(written, absent, oneEdit)
}
