package cli

import (
	"io"
	"os"
	"testing"
)

// BenchmarkLint times a whole run, from discovery to output, on the folder in SKILLCHECK_BENCH_DIR or else on the example skills.
func BenchmarkLint(b *testing.B) {
	dir := os.Getenv("SKILLCHECK_BENCH_DIR")
	if dir == "" {
		dir = "../../../testdata/skills"
	}
	b.ReportAllocs()
	for b.Loop() {
		if code := Run(b.Context(), []string{"lint", "--format", "json", dir}, nil, io.Discard, os.Stderr); code == exitFailure {
			b.Fatal("the run failed")
		}
	}
}
