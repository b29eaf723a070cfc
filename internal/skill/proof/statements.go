package proof

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// statement is one thing that a document says: a key has a value, or there is a comment.
type statement struct {
	place string // the keys that lead to it
	kind  yamldoc.Kind
	text  string
}

// The places of what is not a value. No key's place starts so.
const (
	aComment = "#"
	unread   = "?"
)

// written is a statement where it stands.
type written struct {
	statement
	what     string // for a message
	key      string
	entry    string // the place of the entry that it belongs to, if any
	offset   int
	document int // counted from the top of the file
	// uncut is the value with the comment after it, which the author may have meant as more of the text.
	uncut *statement
}

// statements is all that some documents say. Where and how it is written does not count.
type statements struct {
	claim
	documents int
	list      []written
	has       map[statement]bool
	// latest holds, for each place, the last that is said of it. A block comes after the frontmatter, and overrides it.
	latest map[string]written
}

func newStatements(c claim) *statements {
	return &statements{claim: c, has: map[statement]bool{}, latest: map[string]written{}}
}

func (s *statements) add(w written) {
	w.document = s.documents
	s.list = append(s.list, w)
	s.has[w.statement], s.latest[w.place] = true, w
}

func (s *statements) addDocument(d document, text string) {
	if s.documents++; d.yaml == nil {
		s.add(written{statement: statement{place: unread, text: strings.ReplaceAll(d.content.Of(text), "\r\n", "\n")}, what: "the invalid YAML", offset: d.content.Start})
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
	return written{statement: statement{place: aComment, text: strings.TrimRight(text, " \t")}, what: "the comment", offset: offset}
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
				w.value(written{statement: statement{place: "." + key}, key: key}, item)
			}
			continue
		}
		file := strings.ToLower(capability.CleanPath(item.Get("path").Text))
		at := written{statement: statement{place: "." + key + "[" + strconv.Quote(file) + "]"}, what: "the entry", key: key, offset: item.Start}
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
		parent.place, parent.key = parent.place+"."+strconv.Quote(key), key
		w.value(parent, pair.Value)
	}
}

func (w walker) value(at written, node *yamldoc.Node) {
	at.kind, at.text, at.what, at.offset = node.Kind, "", "the value of "+source.Quote(at.key), node.Start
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
		inner.place += "[" + strconv.Itoa(i) + "]"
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
	for _, w := range s.list {
		overridden := s.migrates && w.entry != "" && s.latest[w.place].document > w.document
		if !overridden && !after.has[w.statement] && (w.uncut == nil || !after.has[*w.uncut]) {
			return w, true
		}
	}
	return written{}, false
}

// firstNew returns a key that s has and before has not.
func (s *statements) firstNew(before *statements) (string, bool) {
	for _, w := range s.list {
		_, knownPlace := before.latest[w.place]
		_, knownEntry := before.latest[w.entry]
		if isAdded := s.migrates && w.entry != "" && !knownEntry; !knownPlace && !isAdded && w.place != aComment {
			return w.key, true
		}
	}
	return "", false
}
