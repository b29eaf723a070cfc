package split

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mendOtherDocuments adds to plan the skill's other Markdown files that link to a place which moves.
func (r relinker) mendOtherDocuments(plan *Plan) error {
	for _, name := range r.skill.Folder.Files(".") {
		if name == r.body.path || !skill.IsMarkdown(name) {
			continue
		}
		file, err := r.skill.Folder.Read(name)
		if err != nil || !strings.Contains(file.Text, r.body.path+"#") {
			continue
		}
		after, err := source.Apply(file.Text, r.mendLinks(parse(name, file.Text)))
		switch entry, _ := r.skill.Folder.Find(name); {
		case err != nil:
			return err
		case after == file.Text:
		case entry.Linked || file.Decoded():
			plan.Leftovers = append(plan.Leftovers, "Mend the links to the section in "+name+" by hand: it is a link or is not UTF-8, so it is not edited.")
		default:
			plan.Edited = append(plan.Edited, File{name, file.Text, after})
		}
	}
	return nil
}

// linksFromNeighbours says how to mend each link that the skills beside this one have to a place which moves.
func (r relinker) linksFromNeighbours() (leftovers []string) {
	own := r.skill.Folder
	for _, entry := range own.EntriesOf(path.Dir(own.Dir)) {
		location := own.Location
		location.Dir = path.Join(own.Dir, "..", entry.Name())
		if location.Dir == own.Dir || bundle.SkillFile(own.EntriesOf(location.Dir)) == nil {
			continue
		}
		neighbour := bundle.Open(location)
		for _, name := range slices.DeleteFunc(neighbour.Files("."), func(name string) bool { return !skill.IsMarkdown(name) }) {
			file, err := neighbour.Read(name)
			if err != nil || !strings.Contains(file.Text, own.Name()+"/"+r.body.path+"#") {
				continue
			}
			d := parse(path.Join("..", entry.Name(), name), file.Text)
			for _, span := range d.destinations() {
				if mended, breaks := r.fromNeighbour(d, span.Of(d.text)); breaks {
					line, _ := file.Position(span.Start)
					leftovers = append(leftovers, fmt.Sprintf("Change the link on line %d of %s to %s by hand: another skill is not edited.", line, d.path, mended))
				}
			}
		}
	}
	return leftovers
}

// fromNeighbour is rewrite for a document outside the skill. It reports whether the destination has to change.
func (r relinker) fromNeighbour(d document, written string) (string, bool) {
	to, ok := d.resolve(written)
	place, isAnchor := r.places[to.anchor]
	switch {
	case !ok || !isAnchor || path.Join(r.skill.Folder.Dir, to.file) != r.skill.Path():
		return written, false
	case r.content.Contains(place):
		return path.Join(path.Dir(to.written), r.to) + "#" + r.inReference[place], true
	}
	return to.written + "#" + r.staying[place], r.staying[place] != to.anchor
}

// relinker says how a destination is written after the move.
type relinker struct {
	*move
	places               map[string]int // the body's anchors before
	staying, inReference map[int]string // their names after
}

func (m *move) relinker() relinker {
	return relinker{
		m, offsets(m.body.anchors(everywhere)),
		names(m.body.anchors(func(offset int) bool { return !m.content.Contains(offset) })), names(m.body.anchors(m.section.Contains)),
	}
}

// mendLinks returns the edits that keep each link of d leading where it did.
func (r relinker) mendLinks(d document) []source.Edit {
	var edits []source.Edit
	for _, span := range d.destinations() {
		moves := d.path == r.body.path && r.section.Contains(span.Start)
		if text := r.rewrite(d, span.Of(d.text), moves); text != span.Of(d.text) {
			edits = append(edits, source.Edit{Span: span, Text: text})
		}
	}
	return edits
}

// rewrite returns a destination of d as it must be written afterwards: in the new file if it moves, and else in d.
func (r relinker) rewrite(d document, written string, moves bool) string {
	to, ok := d.resolve(written)
	if !ok {
		return written
	}
	place, isAnchor := r.places[to.anchor]
	if to.file != r.body.path || !isAnchor {
		if moves && to.written != "" && r.isBundled(to) {
			return r.fromReferences(to.written) + to.rest
		}
		return written
	}
	file, name := to.written, r.staying[place]
	switch {
	case moves && r.section.Contains(place):
		file, name = "", r.inReference[place]
	case moves:
		file = "../" + r.body.path
	case r.content.Contains(place):
		file, name = relative(path.Dir(d.path), r.to), r.inReference[place]
	}
	if name == to.anchor { // keep the author's spelling
		_, name, _ = strings.Cut(to.rest, "#")
	}
	return file + "#" + name
}

// isBundled tells a link to one of the skill's files, even a missing one, from a sample such as [title](url).
func (m *move) isBundled(to destination) bool {
	top, _, hasFolder := strings.Cut(to.file, "/")
	_, exists := m.skill.Folder.Find(top)
	return exists || strings.HasPrefix(to.written, "./") || hasFolder && (top == path.Dir(m.to) || top == "scripts" || top == "assets")
}

func (m *move) fromReferences(written string) string {
	written = strings.TrimPrefix(written, "./")
	rest, isBeside := strings.CutPrefix(written, path.Dir(m.to)+"/")
	switch {
	case !isBeside:
		return "../" + written
	case rest == "" || strings.ContainsAny(rest, ":$~{<@"):
		return "./" + rest
	}
	return rest
}

// relative returns the way from the folder dir to a file that lies one folder deep.
func relative(dir, file string) string {
	switch dir {
	case ".":
		return file
	case path.Dir(file):
		return path.Base(file)
	}
	return strings.Repeat("../", strings.Count(dir, "/")+1) + file
}
