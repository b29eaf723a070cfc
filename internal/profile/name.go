package profile

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// NameFault completes "the name …" if the runtime refuses it, and is otherwise "".
func (p *Profile) NameFault(name string) string {
	switch {
	case p.Has.All(ASCIIName) && strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }):
		return "has a character that is not a letter from a to z, a digit or a hyphen"
	case p.Has.All(SpecName):
		return SpecNameFault(name)
	case p.Limits.Name > 0 && utf8.RuneCountInString(name) > p.Limits.Name:
		return fmt.Sprintf("is over %d characters", p.Limits.Name)
	}
	return ""
}

// SpecNameFault completes "the name …" if it breaks the specification, and is otherwise "".
func SpecNameFault(name string) string {
	name = norm.NFKC.String(name)
	switch {
	case name == "":
		return "is missing"
	case utf8.RuneCountInString(name) > 64:
		return "is over 64 characters"
	case name != strings.ToLower(name):
		return "has capital letters"
	case strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r) }):
		return "has a character that is not a letter, a digit or a hyphen"
	case name[0] == '-' || name[len(name)-1] == '-' || strings.Contains(name, "--"):
		return "has a hyphen at one end, or two in a row"
	}
	return ""
}

// SameName compares a name with a folder's as the specification's tool does.
func SameName(name, folder string) bool { return norm.NFKC.String(name) == norm.NFKC.String(folder) }
