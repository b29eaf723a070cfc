package profile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// HelpDescribe is the advice for a skill whose description is missing or says too little.
const HelpDescribe = `Say what the skill does and when to use it, such as "Compares train fares. Use when the user plans a rail trip."`

func (l *Loader) checkDescription() {
	if strings.TrimSpace(l.Description) == "" {
		l.lacksDescription()
	}
	limits, effect := l.profile.Limits, l.Tolerates.LongDescription
	measured, what, result := l.Description, "the description has", "will reject one over"
	switch {
	case limits.CutMark != "":
		measured, effect, result = l.Summary, Weakened, "will cut it at"
		if l.Appended != "" {
			what = "the description and " + l.Appended + " have"
		}
	case effect.Loads():
		measured, result = strings.TrimSpace(measured), "may refuse or cut one over"
	}
	if limits.Description == 0 || limits.DescriptionUnit.Size(measured) <= limits.Description {
		l.noteLongDescription()
		return
	}
	// Size is in code points on every runtime, since baselines compare it.
	size, counted, as := utf8.RuneCountInString(strings.TrimSpace(l.Description)), limits.DescriptionUnit.Size(measured), ""
	if l.Appended != "" {
		size += utf8.RuneCountInString(l.Keys.Get(l.Appended).Display())
	}
	if counted != utf8.RuneCountInString(measured) {
		as = " as it is counted there"
	}
	l.Report(Problem{
		Cause: LongDescription, Effect: effect, Span: l.Skill.Place("description"), Subject: "description", Size: size,
		Message: fmt.Sprintf("%s %d characters%s, and %s %s %s", what, counted, as, Runtime, result, Thousands(limits.Description)),
		Help:    helpShorten,
	})
	if limits.CutMark != "" {
		l.Summary = limits.DescriptionUnit.Cut(l.Summary, limits.Description, limits.CutMark)
	}
}

// noteLongDescription remarks on a description that this runtime takes, and that the specification does not.
func (l *Loader) noteLongDescription() {
	const specified = 1024
	if len(l.Description) <= specified || !l.profile.Limits.NotesSpecified {
		return
	}
	if size := utf8.RuneCountInString(strings.TrimSpace(l.Description)); size > specified {
		l.Report(Problem{
			Cause: LongDescription, Effect: Repaired, Edition: 2, SilentFrom: 2, Span: l.Skill.Place("description"), Subject: "description", Size: size, Help: helpShorten,
			Message: fmt.Sprintf("the description has %d characters; %s will take it, but other runtimes refuse or cut one over %s", size, Runtime, Thousands(specified)),
		})
	}
}

const helpShorten = "Keep what the skill does and when to use it, and move the rest to the body."

func (l *Loader) lacksDescription() {
	effect := l.Tolerates.NoDescription
	if l.explains("description", effect) {
		return
	}
	fault, result := "the skill has no description", ", so the model will have little or nothing to choose it by"
	if _, written := l.Skill.Field("description"); written {
		fault = "the description is empty"
	}
	if !effect.Loads() {
		result = WillSkip
	}
	l.Report(Problem{Cause: NoDescription, Effect: effect, Span: l.Skill.Place("description"), Subject: "description", Message: fault + result, Help: HelpDescribe})
}

// explains reports whether a problem that is already known is why the runtime lacks a key. That problem then has the lack's effect too.
func (l *Loader) explains(key string, effect Effect) bool {
	i := slices.IndexFunc(l.Problems, func(p Problem) bool {
		losesKeys := p.Cause == NoHeader || p.Cause == Syntax || p.Cause == Encoding || p.Cause == Misreading && (l.cutShort || l.HeaderLost)
		return p.Effect < Repaired && (p.Subject == key || losesKeys)
	})
	if i >= 0 && !effect.Loads() && l.Problems[i].Effect.Loads() {
		l.Problems[i].Effect = effect
	}
	return i >= 0
}
