package profile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// HelpDescribe is the advice for a skill whose description is missing or says too little.
const HelpDescribe = `Say what the skill does and when to use it, such as "Compares train fares. Use when the user plans a rail trip."`

// Limits are a runtime's numbers. Zero is no limit.
type Limits struct {
	Description int
	// DescriptionUnit is how it counts a description, and CutMark what it ends one with that it cuts. With no mark it does not cut.
	DescriptionUnit Unit
	CutMark         string
	// Listing is the budget, less what the runtime's own skills take.
	Listing     int
	ListingUnit Unit
	Skills      int // in one listing
}

// Unit is a way to count text. The zero value counts code points.
type Unit struct {
	Name  string // if it is not "characters"
	Width func(rune) int
}

// The units that several runtimes count in.
var (
	Bytes = Unit{Name: "bytes", Width: utf8.RuneLen}
	UTF16 = Unit{Width: utf16.RuneLen}
)

// Size returns the length of text.
func (u Unit) Size(text string) (size int) {
	if u.Width == nil {
		return utf8.RuneCountInString(text)
	}
	for _, r := range text {
		size += u.Width(r)
	}
	return size
}

// Cut returns text, or if that is longer than most, as much of it as fits together with mark.
func (u Unit) Cut(text string, most int, mark string) string {
	if u.Size(text) <= most {
		return text
	}
	room := most - u.Size(mark)
	for i, r := range text {
		if room -= u.Size(string(r)); room < 0 {
			if room == -1 && u.Size(string(r)) == 2 && utf16.RuneLen(r) == 2 {
				mark = "\ufffd" + mark // half of a surrogate pair is left
			}
			return text[:i] + mark
		}
	}
	return text
}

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
		return
	}
	// Size is in code points on every runtime, since baselines compare it.
	size, counted, as := utf8.RuneCountInString(strings.TrimSpace(l.Description)), limits.DescriptionUnit.Size(measured), ""
	if l.Appended != "" {
		size += utf8.RuneCountInString(l.Keys.Get(l.Appended).Display())
	} else if !effect.Loads() && !l.profile.Revised {
		size = counted
	}
	if counted != utf8.RuneCountInString(measured) {
		as = " as it is counted there"
	}
	l.Report(Problem{
		Cause: LongDescription, Effect: effect, Span: l.Skill.Place("description"), Subject: "description", Size: size,
		Message: fmt.Sprintf("%s %d characters%s, and %s %s %s", what, counted, as, Runtime, result, Thousands(limits.Description)),
		Help:    "Keep what the skill does and when to use it, and move the rest to the body.",
	})
	if limits.CutMark != "" {
		l.Summary = limits.DescriptionUnit.Cut(l.Summary, limits.Description, limits.CutMark)
	}
}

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
		return p.Effect < Repaired && (p.Subject == key || p.Cause == NoHeader || p.Cause == Syntax || p.Cause == Encoding || p.Cause == Misreading && (l.cutShort || l.HeaderLost))
	})
	if i >= 0 && !effect.Loads() && l.Problems[i].Effect.Loads() {
		l.Problems[i].Effect = effect
	}
	return i >= 0
}

// Thousands writes a number with commas, as the manual does.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}
