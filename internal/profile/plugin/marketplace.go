package plugin

import (
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// RepeatedNames reports each entry of a marketplace that has the name of an earlier one.
func (r *Reader) RepeatedNames(entries *yamldoc.Node) {
	seen := map[string]bool{}
	for _, entry := range Items(entries) {
		name := entry.Get("name")
		if name.Str() != "" && seen[name.Text] {
			r.Report(Field, name.Span, Loss("install only the first"), "an earlier entry is also named "+source.Quote(name.Text), "Rename this entry, or delete it.")
		}
		seen[name.Str()] = true
	}
}
