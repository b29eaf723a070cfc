package config

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The keys of each part of the file.
var (
	topKeys      = []string{"edition", "targets", "listing", "exclude", "rules", "limits", "fields", "overrides", "baseline"}
	overrideKeys = []string{"paths", "edition", "targets", "listing", "rules", "limits", "fields"}
	limitKeys    = []string{"body-lines", "body-tokens", "listing-tokens"}
)

// reader fills a Config from YAML, and keeps the first fault.
type reader struct {
	file   *source.File
	config *Config
	err    *Error
}

func (r *reader) fail(at source.Span, problem string) {
	if r.err == nil {
		line, column := r.file.Position(at.Start)
		r.err = &Error{Path: r.file.Path, Line: line, Column: column, Problem: problem}
	}
}

// pairs returns a mapping's entries after checking its keys. noun names a key in a message.
func (r *reader) pairs(node *yamldoc.Node, noun string, known []string) []yamldoc.Pair {
	if node == nil || node.Kind == yamldoc.Null {
		return nil
	}
	if node.Kind != yamldoc.Map {
		r.fail(node.Span, fmt.Sprintf(`this should be "%s: value" lines, but is %s`, noun, node.Kind.String()))
	}
	for _, pair := range node.Pairs {
		if key := pair.Key.Text; !slices.Contains(known, key) {
			const mostListed = 12
			nearest, isSlip := suggest.Likely(key, known)
			problem := fmt.Sprintf("unknown %s %s; the nearest is %s", noun, source.Quote(key), source.Quote(nearest))
			if !isSlip && len(known) <= mostListed {
				problem += ", and the " + noun + "s are " + strings.Join(known, ", ")
			}
			r.fail(pair.Key.Span, problem)
		}
	}
	return node.Pairs
}

// items takes a list, or one value that stands for a list of one.
func (r *reader) items(node *yamldoc.Node) []*yamldoc.Node {
	switch {
	case node == nil || node.Kind == yamldoc.Null:
		return nil
	case node.Kind == yamldoc.List:
		return node.Items
	}
	return []*yamldoc.Node{node}
}

func (r *reader) text(node *yamldoc.Node) string {
	if !node.IsScalar() {
		r.fail(node.Span, fmt.Sprintf("this should be text, but is %s", node.Kind.String()))
	} else if node.Display() == "" {
		r.fail(node.Span, "this should be text, but is empty")
	}
	return node.Text
}

func (r *reader) globs(node *yamldoc.Node) []glob {
	var globs []glob
	for _, item := range r.items(node) {
		text, isPlain := r.text(item), item.Style == yamldoc.Plain
		switch {
		case !doublestar.ValidatePattern(text) || strings.HasPrefix(text, "!") || strings.Contains(text, `\`):
			r.fail(item.Span, source.Quote(text)+" is not a valid glob; use / between folders, close each bracket, and do not start with !")
		case isPlain && (strings.ContainsAny(text, "“”‘，、") || strings.TrimSpace(text) != text):
			r.fail(item.Span, source.Quote(text)+" has a curly quote, a wide comma or an odd space, and would match nothing; retype it, or put it in straight quotes")
		case isPlain && strings.Contains(text, ", ") && !strings.Contains(text, "{"):
			r.fail(item.Span, fmt.Sprintf("%s is one path with a comma in its name; for several write [%s], or else put it in quotes", source.Quote(text), source.OneLine(text)))
		}
		globs = append(globs, newGlob(text))
	}
	return globs
}

func (r *reader) readTop(root *yamldoc.Node) {
	c := r.config
	r.pairs(root, "key", topKeys)
	c.Options, c.exclude = r.options(root), r.globs(root.Get("exclude"))
	c.Options.Exclude = c.Excludes
	if name := root.Get("baseline"); name != nil && name.Kind != yamldoc.Null {
		if c.Baseline = path.Join(c.dir, r.text(name)); filepath.IsAbs(name.Text) {
			c.Baseline = disk.Path(name.Text)
		}
	}
	for _, item := range r.items(root.Get("overrides")) {
		r.pairs(item, "key", overrideKeys)
		globs := r.globs(item.Get("paths"))
		if len(globs) == 0 {
			r.fail(item.Span, "this override has no paths")
		}
		match := func(name string) bool { return matches(c.dir, globs, name) }
		c.Options.Overrides = append(c.Options.Overrides, lint.Override{Match: match, Options: r.options(item)})
	}
}

// options reads the keys that the top level and an override share.
func (r *reader) options(node *yamldoc.Node) lint.Options {
	options := lint.Options{Rules: map[string]rules.Severity{}}
	for _, item := range r.items(node.Get("targets")) {
		options.Targets = append(options.Targets, strings.Split(r.text(item), ",")...)
		if _, err := runtimes.Choose(options.Targets); err != nil {
			r.fail(item.Span, err.Error())
		}
	}
	for _, item := range r.items(node.Get("fields")) {
		for field := range strings.SplitSeq(r.text(item), ",") {
			options.Fields = append(options.Fields, strings.TrimSpace(field))
		}
	}
	for _, pair := range r.pairs(node.Get("rules"), "rule", rules.IDs()) {
		level, ok := severity.Parse(strings.ToLower(pair.Value.Display()))
		if !ok {
			r.fail(pair.Value.Span, fmt.Sprintf("%s is not a severity; write off, info, warning or error", source.Quote(pair.Value.Display())))
		}
		options.Rules[pair.Key.Text] = level
	}
	if edition := node.Get("edition"); edition != nil && edition.Kind != yamldoc.Null {
		if options.Edition, _ = strconv.Atoi(edition.Display()); options.Edition < 1 || options.Edition > rules.NewestEdition {
			r.fail(edition.Span, fmt.Sprintf("this skillcheck has no edition %s; its newest is %d", source.Quote(edition.Display()), rules.NewestEdition))
		}
	}
	if listing := node.Get("listing"); listing != nil && listing.Kind != yamldoc.Null {
		if options.Listing = strings.ToLower(listing.Display()); options.Listing != lint.ListingPerSkill && options.Listing != lint.ListingPerRepository {
			r.fail(listing.Span, `listing should be "skill", for skills that are installed one by one, or "repository", for all together`)
		}
	}
	limits := map[string]int{}
	for _, pair := range r.pairs(node.Get("limits"), "limit", limitKeys) {
		number, err := strconv.Atoi(pair.Value.Display())
		if err != nil || number < 1 {
			r.fail(pair.Value.Span, pair.Key.Text+" should be a whole number above 0")
		}
		limits[pair.Key.Text] = number
	}
	options.MaxBodyLines, options.MaxBodyTokens, options.MaxListingTokens = limits["body-lines"], limits["body-tokens"], limits["listing-tokens"]
	return options
}
