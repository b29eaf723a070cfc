package profile

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// NameRule is what a runtime asks of a name. Breaking it gets the skill rejected.
type NameRule struct {
	Required bool // the folder's name does not stand in for it
	IsFolder bool // it must be the folder's name
	// Fault completes "the name …" if the runtime refuses it, and is otherwise "".
	Fault func(name string) string
}

// SpecNames is the rule of the agentskills.io specification.
var SpecNames = NameRule{Required: true, IsFolder: true, Fault: SpecNameFault}

func (l *Loader) checkName() {
	rule, name, folder := l.profile.Names, strings.TrimSpace(l.Name), l.Place.Name()
	if rule.IsFolder && name != "" {
		name = l.Name // white space makes it another name
	}
	fault := ""
	switch {
	case name == "" && rule.Required && !l.Unnamed:
		if l.explains("name", Rejected) {
			return
		}
		fault = "the name is missing"
	case l.HeaderLost || l.hasProblemWith("name"):
		return
	case rule.Fault != nil && rule.Fault(cmp.Or(name, folder)) != "":
		if fault = "the name " + rule.Fault(name); name == "" {
			fault = "there is no name, and the folder's name " + rule.Fault(folder)
		}
	case rule.IsFolder && norm.NFKC.String(name) != norm.NFKC.String(folder):
		l.Report(Problem{
			Cause: NameMismatch, Span: l.Skill.Place("name"), Help: "Change one of them to match the other.",
			Message: "the name is " + source.Quote(name) + " and the folder is " + source.Quote(folder) + WillSkip,
		})
	}
	if fault != "" {
		l.Report(Problem{Cause: BadName, Span: l.Skill.Place("name"), Message: fault + WillSkip, Help: rule.advice(folder), NewlyCaught: name != strings.TrimSpace(name)})
	}
}

func (l *Loader) hasProblemWith(key string) bool {
	for _, problem := range l.Problems {
		if problem.Subject == key && !problem.Effect.Loads() {
			return true
		}
	}
	return false
}

func (rule NameRule) advice(folder string) string {
	takes := func(name string) bool { return name != "" && (rule.Fault == nil || rule.Fault(name) == "") }
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
	switch {
	case takes(folder):
		return "Write " + source.Quote("name: "+folder) + ", the name of its folder."
	case takes(slug):
		return "Give the skill and its folder one name, such as " + source.Quote(slug) + "."
	}
	return "Give the skill and its folder one short name, made of the letters a to z, digits and hyphens."
}

// LongNameFault completes "the name …" if it is over the specification's length, and is otherwise "".
func LongNameFault(name string) string {
	if utf8.RuneCountInString(name) > 64 {
		return "is over 64 characters"
	}
	return ""
}

// SpecNameFault completes "the name …" if it breaks the specification, and is otherwise "".
func SpecNameFault(name string) string {
	name = norm.NFKC.String(name)
	switch {
	case name == "":
		return "is missing"
	case LongNameFault(name) != "":
		return LongNameFault(name)
	case name != strings.ToLower(name):
		return "has capital letters"
	case strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }):
		return "has a character that is not a letter, a digit or a hyphen"
	case name[0] == '-' || name[len(name)-1] == '-' || strings.Contains(name, "--"):
		return "has a hyphen at one end, or two in a row"
	}
	return ""
}

// ASCIINameFault is SpecNameFault for a runtime that takes only the letters a to z.
func ASCIINameFault(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "has a character that is not a letter from a to z, a digit or a hyphen"
	}
	return SpecNameFault(name)
}
