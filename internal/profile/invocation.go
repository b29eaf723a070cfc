package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The keys by which authors say who may start a skill. Not every runtime heeds them.
const (
	ManualKey = "disable-model-invocation"
	UserKey   = "user-invocable"
)

func isOn(value *yamldoc.Node) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value.Display()))
}

func isOff(value *yamldoc.Node) bool {
	return slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value.Display()))
}

// isOn reports whether the author set a key to one of the ways to say yes.
func (l *Loader) isOn(key string) bool {
	return isOn(l.Keys.Get(key)) || isOn(l.Skill.Header.Root().Get(key))
}

// HeedInvocationKeys hides a skill that only a person may start, and reports one that nobody may.
func (l *Loader) HeedInvocationKeys() {
	if !isOn(l.Keys.Get(ManualKey)) {
		return
	}
	l.Hidden = ManualKey + " is set, so only a person can start it"
	if isOff(l.Keys.Get(UserKey)) {
		l.Hidden = ManualKey + " is set"
		l.Report(Problem{
			Cause: Invocation, Effect: Weakened, Span: l.Skill.Place(UserKey), Subject: UserKey, Help: "Remove one of the two keys.",
			Message: ManualKey + " keeps the skill from the model and " + UserKey + " from the user, so nobody can start it",
		})
	}
}

// IgnoreManualKey reports that the model is offered a skill which its author meant to keep from it.
func (l *Loader) IgnoreManualKey(effect Effect, help string) {
	if l.Hidden == "" && l.isOn(ManualKey) {
		l.Report(Problem{
			Cause: Invocation, Effect: effect, Span: l.Skill.Place(ManualKey), Subject: ManualKey, Help: help,
			Message: Runtime + " will ignore " + ManualKey + ", and let the model start the skill on its own",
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
