package description

import (
	"math"
	"slices"
	"strings"
)

// The weights are log-odds of vagueness. They were fitted together with those of the words: see data/weights.txt.
// A count enters as its square root, since the first few words say the most.
const (
	baseOdds = 2.75

	perWorth     = -1.49
	perNameWorth = -0.9
	perComma     = -0.41
	ifSaysWhen   = -1.99
	ifCommand    = -0.87

	ifNothingSpecific = 0.61
	ifBareLabel       = 1.92 // a handful of words, with no grammar and no action
	ifHollowTrigger   = 1.38 // a "Use when" with only the name and filler after it
	perPastedWord     = 1.31 // the whole name, as a template is filled in

	// A description is vague above doubtful, and plainly so above certain. For the name or one word in filler, likely is enough.
	doubtful = -0.49
	likely   = 0.5
	certain  = 3.5
)

// classWeights are what a word weighs before its own weight is added.
var classWeights = [...]float64{specific: 0.65, filler: 0.97}

// vagueness returns the log-odds that a model could not tell which requests fit.
func (p *passage) vagueness(left substance, cued bool) float64 {
	const longestLabel = 4
	switch {
	case left.isPlenty():
		return math.Inf(-1)
	case p.isPaddedTopic():
		return math.Inf(1)
	}
	count := func(n int) float64 { return math.Sqrt(float64(n)) }
	action := p.actionForm()
	if left.isPlainAction(action) {
		return math.Inf(-1)
	}
	isShort := left.length <= longestLabel && left.grammar == 0 && (p.titled || left.worth <= specificWorth+broadWorth)
	return baseOdds + p.wording() +
		perWorth*count(left.worth) +
		perNameWorth*count(left.nameWorth) +
		perComma*count(strings.Count(p.text, comma)) +
		ifSaysWhen*oneIf(cued) +
		ifCommand*action +
		ifNothingSpecific*oneIf(left.specific == 0) +
		ifBareLabel*oneIf(isShort && action == 0) +
		ifHollowTrigger*oneIf(p.hasHollowTrigger()) +
		perPastedWord*count(left.pastedWords)
}

// isPlainlyVague reports whether no careful reader would dispute that a text with these odds is vague.
func (p *passage) isPlainlyVague(left substance, odds float64) bool {
	switch {
	case left.filler > 0 && left.worth == 0 && left.pastes > 0:
		return odds > likely || p.hasHollowTrigger()
	case left.filler > 0 && left.subjects <= 1:
		return odds > likely
	}
	return odds > certain && (left.worth <= thinWorth || left.pastes > 1 && left.worth <= templateWorth)
}

// wording adds up the weights of the distinct words. Each counts for less in a longer text.
func (p *passage) wording() float64 {
	sum, words := 0.0, 1.0
	add := func(key string, c class) {
		const tenth = 0.1
		if value := weights.get(weighed, key); value != "" {
			sum += tenth * float64(int8(value[0]))
		}
		sum, words = sum+classWeights[c], words+1
	}
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case !t.first || t.class >= function:
		case t.script.unspaced():
			for key := range t.keys() {
				add(key, t.class)
			}
		default:
			add(stem(t.lower), t.class)
		}
	}
	return sum / math.Sqrt(words)
}

func (p *passage) hasHollowTrigger() bool {
	for rest := p.claims(); ; {
		start, _, found := english.find(triggers, rest)
		if !found {
			return false
		}
		end := start + slices.IndexFunc(rest[start:], func(t token) bool { return t.lower == fullStop })
		if !slices.ContainsFunc(rest[start:end], func(t token) bool { return t.meaningful() && !t.fromName }) {
			return true
		}
		rest = rest[end+1:]
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
