package workflow_test

import (
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"slices"
	"strings"
	"testing"
)

func TestNodeTypes(t *testing.T) {
	type facts struct{ types, missing, writes string }
	common := []facts{
		{"variable set", "name", "name"},
		{"if while", "condition", ""},
		{"sleep", "", ""},
		{"json", "source,saveTo", "saveTo"},
		{"command", "prompt", "saveTo saveImageTo"},
		{"http", "url", "saveTo saveStatus"},
		{"script", "code", "saveTo"},
		{"dialog", "", "saveTo"},
		{"mcp", "url,tool", "saveTo saveUiTo"},
	}
	drive := slices.Concat(common, []facts{
		{"drive-read", "path,saveTo or savePageCountTo", "saveTo saveMetadataTo"},
		{"drive-file drive-delete", "path", ""},
		{"workflow", "path", ""},
		{"drive-save", "source,path", "savePathTo"},
		{"drive-search", "query,saveTo", "saveTo"},
		{"drive-list drive-folder-list prompt-value prompt-selection", "saveTo", "saveTo"},
		{"drive-file-picker", "saveTo or savePathTo", "saveTo savePathTo"},
		{"prompt-file", "saveTo or saveFileTo", "saveTo saveFileTo"},
		{"rag-sync", "path,ragSetting", "saveTo"},
		{"gemihub-command", "command,path", "saveTo"},
		{"sheet-read", "sheet,saveTo", "saveTo"},
		{"sheet-write", "sheet,data", ""},
		{"sheet-update", "sheet,filter,data", "saveTo"},
		{"sheet-delete", "sheet,filter", "saveTo"},
		{"gmail-send", "to,subject", "saveTo"},
		{"calendar-list", "", "saveTo"},
		{"calendar-create", "summary,start,end", "saveTo"},
		{"calendar-update", "eventId", "saveTo"},
		{"calendar-delete", "eventId", ""},
	})
	notes := slices.Concat(common, []facts{
		{"note open", "path", ""},
		{"note-search", "query,saveTo", "saveTo"},
		{"note-list folder-list", "saveTo", "saveTo"},
		{"prompt-file", "saveTo", "saveTo saveFileTo"},
		{"prompt-selection", "saveTo", "saveTo saveSelectionTo"},
		{"file-explorer", "saveTo or savePathTo", "saveTo savePathTo"},
		{"file-save", "source,path", "savePathTo"},
		{"rag-sync", "", "saveTo"},
		{"shell", "command", "saveTo saveStderrTo saveExitCodeTo"},
	})
	properties := strings.Fields("name saveTo saveImageTo saveStatus saveUiTo saveMetadataTo savePathTo saveFileTo saveSelectionTo saveStderrTo saveExitCodeTo")
	everyWrite := ", value: 1"
	for _, property := range properties {
		everyWrite += ", " + property + ": " + property
	}
	for dialect, table := range map[*workflow.Dialect][]facts{
		hub(): drive,
		vault(): slices.Concat(notes, []facts{
			{"obsidian-command", "command", "saveTo"}, {"note-read", "path,saveTo", "saveTo"}, {"workflow", "path", ""}, {"decision", "", "saveTo"},
		}),
		desk(): slices.Concat(notes, []facts{
			{"note-delete drive-delete", "path", ""}, {"prompt-value", "saveTo", "saveTo"}, {"gemihub-command", "command", "saveTo"},
			{"note-read drive-read", "path,saveTo or savePageCountTo", "saveTo"}, {"workflow", "path", "saveTo"}, {"end", "", ""},
			{"drive-file", "path", ""}, {"drive-search", "query,saveTo", "saveTo"}, {"drive-list drive-folder-list", "saveTo", "saveTo"},
			{"drive-file-picker", "saveTo or savePathTo", "saveTo savePathTo"}, {"drive-save", "source,path", "savePathTo"},
		}),
	} {
		var types []string
		for _, row := range table {
			for name := range strings.FieldsSeq(row.types) {
				types = append(types, name)
				node := "trueNext: end, type: " + name
				if got := strings.Join(build(dialect, node).Nodes[0].Missing(), ","); got != row.missing {
					t.Errorf("%s lacks %q, want %q", name, got, row.missing)
				}
				w := build(dialect, node+everyWrite)
				checkNames(t, name, slices.DeleteFunc(slices.Clone(properties), func(name string) bool { return !w.IsSet(name) }), row.writes)
			}
		}
		slices.Sort(types)
		checkNames(t, "types", dialect.TypeNames(), strings.Join(types, " "))
	}
	if got := len(hub().Types); got != 34 {
		t.Errorf("GemiHub has %d types, want 34", got)
	}
}

func TestNodeQuestions(t *testing.T) {
	w := build(hub(), "type: gemihub-command, command: rename, path: a, text: ''", "type: http, method: get", "type: http, method: PUT",
		"type: if, trueNext: end, condition: a == b == c", "type: if, trueNext: end, condition: a >= b", "type: workflow, path: b.yaml")
	checkNames(t, "a rename lacks", w.Nodes[0].Missing(), "text")
	checkNames(t, "calls", w.Calls(), "b.yaml")
	if w.Nodes[1].MayChange() || !w.Nodes[2].MayChange() {
		t.Error("only a request other than GET may change something")
	}
	if w.Nodes[3].HasOperator() || !w.Nodes[4].HasOperator() {
		t.Error("an operator must occur exactly once")
	}
	if !w.MaySetAnything() {
		t.Error("a sub-workflow without output or prefix may set anything")
	}
}
