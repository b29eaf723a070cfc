package plugin

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Shape is the set of forms that a value may take. The zero value is any.
type Shape uint8

// The forms.
const (
	Text Shape = 1 << iota
	Switch
	Object
	Texts   // a list of them
	Objects // a list of them
	Null
	Scalar // anything but a list or an object
)

func (s Shape) String() string {
	var forms []string
	for i, form := range []string{"text in quotes", "true or false", "an object", "a list of texts", "a list of objects"} {
		if s&(1<<i) != 0 {
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, " or ")
}

// misfit returns the value, or the item of it, that does not have the shape.
func (s Shape) misfit(value *yamldoc.Node) *yamldoc.Node {
	if s == 0 || s&formOf(value) != 0 || s&Scalar != 0 && value.IsScalar() {
		return nil
	}
	if !value.Is(yamldoc.List) || s&(Texts|Objects) == 0 {
		return value
	}
	for _, item := range value.Items {
		if fits := s&Texts != 0 && item.Is(yamldoc.String) || s&Objects != 0 && item.Is(yamldoc.Map); !fits {
			return item
		}
	}
	return nil
}

func formOf(value *yamldoc.Node) Shape {
	return [yamldoc.Map + 1]Shape{yamldoc.String: Text, yamldoc.Bool: Switch, yamldoc.Map: Object, yamldoc.Null: Null}[value.Kind]
}

// Key is one key that a runtime knows.
type Key struct {
	Name     string
	Shape    Shape
	Required bool
	// MayBeEmpty lets "" do for a required key.
	MayBeEmpty bool
	// Exact marks a key whose name is so common that a like one is the author's own, and no slip.
	Exact bool
	// OnlyShown marks a key that describes a thing to people, so that nothing runs differently without it.
	OnlyShown bool
	// Example is a right value, for the help.
	Example string
	// Choices are the only texts that are taken, if any are given.
	Choices []string
	// Fault says what is wrong with a text, to follow it in a sentence, or returns "".
	Fault func(text string) string
	// Keys are those of the object, or of each object in the list.
	Keys []Key
	// Each checks every entry of an object whose keys are the author's own.
	Each func(r *Reader, entry yamldoc.Pair, effect Effect)
	// Effect replaces that of the object which holds the key, if it is set.
	Effect Effect
	// Revision is the first that checked the key, and FaultRevision the first that had its Fault.
	Revision, FaultRevision int
}

// Keys checks an object against keys. A fault has the effect given, unless its key has its own.
func (r *Reader) Keys(object *yamldoc.Node, keys []Key, effect Effect) {
	if !object.Is(yamldoc.Map) {
		return
	}
	for _, key := range keys {
		effect := cmp.Or(key.Effect, effect).Since(max(effect.Revision, key.Revision))
		if value := object.Get(key.Name); value != nil {
			r.Value(value, key, effect)
		} else if slip := misspelt(object, key.Name, keys); slip != nil && !key.Exact {
			if !key.Required {
				effect = key.Ignored().Since(effect.Revision)
			}
			r.Report(Field, slip.Span, effect, source.Quote(slip.Text)+" is not the key "+source.Quote(key.Name), "Write "+source.Quote(key.Name)+".")
		} else if key.Required {
			cause := source.Quote(key.Name) + " is missing"
			if key.Choices != nil {
				cause += " inside this object, to say which kind it is"
			}
			r.Report(Field, r.Opening(object), effect, cause, key.help("Add")).Subject = key.Name + " " + object.Get("name").Str()
		}
	}
}

// Ignored returns the effect of a value that the runtime does not find under this key.
func (k Key) Ignored() Effect {
	if k.OnlyShown {
		return Remark("ignore it")
	}
	return Flaw("ignore it")
}

// inner returns the keys within k, which are only shown if k is.
func (k Key) inner() []Key {
	if !k.OnlyShown {
		return k.Keys
	}
	keys := slices.Clone(k.Keys)
	for i := range keys {
		keys[i].OnlyShown = true
	}
	return keys
}

func (k Key) help(verb string) string {
	switch {
	case k.Choices != nil:
		return verb + ` "` + k.Name + `" as one of ` + strings.Join(k.Choices, ", ") + "."
	case k.Example != "":
		return verb + ` it like this: "` + k.Name + `": ` + k.Example
	}
	return verb + ` "` + k.Name + `" as ` + k.Shape.String() + "."
}

// misspelt returns the unknown key of object that was surely meant to be name.
func misspelt(object *yamldoc.Node, name string, known []Key) *yamldoc.Node {
	for _, pair := range object.Pairs {
		written := pair.Key.Text
		if len(written) > len(name)+2 || len(written) < len(name)-2 || source.HasAnyPrefix(written, "_", "x-") || slices.ContainsFunc(known, func(k Key) bool { return k.Name == written }) {
			continue
		}
		if _, distance := suggest.Nearest(written, []string{name}); distance == 0 || distance == 1 && len(name) > len("name") {
			return pair.Key
		}
	}
	return nil
}

// Value checks one value against its key.
func (r *Reader) Value(value *yamldoc.Node, key Key, effect Effect) {
	name := source.Quote(key.Name)
	if wrong := key.Shape.misfit(value); wrong != nil {
		found := wrong.Kind.String()
		if wrong.Is(yamldoc.Map) {
			found = "an object"
		}
		if wrong != value {
			found = "a list that holds " + found
		}
		r.Report(Field, r.Opening(wrong), effect, name+" is "+found+" where "+key.Shape.String()+" is wanted", key.help("Write")).Subject = key.Name
		return
	}
	for _, item := range Items(value) {
		if item.Is(yamldoc.String) {
			if fault := key.fault(item.Text); fault != "" {
				effect := effect
				if item.Text != "" || !key.Required {
					effect = effect.Since(key.FaultRevision)
				}
				if effect.Level == severity.Warning && strings.HasPrefix(item.Text, "[TODO") {
					effect.Level = severity.Info // a scaffold's blank, which is best ignored
				}
				r.Report(Field, item.Span, effect, "the "+name+" value "+source.Quote(item.Text)+" "+fault, key.help("Write"))
			}
		}
		r.Keys(item, key.inner(), effect)
		if key.Each != nil {
			for _, pair := range item.Pairs {
				key.Each(r, pair, effect)
			}
		}
	}
}

func (k Key) fault(text string) string {
	switch {
	case k.Required && !k.MayBeEmpty && text == "":
		return "is empty"
	case k.Choices != nil && !slices.Contains(k.Choices, text):
		return "is not a known one"
	case k.Fault != nil:
		return k.Fault(text)
	}
	return ""
}

// Tagged checks an object whose key tag says which of kinds it is. Each kind has its own keys.
func (r *Reader) Tagged(object *yamldoc.Node, tag string, kinds map[string][]Key, effect Effect) {
	kind := Key{Name: tag, Shape: Text, Required: true, Choices: slices.Sorted(maps.Keys(kinds))}
	r.Keys(object, append([]Key{kind}, kinds[object.Get(tag).Str()]...), effect)
}

// RequiredTexts returns a required key of text for each name.
func RequiredTexts(names ...string) (keys []Key) {
	for _, name := range names {
		keys = append(keys, Key{Name: name, Shape: Text, Required: true})
	}
	return keys
}

// Items returns the items of a list, any other value as the only item, and none for an absent one.
func Items(value *yamldoc.Node) []*yamldoc.Node {
	switch {
	case value == nil:
		return nil
	case value.Is(yamldoc.List):
		return value.Items
	}
	return []*yamldoc.Node{value}
}

// Only returns a Fault that takes ASCII letters, digits and the marks given.
func Only(marks string) func(string) string {
	return func(text string) string {
		for _, r := range text {
			if isPlain := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'; !isPlain && !strings.ContainsRune(marks, r) {
				return "may hold only ASCII letters, digits and " + strings.Join(strings.Split(marks, ""), " ")
			}
		}
		return ""
	}
}

// NeedsDot is the Fault of a path that must start at the manifest's folder.
func NeedsDot(text string) string {
	if !strings.HasPrefix(text, "./") {
		return `does not start with "./"`
	}
	return ""
}
