package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// fault is a path that is broken, or that only works where the skill was written.
type fault struct {
	span    source.Span
	pointer pointer
	target  target
	isLink  bool
	spans   []source.Span // of every mention
}

// faults gathers a document's mentions of each path into one.
type faults struct {
	list  []fault
	index map[string]int
}

// key is the same for every way to write one path.
func (d *document) key(f fault) string {
	if name := d.withoutOwnName(f.pointer); name != f.pointer.path || f.pointer.origin == fromMachine {
		return name
	}
	return f.target.asked
}

func (d *document) record(f fault) {
	key := d.key(f)
	i, ok := d.faults.index[key]
	if !ok {
		if d.faults.index == nil {
			d.faults.index = map[string]int{}
		}
		i = len(d.faults.list)
		d.faults.index[key], d.faults.list = i, append(d.faults.list, f)
	}
	first := &d.faults.list[i]
	if f.isLink && !first.isLink {
		f.spans = first.spans
		*first = f
	}
	first.spans = append(first.spans, f.span)
}

func (d *document) report() {
	slices.SortFunc(d.faults.list, func(a, b fault) int { return a.span.Start - b.span.Start })
	for _, f := range d.faults.list {
		mention := Mention{File: d.file, Span: f.span, Path: f.pointer.path, Count: len(f.spans)}
		switch {
		case f.pointer.origin == fromMachine:
			d.result.Outside = append(d.result.Outside, Outside{Mention: mention, Bundled: f.target.actual})
		case f.target.state == beyond:
			d.result.Outside = append(d.result.Outside, Outside{Mention: mention})
		case f.isLink || !d.excused[f.pointer.path]:
			d.result.Missing = append(d.result.Missing, d.missing(mention, f))
		}
	}
}

func (d *document) missing(mention Mention, f fault) Missing {
	missing := Missing{Mention: mention, Link: f.isLink}
	missing.Path = d.withoutOwnName(f.pointer)
	if f.target.state == wrongCase {
		missing.Actual = f.target.actual
		if !d.hasCaseTwin(f.target.actual) {
			missing.Replacement = recase(f.span.Of(d.file.Text), f.target.asked, f.target.actual)
		}
		for _, span := range f.spans {
			if missing.Replacement != "" && span.Of(d.file.Text) == f.span.Of(d.file.Text) {
				missing.Alike = append(missing.Alike, span)
			}
		}
	} else if files := d.inventory.endingIn(path.Base(mention.Path)); len(files) > 0 && !isHousekeeping(mention.Path) && files[0] != d.file.Path {
		missing.Elsewhere = files[0]
		d.add(files[0]) // one fault, one finding: it is not unlinked as well
	}
	return missing
}

// hasCaseTwin reports whether another bundled file differs from file in letter case alone.
func (d *document) hasCaseTwin(file string) bool {
	return slices.ContainsFunc(d.inventory.endingIn(file), func(other string) bool { return other != file && strings.EqualFold(other, file) })
}

// recase respells the steps of written in which asked differs from actual, or returns "" if one is not plainly there.
func recase(written, asked, actual string) string {
	askedSteps, actualSteps := strings.Split(asked, "/"), strings.Split(actual, "/")
	end := len(strings.TrimRight(written, `/\`))
	for i, step := range slices.Backward(askedSteps) {
		start := strings.LastIndexAny(written[:end], `/\`) + 1
		if step != actualSteps[i] {
			switch written[start:end] {
			case step:
				written = written[:start] + actualSteps[i] + written[end:]
			case escapeSpaces(step):
				written = written[:start] + escapeSpaces(actualSteps[i]) + written[end:]
			default:
				return ""
			}
		}
		end = max(start-1, 0)
	}
	return written
}

func escapeSpaces(name string) string { return strings.ReplaceAll(name, " ", "%20") }
