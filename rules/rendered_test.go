package rules_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// renderedSection names the part of a case that pins each column, caret and word of its rule's findings.
const renderedSection = "findings"

func checkRendered(t *testing.T, name, rule string, findings []lint.Finding) {
	t.Helper()
	var got strings.Builder
	for _, finding := range findings {
		if finding.Rule == rule {
			finding.Path = strings.TrimPrefix(finding.Path, repositoryDir+"/")
			got.WriteString(report.Finding(finding, report.Style{}))
		}
	}
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	want := ""
	if i := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == renderedSection }); i >= 0 {
		want = string(archive.Files[i].Data)
		archive.Files = slices.Delete(archive.Files, i, i+1)
	}
	switch {
	case got.String() == want:
	case !*update:
		t.Errorf("the findings are now\n%s\nand were\n%s\nIf that is right, run this test with -update.", &got, want)
	default:
		if got.Len() > 0 {
			archive.Files = append(archive.Files, txtar.File{Name: renderedSection, Data: []byte(got.String())})
		}
		if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
