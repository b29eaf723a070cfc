package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/collector"
)

// BenchmarkLint times a whole run, from discovery to output, on the folder in SKILLCHECK_BENCH_DIR or else on the example skills.
func BenchmarkLint(b *testing.B) {
	dir := os.Getenv("SKILLCHECK_BENCH_DIR")
	if dir == "" {
		dir = "../../../testdata/skills"
	}
	collector.Allow()
	for _, format := range []string{"text", "json"} {
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if code := Run(b.Context(), []string{"lint", "--edition", "2", "--format", format, dir}, nil, io.Discard, os.Stderr); code == exitFailure {
					b.Fatal("the run failed")
				}
			}
		})
	}
}

// BenchmarkFix times the guards and the proof of one fix in an outsized header. Each shape should keep its MB/s at ten times the size.
func BenchmarkFix(b *testing.B) {
	list := func(n int) string { return "[" + strings.Repeat("a,", 4*n) + "]\n" }
	keys := func(n int, value string) string {
		var lines strings.Builder
		for i := range n {
			fmt.Fprintf(&lines, "k%d:%s\n", i, value)
		}
		return lines.String()
	}
	for _, shape := range []struct {
		name   string
		header func(n int) string
	}{
		{"one line", func(n int) string { return "tags: " + list(n) }},
		{"long keys", func(n int) string { return "a: {" + strings.Repeat("k", n/40) + ": " + list(n) + "  }\n" }},
		{"many keys", func(n int) string { return keys(n, " v") }},
		{"many keys with bullets", func(n int) string { return keys(n, "\n* a") }},
		{"many keys with comments", func(n int) string { return "a:\n* a\n" + keys(n*2/3, "\n- a #b") }},
	} {
		for _, n := range []int{3_750, 37_500} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				dir, text := b.TempDir(), "---\ndescription: Use when the user wants a post for #travel written.\n"+shape.header(n)+"---\nAsk first.\n"
				if err := os.WriteFile(filepath.Join(dir, "SKILL.md"), []byte(text), 0o666); err != nil {
					b.Fatal(err)
				}
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if Run(b.Context(), []string{"lint", "--diff", dir}, nil, io.Discard, io.Discard) != exitFindings {
						b.Fatal("there is no fix")
					}
				}
			})
		}
	}
}
