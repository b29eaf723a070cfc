package trigger

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/jsondoc"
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
	if node == nil {
		return nil
	}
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
	if lower := strings.ToLower(text); !strings.Contains(lower, "trigger") && !strings.Contains(lower, "expect") {
		return
	}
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
	if !strings.HasPrefix(strings.ToLower(path.Ext(r.path)), ".json") {
		doc, err := yamldoc.Parse(r.file.Text, span)
		if err != nil {
			return nil, err
		}
		return doc.Root, nil
	}
	if source.IsBlank(span.Of(r.file.Text)) {
		return nil, nil
	}
	doc, err := jsondoc.Parse(span.Of(r.file.Text))
	if fault, ok := errors.AsType[*jsondoc.Error](err); ok {
		return nil, &yamldoc.Error{Span: fault.Shift(span.Start), Problem: fault.Problem, Advice: fault.Advice}
	} else if err != nil {
		return nil, &yamldoc.Error{Span: span, Problem: err.Error()}
	}
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		node.Span = node.Shift(span.Start)
		return true
	})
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
	owner = r.ownerIn(node, owner)
	for _, pair := range node.Pairs {
		key := plainKey(pair.Key.Text)
		if key != shouldKey && key != shouldNotKey || !pair.Value.Is(yamldoc.List) {
			r.walk(pair.Value, owner)
			continue
		}
		for _, item := range pair.Value.Items {
			r.add(cmp.Or(field(item, textKeys...), item), Request{Skill: owner, ShouldTrigger: key == shouldKey})
		}
	}
}

// ownerIn returns the skill that a mapping says it is about, or else outer.
func (r *reader) ownerIn(node *yamldoc.Node, outer string) string {
	if name := field(node, ownerKeys...).Str(); isAmong(name, r.names) {
		return name
	}
	return outer
}

// partOf is field for the parts of a case, which some files nest under "inputs" and "expected".
func partOf(item *yamldoc.Node, keys ...string) *yamldoc.Node {
	return cmp.Or(field(item, keys...), field(field(item, "inputs"), keys...), field(field(item, "expected"), keys...))
}

// isLabelled reports whether an item says which skill it should pick.
func (r *reader) isLabelled(item *yamldoc.Node) bool {
	if partOf(item, shouldKey).IsScalar() {
		return true
	}
	loose := textsOf(field(item, looseKeys...))
	return partOf(item, textKeys...) != nil && (partOf(item, expectedKey) != nil || len(loose) > 0 && isAmong(loose[0], r.names))
}

// textsOf returns a text, or those of a list.
func textsOf(node *yamldoc.Node) []string {
	if node == nil {
		return nil
	}
	texts := []string{node.Str()}
	for _, item := range node.Items {
		texts = append(texts, item.Str())
	}
	return slices.DeleteFunc(texts, source.IsBlank)
}

// isAmong also takes a name with a plugin's prefix.
func isAmong(name string, names []string) bool {
	_, bare, _ := strings.Cut(name, ":")
	return slices.Contains(names, name) || bare != "" && slices.Contains(names, bare)
}

// readCase reads one item of a list in which some item is labelled.
func (r *reader) readCase(item *yamldoc.Node, owner string) {
	text, should, expected := partOf(item, textKeys...), partOf(item, shouldKey), partOf(item, expectedKey)
	if should == nil && expected == nil {
		expected = field(item, looseKeys...)
	}
	owner = r.ownerIn(item, owner)
	names := slices.DeleteFunc(textsOf(expected), func(name string) bool { return strings.EqualFold(name, "none") && !isAmong(name, r.names) })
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
		r.add(text, Request{Skill: owner})
	case len(names) > 0:
		r.add(text, Request{Skill: names[0], Others: names[1:], ShouldTrigger: true})
	case should == nil && !expected.Is(yamldoc.Null) && !expected.Is(yamldoc.String) && !expected.Is(yamldoc.List):
		r.fail(expected.Start, "the expected skill must be a name, or null for none")
	default:
		r.add(text, Request{Skill: owner, ShouldTrigger: should != nil})
	}
}
