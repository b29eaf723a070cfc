package plugin

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Misplaced reports that the file is not at proper, a path from the folder top, unless a file is there too.
func (r *Reader) Misplaced(top, proper string, effect Effect) {
	if !Has(r.Folder, path.Join(top, proper)) {
		r.Report(Misplaced, source.LineAt(r.File.Text, 0).Span, effect, "this file is read only as "+proper, "Move it there.").Subject = proper
	}
}

// InMisspelt reports whether the reader's folder has a name that is a slip for the dot folder given.
func (r *Reader) InMisspelt(folder string) bool {
	name := r.Folder.Name()
	_, distance := suggest.Nearest(strings.TrimPrefix(name, "."), []string{folder[1:]})
	return name != folder && distance <= 1 && !Has(r.Folder, SkillsFolder)
}
