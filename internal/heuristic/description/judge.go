// Package description judges whether a skill's description lets a model decide when to use the skill.
package description

import "strings"

// Kind is what is wrong with a description, if anything.
type Kind int

const (
	// Fine has a trigger, or cannot be judged.
	Fine Kind = iota
	// NoTrigger is concrete, but says only what the skill does and never when.
	NoTrigger
	// Placeholder is template text or a stray piece of markup.
	Placeholder
	// RepeatsName says nothing that the name does not.
	RepeatsName
	// Filler is at most a topic, padded with words that fit any skill.
	Filler
)

// Verdict is the judgement of one description.
type Verdict struct {
	Kind Kind
	// Words are the description's own words that made it vague, as written.
	Words []string
}

// Vague reports whether a model could not tell which requests fit.
func (v Verdict) Vague() bool {
	return v.Kind == Placeholder || v.Kind == RepeatsName || v.Kind == Filler
}

// Judge classifies the description of the skill with this name (possibly empty) and folder name.
// It is safe for concurrent use.
func Judge(name, folder, text string) Verdict {
	text = strings.TrimSpace(text)
	if text == "" {
		return Verdict{Kind: Placeholder}
	}
	p, known := read(text), readNames(name, folder)
	if standIn := p.placeholder(known); standIn != "" {
		return Verdict{Kind: Placeholder, Words: []string{clip(standIn)}}
	}
	switch {
	case known.repeatedBy(p):
		return Verdict{Kind: RepeatsName, Words: []string{clip(text)}}
	case p.hasTrigger(), !p.judgeable():
		return Verdict{}
	case p.concrete(known):
		return Verdict{Kind: NoTrigger}
	}
	return Verdict{Kind: Filler, Words: p.quotePadding()}
}
