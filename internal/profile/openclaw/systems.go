package openclaw

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// platforms are the values of Node's process.platform, with which OpenClaw compares "os" letter for letter.
var platforms = []string{"darwin", "linux", "win32", "aix", "android", "cygwin", "freebsd", "haiku", "netbsd", "openbsd", "sunos"}

var platformOf = map[string]string{
	"macos": "darwin", "mac": "darwin", "osx": "darwin", "macosx": "darwin",
	"windows": "win32", "win": "win32", "win64": "win32",
}

// UnknownSystem returns the first name under metadata.openclaw.os that hides the skill from a system that it was meant for.
// The key itself shows that the skill is for OpenClaw, so this holds whatever its targets are.
func UnknownSystem(s *skill.Skill) (problem profile.Problem, found bool) {
	metadata := s.Header.Root().Get("metadata")
	list := ownPart(metadata).Get("os")
	if list == nil {
		return problem, false
	}
	names := listOf(list)
	isKnown := func(name string) bool { return slices.Contains(platforms, name) }
	hasKnown := slices.ContainsFunc(names, isKnown)
	for _, name := range names {
		meant := cmp.Or(platformOf[strings.ToLower(name)], strings.ToLower(name))
		where, help := "on every system", `Write "darwin", "linux" or "win32", with commas between them, or remove the key.`
		switch {
		case isKnown(meant) && !slices.Contains(names, meant):
			if help = "Write " + source.Quote(meant) + "."; hasKnown {
				where = "on that system"
			}
		case hasKnown:
			continue
		}
		at := list
		if metadata.Is(yamldoc.String) {
			at = metadata // the places within it are not the file's
		} else if i := slices.IndexFunc(list.Items, func(item *yamldoc.Node) bool { return item.Text == name }); i >= 0 {
			at = list.Items[i]
		}
		return profile.Problem{
			Cause: profile.Misreading, Effect: profile.Weakened, Edition: 2, Span: at.Span, Subject: "os", Help: help,
			Message: Profile.Title + " knows no system named " + source.Quote(name) + ", so it will keep the skill from the model " + where,
		}, true
	}
	return problem, false
}
