package baseline

import (
	"fmt"
	"math"
	"strings"

	"github.com/skillcheck-dev/skillcheck/lint"
)

// The first release wrote no unit with a size, and at most 50 findings of one rule for a skill.
// What it left out can still be read from the messages that it stored.

// readFirstRelease takes from a stored message the sizes and the count that the entry lacks.
func (b *Baseline) readFirstRelease(e *entry) {
	var lines, more int
	if _, err := fmt.Sscanf(e.Message, "the body has %d line", &lines); err == nil && e.Sizes == nil {
		e.Sizes = map[string]int{"lines": lines, "tokens": e.Size}
	}
	if at := strings.LastIndexByte(e.Message, '('); at >= 0 {
		if _, err := fmt.Sscanf(e.Message[at:], "(%d more like it in this skill", &more); err == nil {
			b.unnamed[group{e.Folder, e.Rule}] = more
		}
	}
	if strings.Contains(e.Message, biggest) && e.Sizes == nil {
		b.listings[group{e.Folder, e.Rule}] = *e
	}
}

// biggest leads to the largest entries in a message about a listing's size.
const biggest = "; the biggest are "

// firstReleaseListing returns the size that is accepted for the listing that finding is about, if the first release accepted one.
// Most runtimes' entries are measured in another way now, and then any size is accepted.
// The old total still counts where it is in tokens and the biggest entry has kept its size.
func (b *Baseline) firstReleaseListing(folder string, finding lint.Finding) (size int, known bool) {
	accepted, known := b.listings[group{folder, finding.Rule}]
	totals, entries, _ := strings.Cut(accepted.Message, biggest)
	first, _, _ := strings.Cut(entries, "), ")
	if strings.Contains(totals, " tokens, ") && strings.Contains(finding.Message, first) && strings.Contains(finding.Message, "in this folder add up") {
		return accepted.Size, known
	}
	return math.MaxInt, known
}
