package nodeset_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// The tables name keys and types in plain strings, where the compiler sees no typo.
func TestEachTableIsWhole(t *testing.T) {
	for _, dialect := range []*workflow.Dialect{gemihub.Dialect(), obsidian.Dialect(), desktop.Dialect()} {
		for name, nodeType := range dialect.Types {
			named := strings.Fields(strings.ReplaceAll(nodeType.Required, "|", " "))
			for _, key := range nodeType.Keys {
				if other, _, ok := strings.Cut(key.RequiredIf+key.SourceIf, "="); ok {
					named = append(named, other)
				}
				if key.Sample != "" && js.Parse(key.Sample) == nil || len(key.Values) > 0 && key.Fallback == "" {
					t.Errorf("%s: the sample of %s is not JSON, or it has values and no fallback", name, key.Name)
				}
			}
			keys := slices.Sorted(slices.Values(nodeType.KeyNames()))
			if len(slices.Compact(keys)) != len(nodeType.Keys) || slices.ContainsFunc(named, func(key string) bool { return !slices.Contains(keys, key) }) {
				t.Errorf("%s repeats a key, or lacks one of %q", name, named)
			}
		}
		for foreign, twin := range dialect.Foreign {
			_, isOwn := dialect.Types[foreign]
			if _, hasTwin := dialect.Types[twin]; isOwn || twin != "" && !hasTwin {
				t.Errorf("%s is no foreign type, or its twin %q is unknown", foreign, twin)
			}
		}
	}
}

// A baseline of the first release holds nothing about a node that it dropped.
func TestTypesThatTheFirstReleaseDroppedAreMarked(t *testing.T) {
	for name, want := range map[string]bool{"drive-read": true, "end": true, "note-read": false} {
		w := workflow.Parse(source.NewFile("a.yaml", "nodes: [{type: "+name+"}]"), desktop.Dialect())
		if w.NewForm != want {
			t.Errorf("%s: NewForm is %v", name, w.NewForm)
		}
	}
}
