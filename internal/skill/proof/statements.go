package proof

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// statement is one thing that a document says: a key has a value, or there is a comment.
type statement struct {
	place place
	kind  yamldoc.Kind
	text  string
}

// written is a statement where it stands.
type written struct {
	statement
	key      string
	entry    place // of the entry that it belongs to, or else top
	document int32 // counted from the top of the file, from 1
	offset   int
	// uncut is the value with the comment after it, which the author may have meant as more of the text.
	uncut *statement
}

// what names it for a message.
func (w written) what() string {
	switch w.place {
	case aComment:
		return "the comment"
	case unread:
		return "the invalid YAML"
	case w.entry:
		return "the entry"
	}
	return "the value of " + source.Quote(w.key)
}

// statements is all that some documents say. Where and how it is written does not count.
type statements struct {
	claim
	places    places
	documents int32
	list      []written
}

func (s *statements) add(w written) {
	w.document = s.documents
	s.list = append(s.list, w)
}

// latest returns, for each place, the last document that says something of it, or 0. A block comes after the frontmatter, and overrides it.
func (s *statements) latest() []int32 {
	latest := make([]int32, int(firstStep)+len(s.places))
	for _, w := range s.list {
		latest[w.place] = w.document
	}
	return latest
}

func (s *statements) addDocument(d document, text string) {
	if s.documents++; d.yaml == nil {
		s.add(written{statement: statement{place: unread, text: strings.ReplaceAll(d.content.Of(text), "\r\n", "\n")}, offset: d.content.Start})
		return
	}
	w := walker{s, text, d.yaml, map[int]int{}}
	if d.yaml.Root.Is(yamldoc.Map) {
		for _, pair := range d.yaml.Root.Pairs {
			if key := pair.Key.Text; d.declares && (key == capability.Workflows || key == capability.Scripts) && len(capability.Entries(d.yaml.Root, key)) > 0 {
				w.entries(key, pair.Value)
			} else if !d.declares || key != capability.Workflows && key != capability.Scripts || !isEmpty(pair.Value) {
				w.pair(written{}, pair)
			}
		}
	}
	for _, span := range d.yaml.Comments(text, d.content) {
		remark := comment(span.Of(text), span.Start)
		if value, follows := w.cutAt[span.Start]; follows {
			remark.uncut = s.list[value].uncut
		}
		s.add(remark)
	}
}

func comment(text string, offset int) written {
	return written{statement: statement{place: aComment, text: strings.TrimRight(text, " \t")}, offset: offset}
}

func isEmpty(node *yamldoc.Node) bool {
	return node.Kind == yamldoc.Null || node.Kind == yamldoc.List && len(node.Items) == 0
}

// walker adds the values of one document.
type walker struct {
	*statements
	text  string
	doc   *yamldoc.Doc
	cutAt map[int]int // from the offset of a comment to the index of the value that it cuts short
}

// entries names each entry by its file, so that it is the same entry in the frontmatter, in a block, and with its path respelt.
func (w walker) entries(key string, list *yamldoc.Node) {
	for _, item := range list.Items {
		if !item.Get("path").Is(yamldoc.String) {
			if item.Kind != yamldoc.Null {
				w.value(written{statement: statement{place: w.places.after(step{top, byEntry, key})}, key: key}, item)
			}
			continue
		}
		file := strings.ToLower(capability.CleanPath(item.Get("path").Text))
		at := written{statement: statement{place: w.places.after(step{top, byEntry, key + "/" + file})}, key: key, offset: item.Start}
		at.entry = at.place
		w.add(at)
		for _, pair := range item.Pairs {
			repeatsFileName := pair.Key.Text == "name" && (pair.Value.Display() == "" ||
				strings.HasPrefix(path.Base(file), strings.ToLower(pair.Value.Str())+"."))
			if pair.Key.Text != "path" && !repeatsFileName {
				w.pair(at, pair)
			}
		}
	}
}

func (w walker) pair(parent written, pair yamldoc.Pair) {
	// Only a key of the document or of an entry can be claimed, and not one of the same name deeper down.
	if key := pair.Key.Display(); parent.place != parent.entry || !slices.Contains(w.alters, key) {
		parent.place, parent.key = w.places.after(step{parent.place, byKey, key}), key
		w.value(parent, pair.Value)
	}
}

func (w walker) value(at written, node *yamldoc.Node) {
	at.kind, at.text, at.offset = node.Kind, "", node.Start
	if node.IsScalar() {
		at.text = w.asCompared(at.key, node.Display())
		if rest, hash, ok := w.cutText(node); ok {
			at.uncut = &statement{at.place, yamldoc.String, w.asCompared(at.key, strings.TrimSpace(node.Text+rest))}
			w.cutAt[hash] = len(w.list)
		}
	}
	w.add(at)
	at.uncut = nil
	if node.Style == yamldoc.Block {
		// A comment after the | or > lies inside the value's span.
		if _, remark, ok := strings.Cut(w.text[node.Start:source.LineAt(w.text, node.Start).End], "#"); ok {
			w.add(comment("#"+remark, node.Start))
		}
	}
	for i, item := range node.Items {
		inner := at
		inner.place = w.places.after(step{from: at.place, index: int32(i)})
		w.value(inner, item)
	}
	for _, pair := range node.Pairs {
		w.pair(at, pair)
	}
}

// asCompared lets a name or description be joined into one line, since runtimes show it so.
func (walker) asCompared(key, text string) string {
	if key == "name" || key == "description" {
		return source.Unwrap(text)
	}
	return text
}

// cutText returns the rest of a plain value's line, if that is a comment which may have been meant as text.
func (w walker) cutText(node *yamldoc.Node) (rest string, hash int, ok bool) {
	const longestGap = 8
	ahead := w.text[node.End:min(len(w.text), node.End+longestGap)]
	if node.Style != yamldoc.Plain || !strings.HasPrefix(strings.TrimLeft(ahead, " \t"), "#") {
		return "", 0, false
	}
	rest = w.text[node.End:source.LineAt(w.text, node.End).End]
	gap, remark, _ := strings.Cut(rest, "#")
	return rest, node.End + len(gap), yamldoc.HashIsText(node.Text+gap, remark) || strings.Contains(remark, "{{")
}

// firstMissing returns something that s says and after does not.
func (s *statements) firstMissing(after *statements) (written, bool) {
	latest, has := s.latest(), make(map[statement]bool, len(after.list))
	for _, w := range after.list {
		has[w.statement] = true
	}
	for _, w := range s.list {
		overridden := s.migrates && w.entry != top && latest[w.place] > w.document
		if !overridden && !has[w.statement] && (w.uncut == nil || !has[*w.uncut]) {
			return w, true
		}
	}
	return written{}, false
}

// firstNew returns a key that s has and before has not.
func (s *statements) firstNew(before *statements) (string, bool) {
	known := before.latest()
	for _, w := range s.list {
		if isAdded := s.migrates && w.entry != top && known[w.entry] == 0; known[w.place] == 0 && !isAdded && w.place != aComment {
			return w.key, true
		}
	}
	return "", false
}
