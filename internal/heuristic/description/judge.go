// Package description judges whether a skill's description lets a model decide when to use the skill,
// and compares the descriptions of a listing with each other and with a request.
package description

import (
	"math"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	// templateWorth is more than a template's own wording is worth.
	templateWorth = 8
	// A text that is worth more than thinWorth is plainly vague only as a filled-in template.
	thinWorth     = 5
	detailedWorth = 22
	// A text with this many specific words is its own list of triggers.
	selfEvidentWords = 18
)

// Kind is what is wrong with a description, if anything.
type Kind int

const (
	// Fine has a trigger, names so many things that it needs none, or cannot be judged.
	Fine Kind = iota
	// NoTrigger is concrete, but says only what the skill does and never when.
	NoTrigger
	// Placeholder is template text or a stray piece of markup.
	Placeholder
	// RepeatsName says nothing that the name does not.
	RepeatsName
	// Filler is at most a topic, padded with words that fit any skill.
	Filler
	// Origin says what the file is, such as a fixture, or where it came from.
	Origin
	// Talk is long, but its praise and repeats outweigh what it names.
	Talk
)

// Verdict is the judgement of one description.
type Verdict struct {
	Kind Kind
	// Words are the placeholder, the repeated name, or the runs of filler, as written.
	Words []string
	// Left is what a Filler description says beside the name and the filler, as written.
	Left []string
	// Detailed is set when it says so much that a model can match requests without a trigger.
	Detailed bool
	// Doubtful is set when a careful reader might not call it vague.
	Doubtful bool
	// Evident is set when the verdict is so plain that earlier releases gave it too, and so a baseline already holds it.
	Evident bool
}

// Vague reports whether a model could not tell which requests fit.
func (v Verdict) Vague() bool {
	return v.Kind >= Placeholder
}

var spareTokens = sync.Pool{New: func() any { return new([]token) }}

// Judge classifies the description of the skill with this name (possibly empty) and folder name.
// It is safe for concurrent use.
func Judge(name, folder, text string) Verdict {
	text = strings.TrimSpace(text)
	if text == "" {
		return Verdict{Kind: Placeholder, Evident: true}
	}
	if isAlias(text) {
		return Verdict{}
	}
	spare := spareTokens.Get().(*[]token)
	defer spareTokens.Put(spare)
	p, known := readInto(*spare, text), readNames(name, folder)
	*spare = p.tokens
	if standIn, evident := p.placeholder(known); standIn != "" {
		return Verdict{Kind: Placeholder, Words: []string{clip(standIn)}, Evident: evident}
	}
	if known.repeatedBy(p) {
		return Verdict{Kind: RepeatsName, Words: []string{clip(text)}, Evident: p.tokens[0].lower != "name"}
	}
	if len(p.tokens) <= longestForeign && !p.judgeable() {
		p.classifyForeign()
	}
	p.blankCliches()
	cued := p.hasTrigger()
	slot := p.blankSlots()
	left := p.weigh(known)
	if left.worth < templateWorth {
		if template := p.firstOf(templates); template != "" {
			return Verdict{Kind: Placeholder, Words: []string{clip(template)}, Evident: left.specific == 0 && len(p.tokens) <= longestHeading}
		}
	}
	odds := p.vagueness(left, cued)
	switch vague := odds > p.bar(left, cued, slot != "") && !p.quotesRequests(); {
	case slot != "" && vague:
		isBare := slot == text && len(p.tokens) <= longestHeading
		return Verdict{Kind: Placeholder, Words: []string{clip(slot)}, Evident: isBare, Doubtful: left.worth >= templateWorth && odds <= probable && slot != text}
	case p.lower != "" && !strings.ContainsAny(text, " \t\n,"):
		// One word, or an identifier, is too little in any language.
		odds = math.Inf(1)
	case !vague && !cued && p.origin() != "":
		return Verdict{Kind: Origin, Words: []string{clip(p.origin())}, Doubtful: true}
	case !vague && (cued || left.things >= selfEvidentWords):
		return Verdict{}
	case p.foreign && !vague, !p.foreign && !p.judgeable():
		// In another language a trigger would go unseen, and a long text cannot be weighed.
		return Verdict{}
	case !vague:
		return Verdict{Kind: NoTrigger, Detailed: left.worth+left.nameWorth >= detailedWorth, Evident: p.isPlainSummary(left)}
	}
	verdict := Verdict{Kind: Filler, Words: p.quotePadding(), Left: p.quoteLeft(), Evident: p.isPaddedTopic() && !p.foreign}
	if len(verdict.Left) == mostQuotes {
		verdict.Kind, verdict.Left = Talk, nil
	}
	verdict.Doubtful = !p.isPlainlyVague(left, odds) || strings.Contains(text, " /"+folder) // whoever types that command needs no more
	return verdict
}

// isLittleButName is true of the name with only filler, or as a title with one more word. That is vague in any language.
func (p *passage) isLittleButName(left substance) bool {
	return left.worth == 0 || p.titled && p.lower != "" && left.nameWorth > left.worth && left.worth <= specificWorth
}

// isPlainSummary is true of an English sentence about several things, with not even an empty "Use when".
func (p *passage) isPlainSummary(left substance) bool {
	isSentence := left.grammar > 1 && 6*left.grammar >= len(p.tokens)
	if p.unspaced != "" || left.specific < 3 || !isSentence {
		return false
	}
	_, _, hasCue := english.find(triggers, p.tokens)
	return !hasCue
}

// isAlias is true of "Alias for /ferry", which is called by its name and should draw no requests from the skill that it stands for.
func isAlias(text string) bool {
	return source.HasAnyPrefix(text, "Alias for ", "Alias of ", "Alias to ", "Short alias for ", "Shorthand for ")
}
