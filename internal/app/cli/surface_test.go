package cli

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/rules"
)

var update = flag.Bool("update", false, "add to testdata/surface.txt")

// TestPublicSurface pins what other programs may rely on. A line may be added to the file, but never changed or removed.
func TestPublicSurface(t *testing.T) {
	t.Chdir("../../..")
	lines, hasGit := newerSurface(t)
	for _, command := range newApp(new(invocation)).Commands {
		lines = append(lines, "command "+command.Name)
		for _, own := range command.Flags {
			lines = append(lines, "flag "+command.Name+" --"+own.Names()[0])
		}
	}
	for _, id := range rules.IDs() {
		lines = append(lines, "rule "+id)
	}
	for _, name := range runtimes.Names() {
		lines = append(lines, "target "+name)
	}
	for format := range report.Formats {
		lines = append(lines, "format lint "+format)
	}
	lines = append(lines, fmt.Sprintf("exit clean %d findings %d failure %d", exitClean, exitFindings, exitFailure))
	for _, command := range []string{"lint", "migrate", "tokens", "list", "rules"} {
		args := []string{command, "--format", "json", "testdata/skills"}
		if command == "rules" {
			args = args[:3]
		}
		var out bytes.Buffer
		Run(t.Context(), args, nil, &out, io.Discard)
		lines = append(lines, jsonFields("json "+command+" ", out.Bytes())...)
	}
	for _, pkg := range []string{"lint", "migrate", "rules", "tokens"} {
		lines = append(lines, exportedNames(t, pkg)...)
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)

	const golden = "testdata/surface.txt"
	text, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	if *update {
		promised = slices.Compact(slices.Sorted(slices.Values(append(promised, lines...))))
		if err := os.WriteFile(golden, []byte(strings.Join(promised, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range promised {
		if !slices.Contains(lines, line) && (hasGit || !strings.HasPrefix(line, "json diff ")) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(promised, line) {
			t.Errorf("a new promise, which -update records: %s", line)
		}
	}
}

func jsonFields(path string, value json.RawMessage) (fields []string) {
	var object map[string]json.RawMessage
	var list []json.RawMessage
	if json.Unmarshal(value, &object) == nil {
		for key, inner := range object {
			fields = append(append(fields, path+"."+key+" "+jsonType(inner)), jsonFields(path+"."+key, inner)...)
		}
	} else if json.Unmarshal(value, &list) == nil {
		for _, item := range list {
			fields = append(fields, jsonFields(path+"[]", item)...)
		}
	}
	return fields
}

func jsonType(value json.RawMessage) string {
	switch value[0] {
	case '{':
		return "object"
	case '[', 'n': // in these runs only a list is ever null
		return "list"
	case '"':
		return "string"
	case 't', 'f':
		return "boolean"
	}
	return "number"
}

func exportedNames(t *testing.T, pkg string) (names []string) {
	t.Helper()
	paths, _ := filepath.Glob(pkg + "/*.go")
	add := func(format string, name *ast.Ident, kind ast.Expr) {
		if name.IsExported() {
			names = append(names, strings.TrimSpace("go "+pkg+"."+fmt.Sprintf(format, name)+" "+describe(kind)))
		}
	}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, "_test.go") || file.Name.Name != pkg {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					add("%s", node.Name, node.Type)
				} else if owner := strings.TrimPrefix(describe(node.Recv.List[0].Type), "*"); token.IsExported(owner) {
					add(owner+".%s", node.Name, node.Type)
				}
				return false
			case *ast.ValueSpec:
				for _, name := range node.Names {
					add("%s", name, nil)
				}
				return false
			case *ast.TypeSpec:
				add("%s", node.Name, nil)
				if fields, ok := node.Type.(*ast.StructType); ok && node.Name.IsExported() {
					for _, field := range fields.Fields.List {
						for _, name := range field.Names {
							add(node.Name.Name+".%s", name, field.Type)
						}
						if embedded, ok := field.Type.(*ast.Ident); ok && field.Names == nil {
							add(node.Name.Name+".%s", embedded, nil)
						}
					}
				}
				return false
			}
			return true
		})
	}
	// Its comment keeps each of these out of the promise.
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, ".Engine ") })
}

func describe(kind ast.Expr) string {
	if kind == nil {
		return ""
	}
	return types.ExprString(kind)
}
