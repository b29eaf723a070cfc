// Package invocation reads the keys by which authors say who may start a skill. Not every runtime heeds them.
package invocation

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The keys.
const (
	ManualKey = "disable-model-invocation"
	UserKey   = "user-invocable"
)

// IsOn reports whether value is one of the ways to say yes.
func IsOn(value *yamldoc.Node) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value.Display()))
}

// IsOff reports whether value is one of the ways to say no.
func IsOff(value *yamldoc.Node) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value.Display()))
}

// Starters reports who may start the skill or command that has this text.
func Starters(text string) (model, person bool) {
	if !strings.HasPrefix(text[source.AfterBOM(text):], "---") {
		return true, true
	}
	header, _, _ := strings.Cut(text, "\n---")
	return !IsOn(valueOf(header, ManualKey)), !IsOff(valueOf(header, UserKey))
}

// valueOf reads the key's line alone, since the rest of the header may not parse.
func valueOf(header, key string) *yamldoc.Node {
	at := strings.Index(header, "\n"+key+":")
	if at < 0 {
		return nil
	}
	doc, fault := yamldoc.Parse(header, source.LineAt(header, at+1).Span)
	if fault != nil {
		return nil
	}
	return doc.Root.Get(key)
}
