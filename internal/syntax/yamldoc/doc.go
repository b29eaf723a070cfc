package yamldoc

import (
	"cmp"
	"slices"
	"sort"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Reference is an alias and the value that it stands for.
type Reference struct {
	Name          string
	Alias, Anchor source.Span
}

// Doc is one parsed document.
type Doc struct {
	Root       *Node // nil when there is nothing but comments
	References []Reference
	Decorated  []source.Span // anchors and tags

	scalars  []source.Span
	lastUses []Reference // the last alias of each anchor, in the anchors' order
}

// SharedAnchor returns the name of an anchor whose value starts in span and is used after it.
func (d *Doc) SharedAnchor(span source.Span) (name string, ok bool) {
	i := sort.Search(len(d.lastUses), func(i int) bool { return d.lastUses[i].Anchor.Start >= span.Start })
	for ; i < len(d.lastUses) && span.Contains(d.lastUses[i].Anchor.Start); i++ {
		if d.lastUses[i].Alias.Start >= span.End {
			return d.lastUses[i].Name, true
		}
	}
	return "", false
}

// IsShared reports whether an alias stands for node.
func (d *Doc) IsShared(node *Node) bool {
	i := sort.Search(len(d.lastUses), func(i int) bool { return d.lastUses[i].Anchor.Start >= node.Start })
	for ; i < len(d.lastUses) && d.lastUses[i].Anchor.Start == node.Start; i++ {
		if d.lastUses[i].Anchor == node.Span {
			return true
		}
	}
	return false
}

// HasAlias reports whether an alias is written in span.
func (d *Doc) HasAlias(span source.Span) bool {
	i := sort.Search(len(d.References), func(i int) bool { return d.References[i].Alias.Start >= span.Start })
	return i < len(d.References) && span.Contains(d.References[i].Alias.Start)
}

func lastUses(references []Reference) []Reference {
	uses := slices.Clone(references)
	slices.SortFunc(uses, func(a, b Reference) int {
		return cmp.Or(a.Anchor.Start-b.Anchor.Start, a.Anchor.End-b.Anchor.End, b.Alias.Start-a.Alias.Start)
	})
	return slices.CompactFunc(uses, func(a, b Reference) bool { return a.Anchor == b.Anchor })
}

// InScalar reports whether offset lies in a key or a text value, where # starts no comment.
func (d *Doc) InScalar(offset int) bool { return source.Covers(d.scalars, offset) }

// Comments returns the comments that start inside span, each from its # to the end of its line.
func (d *Doc) Comments(text string, span source.Span) []source.Span {
	var comments []source.Span
	for line := range source.Lines(text, span) {
		for at := line.Start; at < line.End; at++ {
			if text[at] == '#' && !d.InScalar(at) {
				comments = append(comments, source.Span{Start: at, End: line.End})
				break
			}
		}
	}
	return comments
}
