package profile

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isOn reports whether the author set a key to one of the ways to say yes.
func (l *Loader) isOn(key string) bool {
	return invocation.IsOn(l.Keys.Get(key)) || invocation.IsOn(l.Skill.Header.Root().Get(key))
}

// HeedInvocationKeys hides a skill that only a person may start, and reports one that nobody may.
func (l *Loader) HeedInvocationKeys() {
	if !invocation.IsOn(l.Keys.Get(invocation.ManualKey)) {
		return
	}
	l.Hidden = invocation.ManualKey + " is set, so only a person can start it"
	if invocation.IsOff(l.Keys.Get(invocation.UserKey)) {
		l.Hidden = invocation.ManualKey + " is set"
		l.Report(Problem{
			Cause: Invocation, Effect: Weakened, Span: l.Skill.Place(invocation.UserKey), Subject: invocation.UserKey, Help: "Remove one of the two keys.",
			Message: invocation.ManualKey + " keeps the skill from the model and " + invocation.UserKey + " from the user, so nobody can start it",
		})
	}
}

// IgnoreManualKey reports that the model is offered a skill which its author meant to keep from it.
func (l *Loader) IgnoreManualKey(effect Effect, help string) {
	if l.Hidden == "" && l.isOn(invocation.ManualKey) {
		l.Report(Problem{
			Cause: Invocation, Effect: effect, Span: l.Skill.Place(invocation.ManualKey), Subject: invocation.ManualKey, Help: help,
			Message: Runtime + " will ignore " + invocation.ManualKey + ", and let the model start the skill on its own",
		})
	}
}

// NoManualSkills is the help for a runtime that has no way to keep a skill from the model.
const NoManualSkills = "Say in the description that the skill is only for when the user asks for it by name."

// judgeAsTemplate is for a file that the runtime reaches among the templates or examples of the skill in outer.
// It is not meant as a skill, so its faults do not matter, but it is a fault if the model is offered it.
func (l *Loader) judgeAsTemplate(outer string) {
	l.Problems = nil
	switch {
	case !l.Loaded():
		l.Report(Problem{Cause: Undiscovered, Effect: PassedOver, Message: l.Rejected})
	case l.Listed() && l.profile.Search.OffersTemplates:
		l.Report(Problem{
			Cause: Invocation, Effect: Weakened, Span: firstLine(l.Skill), Subject: "template", Help: "If it is a template or an example, give it another name, such as SKILL.template.md.",
			Message: "this file lies among the files of the skill " + source.Quote(path.Base(outer)) + ", and " + Runtime + " will offer it as a skill of its own",
		})
	}
}
