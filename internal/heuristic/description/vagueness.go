package description

import (
	"math"
	"slices"
)

// sign is one plain fact about a description, as a number. A count enters as its square root, since the first few say the most.
type sign int

const (
	always sign = iota
	worthLeft
	worthOfName
	nothingSpecific
	hypeWords
	// jargon is repeated hype among long words, with no trigger.
	jargon
	// excessFiller is by how many words the filler outnumbers the rest.
	excessFiller
	// saysSkill is "… skill" as a label: the text is about what it is, and not what it is for.
	saysSkill
	// namePastes count the whole name, as a template is filled in, and nameRepeats its words.
	namePastes
	nameRepeats
	// bareLabel is a handful of words with no grammar and no action.
	bareLabel
	titleCase
	saysWhen
	// hollowTrigger is a "Use when" with only the name and filler after it.
	hollowTrigger
	actionForm
	signCount
)

// weights come from a logistic regression on some 3,900 model-labelled public descriptions, most of them short or generic.
var weights = [signCount]float64{
	always:          1.5,
	worthLeft:       -1.1,
	worthOfName:     -1.1,
	nothingSpecific: 1.0,
	hypeWords:       0.6,
	jargon:          1.3,
	excessFiller:    0.9,
	saysSkill:       2.1,
	namePastes:      0.7,
	nameRepeats:     0.4,
	bareLabel:       2.3,
	titleCase:       0.9,
	saysWhen:        -1.3,
	hollowTrigger:   1.6,
	actionForm:      -1.6,
}

// A description is vague above doubtful, and plainly so above certain.
const (
	doubtful = -0.9
	certain  = 0.4
)

// vagueness returns the log-odds that a model could not tell which requests fit.
func (p *passage) vagueness(left substance, cued bool) float64 {
	if left.isPlenty() {
		return math.Inf(-1)
	}
	sum := 0.0
	for s, value := range p.signs(left, cued) {
		sum += weights[s] * value
	}
	return sum
}

func (p *passage) signs(left substance, cued bool) [signCount]float64 {
	const longestLabel = 4
	count := func(n int) float64 { return math.Sqrt(float64(max(0, n))) }
	action := p.actionForm()
	return [signCount]float64{
		always:          1,
		worthLeft:       count(left.worth),
		worthOfName:     count(left.nameWorth),
		nothingSpecific: oneIf(left.specific == 0),
		hypeWords:       count(left.hype),
		jargon:          oneIf(!cued) * count((left.hype-1)*left.long),
		excessFiller:    count(2*left.filler - left.length - longestLabel),
		saysSkill:       oneIf(left.skills > 0 && (!cued || left.pastes > 0)),
		namePastes:      count(left.pastes),
		nameRepeats:     count(left.nameRepeats),
		bareLabel:       oneIf(left.length <= longestLabel && left.grammar == 0 && action == 0 && (p.titled || left.worth <= specificWorth+broadWorth)),
		titleCase:       oneIf(p.titled && action == 0),
		saysWhen:        oneIf(cued),
		hollowTrigger:   oneIf(p.hasHollowTrigger()),
		actionForm:      action,
	}
}

func (p *passage) hasHollowTrigger() bool {
	for rest := p.tokens; ; {
		start, _, found := english().triggers.find(rest)
		if !found {
			return false
		}
		end := start + slices.IndexFunc(rest[start:], func(t token) bool { return t.lower == fullStop })
		if !slices.ContainsFunc(rest[start:end], func(t token) bool { return t.class < function && !t.isPadding() && !t.fromName }) {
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
