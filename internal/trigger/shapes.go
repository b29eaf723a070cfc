package trigger

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The keys that authors use, in the form that plainKey gives.
var (
	textKeys  = []string{"query", "prompt", "q", "question", "text", "request", "input"}
	ownerKeys = []string{"skill", "skillname"}
	// looseKeys hold a skill's name in some files, and an expected output in others.
	looseKeys = []string{"expect", "expected"}
)

const (
	shouldKey    = "shouldtrigger"
	shouldNotKey = "shouldnottrigger"
	expectedKey  = "expectedskill"
)

// plainKey makes should_trigger, should-trigger and shouldTrigger one key.
func plainKey(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}

// field returns the value of the first of keys that a mapping has, or nil.
func field(node *yamldoc.Node, keys ...string) *yamldoc.Node {
	for _, key := range keys {
		for _, pair := range node.Pairs {
			if plainKey(pair.Key.Text) == key {
				return pair.Value
			}
		}
	}
	return nil
}

// readSet reads a file under evals/. No file name is standard, so only its content makes it a trigger set.
func (r *reader) readSet() {
	text := r.file.Text
	spans := []source.Span{{End: len(text)}}
	if strings.EqualFold(path.Ext(r.path), ".jsonl") {
		spans = nil
		for line := range source.Lines(text, source.Span{End: len(text)}) {
			spans = append(spans, line.Span)
		}
	}
	documents := &yamldoc.Node{Kind: yamldoc.List}
	for _, span := range spans {
		root, err := r.parse(span)
		if err != nil && hasLabels(text) {
			r.fail(err.Start, strings.TrimSpace("this trigger set cannot be read: "+err.Problem+". "+err.Advice))
		}
		if root != nil {
			documents.Items = append(documents.Items, root)
		}
	}
	r.walk(documents, "")
}

func (r *reader) parse(span source.Span) (*yamldoc.Node, *yamldoc.Error) {
	doc, err := yamldoc.Parse(r.file.Text, span)
	if err != nil {
		return nil, err
	}
	return doc.Root, nil
}

// hasLabels reports whether a text that does not parse was plainly meant as a trigger set.
func hasLabels(text string) bool {
	text = plainKey(strings.ReplaceAll(text, `"`, ""))
	return strings.Contains(text, shouldKey+":") || strings.Contains(text, shouldNotKey+":") || strings.Contains(text, expectedKey+":")
}

// walk finds lists of requests at any depth. owner is the skill that the nearest mapping above has named.
func (r *reader) walk(node *yamldoc.Node, owner string) {
	if slices.ContainsFunc(node.Items, r.isLabelled) {
		for _, item := range node.Items {
			r.readCase(item, owner)
		}
		return
	}
	for _, item := range node.Items {
		r.walk(item, owner)
	}
	owner = cmp.Or(field(node, ownerKeys...).Str(), owner)
	for _, pair := range node.Pairs {
		key := plainKey(pair.Key.Text)
		if key != shouldKey && key != shouldNotKey || !pair.Value.Is(yamldoc.List) {
			r.walk(pair.Value, owner)
			continue
		}
		for _, item := range pair.Value.Items {
			r.add(cmp.Or(field(item, textKeys...), item), owner, key == shouldKey)
		}
	}
}

// isLabelled reports whether an item says which skill it should pick.
func (r *reader) isLabelled(item *yamldoc.Node) bool {
	return field(item, shouldKey, expectedKey).IsScalar() ||
		field(item, textKeys...) != nil && slices.Contains(r.names, field(item, looseKeys...).Str())
}

// readCase reads one item of a list in which some item is labelled.
func (r *reader) readCase(item *yamldoc.Node, owner string) {
	text, should, expected := field(item, textKeys...), field(item, shouldKey), field(item, expectedKey)
	if should == nil && expected == nil {
		expected = field(item, looseKeys...)
	}
	owner = cmp.Or(field(item, ownerKeys...).Str(), owner)
	name := expected.Str()
	if strings.EqualFold(name, "none") && !slices.Contains(r.names, name) {
		name = ""
	}
	switch {
	case should == nil && expected == nil && field(item, "expectedoutput", "expectedbehavior", "assertions", "expectations") != nil:
		// A test of the skill's output, listed among those of its triggers.
	case should == nil && expected == nil:
		r.fail(item.Start, `this request has no label; give it "should_trigger": true or false`)
	case text == nil:
		r.fail(item.Start, `this entry has no request; give it a "query"`)
	case should != nil && !should.Is(yamldoc.Bool):
		r.fail(should.Start, `"should_trigger" must be true or false, without quotes`)
	case should != nil && !strings.EqualFold(should.Text, "true"):
		r.add(text, owner, false)
	case should == nil && !expected.Is(yamldoc.String) && !expected.Is(yamldoc.Null):
		r.fail(expected.Start, "the expected skill must be one name, or null for none")
	default:
		r.add(text, cmp.Or(name, owner), should != nil || name != "")
	}
}
