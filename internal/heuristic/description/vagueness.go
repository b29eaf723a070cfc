package description

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The weights are log-odds of vagueness. They were fitted together with those of the words: see data/weights.txt.
// A count enters as its square root, since the first few words say the most.
const (
	baseOdds = 2.77

	perWorth     = -0.81
	perNameWorth = -0.52
	perComma     = -0.18
	ifSaysWhen   = -1.42
	ifCommand    = -0.77
	ifUnspaced   = 0.63 // an unlisted run of Chinese or Japanese counts for more words than it holds

	ifNothingSpecific = 0.62
	ifBareLabel       = 1.98 // a handful of words, with no grammar and no action
	ifHollowTrigger   = 0.9  // a "Use when" with only the name and filler after it
	ifTitle           = 0.93
	ifFragment        = 1.85
	ifSaysSkill       = 0.44

	// The whole name, as a template is filled in. A name of two words turns up in good prose too, so for it these cancel out.
	perPastedWord = 2.28
	perPaste      = -1.87

	// A description is vague above doubtful, and plainly so above certain. Less is enough for the name or one word in filler.
	// A sales pitch needs the least, since its coinages pass for specific words.
	pitched  = -2
	doubtful = -1.16
	likely   = 0.5
	probable = 2
	certain  = 3.5
)

// classWeights are what a word weighs before its own weight is added.
var classWeights = [...]float64{specific: -0.26, filler: 0.86}

// vagueness returns the log-odds that a model could not tell which requests fit.
func (p *passage) vagueness(left substance, cued bool) float64 {
	const longestLabel = 4
	switch {
	case left.isPlenty(), p.foreign && left.filler <= left.specific && !p.isLittleButName(left):
		// Verbs go unseen in another language, so filler must have the upper hand.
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
		ifUnspaced*oneIf(p.unspaced != "") +
		ifNothingSpecific*oneIf(left.specific == 0) +
		ifBareLabel*oneIf(isShort && action == 0) +
		ifHollowTrigger*oneIf(p.hasHollowTrigger()) +
		ifTitle*oneIf(p.titled && action == 0) +
		ifFragment*oneIf(p.isFragment(cued || action == 1)) +
		ifSaysSkill*oneIf(slices.ContainsFunc(p.tokens, func(t token) bool {
			return t.class == filler && !t.fromName && strings.TrimSuffix(t.lower, "s") == "skill"
		})) +
		perPastedWord*count(left.pastedWords) +
		perPaste*count(left.pastes)
}

// bar returns the odds that a text must pass to be called vague. They are higher for one that gives a model something to match.
func (p *passage) bar(left substance, cued, hasSlot bool) float64 {
	const severalSubjects, muchFiller = 4, 3
	switch {
	case left.boasts > 0 && left.filler >= muchFiller && !cued && !hasSlot:
		return pitched
	case left.products > 0 && left.worth > 0 && left.pastes <= 1 && !hasSlot:
		return likely
	case left.pastes == 0 && left.specific > 0 && (cued || left.subjects >= severalSubjects):
		return 0
	case left.pastes == 1 && left.things > 1 && p.tokens[0].is(verb) && !p.tokens[0].fromName && !hasSlot:
		// The name is what the verb acts on, and no pasted label.
		return 0
	}
	return doubtful
}

// isFragment is true of a text that starts or stops in the middle of a sentence, as one does that a tool cut from the body.
// A trigger or a command is whole even without its capital.
func (p *passage) isFragment(isWhole bool) bool {
	first, _ := utf8.DecodeRuneInString(p.text)
	last, _ := utf8.DecodeLastRuneInString(p.text)
	lacksCapital := unicode.IsLower(first) && !isWhole && !p.tokens[0].fromName && p.tokens[0].text == p.tokens[0].lower
	return lacksCapital || first == ',' || last == ',' || last == ':' || last == '：'
}

// isPlainlyVague reports whether no careful reader would dispute that a text with these odds is vague.
func (p *passage) isPlainlyVague(left substance, odds float64) bool {
	switch {
	case p.foreign:
		return math.IsInf(odds, 1)
	case left.filler > 0 && left.worth == 0 && left.pastes > 0:
		return odds > likely || p.hasHollowTrigger()
	case left.filler > 0 && left.subjects <= 1 && left.specific == 0:
		// A whole sentence can say much in plain words.
		return odds > probable || odds > likely && left.grammar <= 2
	}
	// A verb with a real object can be matched, however thin.
	isThin := left.worth <= thinWorth && (left.specific == 0 || p.actionForm() == 0)
	return odds > certain && isThin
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
