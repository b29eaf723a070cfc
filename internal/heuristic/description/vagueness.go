package description

import (
	"math"
	"slices"
	"strings"
)

// The weights are log-odds of vagueness, from a logistic regression on some 4,400 model-labelled public descriptions,
// most of them short or generic. A count enters as its square root, since the first few words say the most.
const (
	baseOdds = 1.4

	perWorth     = -1.0
	perNameWorth = -1.1
	perComma     = -0.4
	ifSaysWhen   = -1.3
	ifCommand    = -1.5

	ifNothingSpecific = 1.0
	ifBareLabel       = 2.3 // a handful of words, with no grammar and no action
	ifTitleCase       = 1.2
	ifSaysSkill       = 2.0 // "… skill": about what it is, and not what it is for
	ifHollowTrigger   = 1.6 // a "Use when" with only the name and filler after it
	perNamePaste      = 0.6 // the whole name, as a template is filled in
	ifPastedThrice    = 2.2
	ifSlugPasted      = 2.0 // the name with its hyphens
	perNameRepeat     = 0.3
	perExcessFiller   = 0.9 // filler that outnumbers the other words
	perHype           = 0.7
	perJargon         = 1.2 // repeated hype among long words, with no trigger

	// A description is vague above doubtful, and plainly so above certain.
	doubtful = -0.8
	certain  = 0.3
)

// vagueness returns the log-odds that a model could not tell which requests fit.
func (p *passage) vagueness(left substance, folder string, cued bool) float64 {
	const longestLabel = 4
	switch {
	case left.isPlenty():
		return math.Inf(-1)
	case p.isPaddedTopic():
		return math.Inf(1)
	}
	count := func(n int) float64 { return math.Sqrt(float64(max(0, n))) }
	action := p.actionForm()
	isShort := left.length <= longestLabel && left.grammar == 0 && (p.titled || left.worth <= specificWorth+broadWorth)
	return baseOdds +
		perWorth*count(left.worth) +
		perNameWorth*count(left.nameWorth) +
		perComma*count(strings.Count(p.text, comma)) +
		ifSaysWhen*oneIf(cued) +
		ifCommand*action +
		ifNothingSpecific*oneIf(left.specific == 0) +
		ifBareLabel*oneIf(isShort && action == 0) +
		ifTitleCase*oneIf(p.titled && action == 0) +
		ifSaysSkill*oneIf(left.skills > 0 && (!cued || left.pastes > 0)) +
		ifHollowTrigger*oneIf(p.hasHollowTrigger()) +
		perNamePaste*count(left.pastes) +
		ifPastedThrice*oneIf(left.pastes > 2) +
		ifSlugPasted*oneIf(strings.Contains(folder, "-") && strings.Contains(p.text, " "+folder)) +
		perNameRepeat*count(left.nameRepeats) +
		perExcessFiller*count(2*left.filler-left.length-longestLabel) +
		perHype*count(left.hype) +
		perJargon*count((left.hype-1)*left.long)*oneIf(!cued)
}

func (p *passage) hasHollowTrigger() bool {
	for rest := p.claims(); ; {
		start, _, found := english.find(triggers, rest)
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
