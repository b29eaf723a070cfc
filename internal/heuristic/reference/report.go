package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// topic is the list of a Result that a note goes to.
type topic uint8

const (
	isMissing topic = iota
	isOutside
	isRun
	isImported
)

// note is one mention that is worth reporting.
type note struct {
	topic
	span    source.Span
	pointer pointer
	target  target
	isLink  bool
	isImage bool
}

// report turns a document's notes on each path, however it is written, into one result.
func (d *document) report() {
	type key struct {
		topic
		path string
	}
	slices.SortStableFunc(d.notes, func(a, b note) int { return a.span.Start - b.span.Start })
	var groups [][]note
	index := map[key]int{}
	for _, n := range d.notes {
		k := key{n.topic, n.target.asked}
		if name := d.withoutOwnName(n.pointer); name != n.pointer.path || n.pointer.origin == FromMachine {
			k.path = name
		}
		i, ok := index[k]
		if !ok {
			i, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], n)
		if group := groups[i]; n.isLink && !group[0].isLink {
			group[0], group[len(group)-1] = n, group[0]
		}
	}
	slices.SortStableFunc(groups, func(a, b []note) int { return a[0].span.Start - b[0].span.Start })
	for _, group := range groups {
		n := group[0]
		mention := Mention{File: d.file, Span: n.span, Path: d.withoutOwnName(n.pointer), Count: len(group)}
		switch {
		case n.topic == isRun:
			mention.Path = n.target.actual
			d.result.Run = append(d.result.Run, mention)
		case n.topic == isImported:
			d.result.Imported = append(d.result.Imported, mention)
		case n.topic == isOutside && n.target.state == beyond:
			d.result.Outside = append(d.result.Outside, Outside{Mention: mention, Origin: n.pointer.origin, Link: n.isLink, Found: n.target.actual, From: n.target.from})
		case n.topic == isOutside:
			d.result.Outside = append(d.result.Outside, Outside{Mention: mention, Origin: n.pointer.origin, Link: n.isLink, Bundled: n.target.actual})
		case n.isLink || !d.excused[n.pointer.path]:
			d.result.Missing = append(d.result.Missing, d.missing(mention, group))
		}
	}
}

func (d *document) missing(mention Mention, group []note) Missing {
	n := group[0]
	missing := Missing{Mention: mention, Origin: n.pointer.origin, Link: n.isLink, Image: n.isImage, Foreign: n.isLink && !isOwnShape(n.pointer)}
	if n.target.state == absent {
		missing.Elsewhere = d.lookalike(n.pointer)
		d.add(missing.Elsewhere) // one fault, one finding: it is not unlinked as well
		return missing
	}
	missing.Actual = n.target.actual
	written := n.span.Of(d.file.Text)
	isTwin := func(other string) bool { return other != missing.Actual && strings.EqualFold(other, missing.Actual) }
	if !slices.ContainsFunc(d.endingIn(path.Base(missing.Actual)), isTwin) {
		missing.Replacement = recase(written, n.target.asked, missing.Actual)
	}
	for _, other := range group {
		if missing.Replacement != "" && other.span.Of(d.file.Text) == written {
			missing.Alike = append(missing.Alike, other.span)
		}
	}
	return missing
}

// recase respells the steps of written in which asked differs from actual, or returns "" if one is not plainly there.
func recase(written, asked, actual string) string {
	escaped := func(name string) string { return strings.ReplaceAll(name, " ", "%20") }
	askedSteps, actualSteps := strings.Split(asked, "/"), strings.Split(actual, "/")
	end := len(strings.TrimRight(written, `/\`))
	for i, step := range slices.Backward(askedSteps) {
		start := strings.LastIndexAny(written[:end], `/\`) + 1
		if step != actualSteps[i] {
			switch written[start:end] {
			case step:
				written = written[:start] + actualSteps[i] + written[end:]
			case escaped(step):
				written = written[:start] + escaped(actualSteps[i]) + written[end:]
			default:
				return ""
			}
		}
		end = max(start-1, 0)
	}
	return written
}
