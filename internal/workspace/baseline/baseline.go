// Package baseline records the findings that a team has accepted, so that only new ones fail a run.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// version is that of the file's format.
const version = 1

// maxMiB is the size of the largest file that is read, which holds some 250,000 findings.
const maxMiB = 64

// entry is one accepted finding. Its folder starts at the baseline's own.
type entry struct {
	Folder      string         `json:"folder"`
	Rule        string         `json:"rule"`
	Fingerprint string         `json:"fingerprint"`
	Size        int            `json:"size,omitempty"`
	Sizes       map[string]int `json:"sizes,omitempty"` // by unit
	Parts       []string       `json:"parts,omitempty"` // the fingerprints of the other faults that it stands for
	Message     string         `json:"message"`         // for whoever reviews the file; never compared
}

type key struct{ folder, fingerprint string }

type group struct{ folder, rule string }

// Baseline is the accepted findings of one file. Paths are those of a disk.FS.
type Baseline struct {
	dir        string
	lineEnding string
	entries    map[key]entry
	holders    map[key]key // the entry that each part is in
	// newestEdition and revision are the newest that its writer knew. The first release wrote neither.
	newestEdition, revision int
	// unnamed counts the findings that the first release accepted without an entry, and listings are its entries about them.
	unnamed  map[group]int
	listings map[group]entry
}

// New returns an empty baseline that is to be saved at name.
func New(name string) *Baseline {
	return &Baseline{
		dir: path.Dir(name), lineEnding: "\n", newestEdition: rules.NewestEdition, revision: analysis.Revision,
		entries: map[key]entry{}, holders: map[key]key{}, unnamed: map[group]int{}, listings: map[group]entry{},
	}
}

// Load reads the baseline at name.
func Load(fsys fs.FS, name string) (*Baseline, error) {
	fail := func(err error) (*Baseline, error) {
		return nil, &fs.PathError{Op: "read the baseline", Path: name, Err: disk.Cause(err)}
	}
	text, err := source.ReadFile(fsys, name, maxMiB)
	if err != nil {
		return fail(err)
	}
	var file struct {
		Version       int      `json:"version"`
		NewestEdition int      `json:"newestEdition"`
		Revision      int      `json:"revision"`
		Findings      *[]entry `json:"findings"`
	}
	switch err := json.Unmarshal([]byte(source.Decode(text)), &file); {
	case err != nil && strings.Contains(text, "\n<<<<<<<"):
		return fail(errors.New("it holds a merge conflict; keep one side, and bring it up to date with --write-baseline"))
	case err != nil:
		return fail(fmt.Errorf("it is not a baseline's JSON (%w); if it was one, delete it and make it again with --write-baseline", err))
	case file.Version > version:
		return fail(fmt.Errorf("its version is %d, and this skillcheck reads version %d", file.Version, version))
	case file.Version != version || file.Findings == nil || slices.ContainsFunc(*file.Findings, func(e entry) bool { return e.Folder == "" || e.Fingerprint == "" }):
		return fail(errors.New("it is some other JSON file, without a baseline's version and findings"))
	}
	b := New(name)
	b.newestEdition, b.revision, b.lineEnding = file.NewestEdition, file.Revision, source.LineEnding(text)
	for _, e := range *file.Findings {
		if e.Folder = storable(e.Folder); b.newestEdition == 0 {
			b.readFirstRelease(&e)
		}
		b.add(e)
	}
	return b, nil
}

func (b *Baseline) add(e entry) {
	k := key{e.Folder, e.Fingerprint}
	b.entries[k] = e
	for _, part := range e.Parts {
		b.holders[key{e.Folder, part}] = k
	}
}

// holds reports whether a fault was accepted, alone or among others.
func (b *Baseline) holds(k key) bool {
	_, isAlone := b.entries[k]
	_, isPart := b.entries[b.holders[k]]
	return isAlone || isPart
}

// predates reports whether the baseline's writer could not have found a fault.
func (b *Baseline) predates(isNewlyCaught bool, revision int) bool {
	return isNewlyCaught && b.newestEdition == 0 || revision > b.revision
}

// countParts counts the faults of a finding that were accepted, and those that have joined them since.
func (b *Baseline) countParts(folder string, finding lint.Finding) (held, joined int) {
	for _, part := range finding.Engine.Parts {
		if b.holds(key{folder, part.Fingerprint(finding.Rule)}) {
			held++
		} else if !b.predates(part.NewlyCaught, part.Revision) {
			joined++
		}
	}
	return held, joined
}

func (b *Baseline) key(finding lint.Finding) key {
	return key{storable(disk.Relative(b.dir, finding.Scope)), finding.Fingerprint}
}

// storable spells a folder as it comes back from JSON, and the same on file systems that decompose accents.
func storable(folder string) string { return norm.NFC.String(string([]rune(folder))) }

// Tally counts what a baseline did to some findings.
type Tally struct {
	// Accepted are hidden.
	Accepted int
	// Excused are lowered to info, because the baseline is from a release that could not have found them.
	Excused int
}

// Sift returns those of one skill's findings that are new or have grown.
func (b *Baseline) Sift(findings []lint.Finding) (kept []lint.Finding, tally Tally) {
	unnamed := map[group]int{}
	for _, finding := range findings {
		k := b.key(finding)
		held, joined := b.countParts(k.folder, finding)
		accepted, known := b.entries[k], (b.holds(k) || held > 0) && joined == 0
		size, before := b.sizes(finding, accepted)
		if allowed, isListing := b.firstReleaseListing(k.folder, finding); isListing && accepted.Sizes == nil {
			known, before = true, allowed
		}
		own := group{k.folder, finding.Rule}
		switch {
		case known && size.Amount <= before:
			tally.Accepted++
			continue
		case known && before > 0 && finding.Engine.Revision <= b.revision:
			finding.Message += fmt.Sprintf(" (it has grown from %d to %s since the baseline)", before, strings.TrimSpace(fmt.Sprint(size.Amount, " ", size.Unit)))
		case unnamed[own] < b.unnamed[own]:
			unnamed[own]++
			tally.Accepted++
			continue
		case held > 0 && joined > 0:
			finding.Message += fmt.Sprintf(" (new since the baseline: %d of the %d faults that it stands for)", joined, len(finding.Engine.Parts))
		case b.predates(finding.Engine.NewlyCaught, finding.Engine.Revision) && finding.Severity > rules.Info:
			finding.Severity, finding.Engine.InNewestEdition = rules.Info, rules.Info
			tally.Excused++
		}
		kept = append(kept, finding)
	}
	return kept, tally
}

// sizes returns the size that a finding is held to, and what was accepted in the same unit.
func (b *Baseline) sizes(finding lint.Finding, accepted entry) (now analysis.Size, before int) {
	if len(finding.Engine.Sizes) == 0 {
		return analysis.Size{Amount: finding.Size}, accepted.Size
	}
	if now = finding.Engine.Sizes[0]; accepted.Sizes == nil && b.newestEdition == 0 {
		return analysis.Size{Amount: finding.Size, Unit: now.Unit}, accepted.Size
	}
	return now, accepted.Sizes[now.Unit]
}

// Accept adds findings.
func (b *Baseline) Accept(findings []lint.Finding) {
	for _, finding := range findings {
		k := b.key(finding)
		e := entry{Folder: k.folder, Rule: finding.Rule, Fingerprint: k.fingerprint, Size: finding.Size, Sizes: map[string]int{}, Message: finding.Message}
		for _, size := range finding.Engine.Sizes {
			e.Sizes[size.Unit] = size.Amount
		}
		for _, part := range finding.Engine.Parts {
			if other := part.Fingerprint(finding.Rule); other != e.Fingerprint {
				e.Parts = append(e.Parts, other)
			}
		}
		slices.Sort(e.Parts)
		e.Parts = slices.Compact(e.Parts)
		b.add(e)
	}
}

// Forget drops the entries for which drop is true.
func (b *Baseline) Forget(drop func(folder, rule string) bool) {
	maps.DeleteFunc(b.entries, func(_ key, e entry) bool { return drop(path.Join(b.dir, e.Folder), e.Rule) })
}

// Renew makes an earlier release's baseline this one's, once no entry of that release is left and isWhole says that no skill goes unchecked.
func (b *Baseline) Renew(isWhole func() bool) {
	if len(b.entries) == 0 && b.revision < analysis.Revision && isWhole() {
		b.newestEdition, b.revision = rules.NewestEdition, analysis.Revision
	}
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
	edition := ""
	if b.newestEdition > 0 {
		edition = fmt.Sprintf("\n  \"newestEdition\": %d,", b.newestEdition)
	}
	if b.revision > 0 {
		edition += fmt.Sprintf("\n  \"revision\": %d,", b.revision)
	}
	text := fmt.Sprintf("{\n  \"version\": %d,%s\n  \"findings\": [%s\n  ]\n}\n", version, edition, strings.Join(lines, ","))
	return strings.ReplaceAll(text, "\n", b.lineEnding)
}
