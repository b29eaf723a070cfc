package plugin

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/jsondoc"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Reader is one file as it is being read.
type Reader struct {
	*Reading
	Folder *bundle.Folder
	File   *source.File

	// ignored is set only in a check of the manifest itself. A skill's test holds for its own folder alone,
	// so a shared reading would otherwise depend on which of them came first.
	ignored func(path string) bool
	skills  map[string][]string // what Blame has found in each folder
}

// Other returns a reader of another file in the folder, whose problems join r's. It returns nil if the file cannot be read.
func (r *Reader) Other(name string) *Reader {
	file, err := r.Folder.Read(name)
	if err != nil {
		return nil
	}
	return &Reader{Reading: r.Reading, Folder: r.Folder, File: file, ignored: r.ignored}
}

// Part is Other for a file that nothing else checks, so that it says when one is too large.
func (r *Reader) Part(name string) *Reader {
	_, err := r.Folder.Read(name)
	if limit, ok := errors.AsType[*source.Limit](err); ok {
		problem := r.Report(Syntax, source.At(0), Remark("read a file that was not checked"), source.Quote(name)+" has "+limit.What, "Make it smaller.")
		problem.Subject, problem.IsNewKind = name, true
	}
	return r.Other(name)
}

// Report adds a problem of the file, and returns it to be completed before the next is added.
func (r *Reader) Report(kind Kind, at source.Span, effect Effect, cause, help string) *Problem {
	r.Problems = append(r.Problems, Problem{Span: at, File: r.File.Path, Kind: kind, Effect: effect, Cause: cause, Help: help})
	return &r.Problems[len(r.Problems)-1]
}

// Opening returns the place for a problem of a whole list or object: its first line.
func (r *Reader) Opening(node *yamldoc.Node) source.Span {
	const longest = 200 // keeps a file on one line from being searched again for each entry
	if end := strings.IndexAny(r.File.Text[node.Start:min(node.End, node.Start+longest)], "\r\n"); end >= 0 {
		return source.Span{Start: node.Start, End: node.Start + end}
	}
	return node.Span
}

// Parser says where a runtime's JSON parser is stricter than the most lenient one.
type Parser struct {
	RefusesBOM bool
	// Once are the keys that may not be repeated. Of any other, the last value counts.
	Once []Key
}

// JSON parses the file, and returns its object or nil. A fault of syntax has the effect given.
func (r *Reader) JSON(parser Parser, effect Effect) *yamldoc.Node {
	text, stored := r.File.Text, r.File.Stored()
	if strings.HasPrefix(stored, "\xff\xfe") || strings.HasPrefix(stored, "\xfe\xff") {
		r.Report(Syntax, source.At(0), effect, "the file is UTF-16", "Save it as UTF-8.")
	} else if parser.RefusesBOM && strings.HasPrefix(stored, source.BOM) {
		r.Report(Syntax, source.At(0), effect, "the file starts with a byte-order mark", "Save it as UTF-8 without the mark.")
	}
	doc, err := jsondoc.Parse(text)
	if fault, ok := errors.AsType[*jsondoc.Error](err); ok {
		r.Report(Syntax, fault.Span, effect, "the file is not JSON: "+fault.Problem, fault.Advice)
		return nil
	}
	if limit, ok := errors.AsType[*source.Limit](err); ok {
		r.Report(Syntax, source.At(limit.Offset), Flaw("read a file that was not checked"), limit.Error(), "Make it flatter.")
		return nil
	}
	if !doc.Root.Is(yamldoc.Map) {
		r.Report(Syntax, r.Opening(doc.Root), effect, "the file holds "+doc.Root.Kind.String()+" in place of an object", "Write the keys inside { and }.")
		return nil
	}
	for _, key := range doc.Repeated {
		effect := effect
		if parser.Once == nil {
			effect = Flaw("read only the last value")
		} else if !isAmong(key, doc.Root, parser.Once) {
			effect = Remark("read only the last value, if any")
		}
		r.Report(Syntax, key.Span, effect, "the key "+source.Quote(key.Text)+" is given twice", "Keep one of them.")
	}
	return doc.Root
}

// isAmong reports whether a key that is written somewhere in object is one of keys, or of those within them.
func isAmong(written, object *yamldoc.Node, keys []Key) bool {
	named := func(name string) int { return slices.IndexFunc(keys, func(key Key) bool { return key.Name == name }) }
	for _, pair := range object.Pairs {
		for _, item := range Items(pair.Value) {
			if item.Contains(written.Start) {
				i := named(pair.Key.Text)
				return i >= 0 && isAmong(written, item, keys[i].Keys)
			}
		}
	}
	return named(written.Text) >= 0
}

// Refusal returns the cause of the first problem from the index given on that refuses what it is about, or "".
func (r *Reading) Refusal(from int) string {
	if i := slices.IndexFunc(r.Problems[from:], func(p Problem) bool { return p.Refuses }); i >= 0 {
		return r.Problems[from+i].Cause
	}
	return ""
}
