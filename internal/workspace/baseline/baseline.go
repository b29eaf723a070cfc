// Package baseline records the findings that a team has accepted, so that only new ones fail a run.
package baseline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// version is that of the file's format.
const version = 1

// entry is one accepted finding. Its folder starts at the baseline's own.
type entry struct {
	Folder      string `json:"folder"`
	Rule        string `json:"rule"`
	Fingerprint string `json:"fingerprint"`
	Size        int    `json:"size,omitempty"`
	Message     string `json:"message"` // for whoever reviews the file; never compared
}

type key struct{ folder, fingerprint string }

// Baseline is the accepted findings of one file. Paths are those of a disk.FS.
type Baseline struct {
	dir     string
	entries map[key]entry
}

// New returns an empty baseline that is to be saved at name.
func New(name string) *Baseline { return &Baseline{dir: path.Dir(name), entries: map[key]entry{}} }

// Load reads the baseline at name.
func Load(fsys fs.FS, name string) (*Baseline, error) {
	fail := func(err error) (*Baseline, error) {
		return nil, &fs.PathError{Op: "read the baseline", Path: name, Err: disk.Cause(err)}
	}
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return fail(err)
	}
	var file struct {
		Version  int     `json:"version"`
		Findings []entry `json:"findings"`
	}
	text, _ := skill.AsUTF8(string(data))
	if err := json.Unmarshal([]byte(strings.TrimPrefix(text, source.BOM)), &file); err != nil {
		return fail(fmt.Errorf("it is not valid JSON (%w); delete it, and make it again with --write-baseline", err))
	}
	if file.Version != version {
		return fail(fmt.Errorf("its version is %d, and this skillcheck reads version %d", file.Version, version))
	}
	b := New(name)
	for _, e := range file.Findings {
		b.entries[key{storable(e.Folder), e.Fingerprint}] = e
	}
	return b, nil
}

func (b *Baseline) key(finding lint.Finding) key {
	return key{storable(disk.Relative(b.dir, finding.Scope)), finding.Fingerprint}
}

// storable spells a folder as it comes back from JSON, and the same on file systems that decompose accents.
func storable(folder string) string { return norm.NFC.String(string([]rune(folder))) }

// Filter returns the findings that are new or have grown.
func (b *Baseline) Filter(findings []lint.Finding) []lint.Finding {
	var kept []lint.Finding
	for _, finding := range findings {
		accepted, ok := b.entries[b.key(finding)]
		if ok && finding.Size <= accepted.Size {
			continue
		}
		if ok {
			finding.Message += fmt.Sprintf(" (it has grown from %d to %d since the baseline)", accepted.Size, finding.Size)
		}
		kept = append(kept, finding)
	}
	return kept
}

// Accept adds findings.
func (b *Baseline) Accept(findings []lint.Finding) {
	for _, finding := range findings {
		k := b.key(finding)
		b.entries[k] = entry{Folder: k.folder, Rule: finding.Rule, Fingerprint: k.fingerprint, Size: finding.Size, Message: finding.Message}
	}
}

// Forget drops the entries for which drop is true.
func (b *Baseline) Forget(drop func(folder, rule string) bool) {
	maps.DeleteFunc(b.entries, func(_ key, e entry) bool { return drop(path.Join(b.dir, e.Folder), e.Rule) })
}

// Len returns the number of accepted findings.
func (b *Baseline) Len() int { return len(b.entries) }

// String returns the file's text: sorted, with one finding on each line, so that a change is easy to review.
func (b *Baseline) String() string {
	var lines []string
	for _, e := range slices.SortedFunc(maps.Values(b.entries), func(a, b entry) int {
		return cmp.Or(strings.Compare(a.Folder, b.Folder), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Fingerprint, b.Fingerprint))
	}) {
		line, _ := json.Marshal(e) // plain fields always encode
		lines = append(lines, "\n    "+string(line))
	}
	return fmt.Sprintf("{\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n", version, strings.Join(lines, ","))
}
