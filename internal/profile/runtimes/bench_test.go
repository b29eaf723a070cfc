package runtimes_test

import (
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// BenchmarkNeighbour is what a hook pays for each skill beside the one that it checks, once that is read.
func BenchmarkNeighbour(b *testing.B) {
	const text = "---\nname: bees\ndescription: Keeps hives. Use when the user asks about bees.\nlicense: MIT\n---\n\nSmoke first.\n"
	for _, root := range []string{"skills", ".claude/skills", ".agents/skills"} {
		dir := "home/ann/farm/" + root + "/bees"
		s, err := skill.Open(bundle.Location{FS: fstest.MapFS{dir + "/SKILL.md": {Data: []byte(text)}}, Dir: dir, Shared: new(bundle.Shared)})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(root, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, target := range (runtimes.Choice{}).For(s) {
					target.EntrySize(target.Load(s))
				}
			}
		})
	}
}
