package runtimes

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func FuzzLoad(f *testing.F) {
	for _, seed := range []string{
		"", "---", "------", sound, "\ufeff\r\n" + sound, described("a: b --- c #d"), described(">\n  a\n\n  b\nmetadata:\n  name: [x, y]"),
		described("'é''\n  é'\nwhen_to_use: &a b\ndir: *a"), header("workflows:\n* path: ./a.yaml\n  name: b"),
		sound + "```skill-capabilities\nworkflows:\n  - {path: workflows/a.yaml, inputVariables: [a]}\n```\n",
	} {
		f.Add(seed)
	}
	beside := files{"workflows/a.yaml": "nodes:\n  - {type: workflow, path: b.md}\n", "workflows/b.md": "```workflow\nnodes: []\n```\n"}
	f.Fuzz(func(t *testing.T, text string) {
		s := open(t, beesFile, text, beside)
		if targets := (Choice{}).For(s); len(targets) != 1 {
			t.Fatalf("auto gives %d targets by content alone", len(targets))
		}
		for _, target := range append(All(), gemihub.Profile.For(open(t, "agent-plugins/farm/"+beesFile, text, nil))) {
			view := target.Load(s)
			if !view.Loaded() && len(view.Problems) == 0 {
				t.Errorf("%s: %+v", target.Name, view)
			}
			if target.Limits.CutMark != "" && utf8.RuneCountInString(view.Summary) > target.Limits.Description {
				t.Errorf("%s does not cut %q", target.Name, view.Summary)
			}
			for _, problem := range view.Problems {
				if problem.Span.Start > problem.Span.End || problem.Span.End > len(s.File.Text) || problem.Message == "" {
					t.Errorf("%s: %+v", target.Name, problem)
				}
			}
			for key, at := range map[string]source.Span{"name": view.NameAt, "description": view.DescriptionAt} {
				if at != (source.Span{}) && !strings.Contains(strings.ToLower(at.Of(s.File.Text)), key) {
					t.Errorf("%s takes the %s from %q", target.Name, key, at.Of(s.File.Text))
				}
			}
			if shown := target.Listing([]profile.View{view}) + target.Deliver(view, "/hive"); !utf8.ValidString(shown) {
				t.Errorf("%s shows the model invalid UTF-8: %q", target.Name, shown)
			}
			if target.Host != nil && len(target.Host.Undeclared(s)) > len(beside) {
				t.Errorf("%s finds files that are not there", target.Name)
			}
		}
	})
}
