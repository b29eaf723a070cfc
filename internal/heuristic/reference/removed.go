package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkRemoved keeps a path to a file that the change under review took away, unless the text says that it is made, or need not be there.
func (d *document) checkRemoved(span source.Span, p pointer) {
	if len(d.removed) == 0 || p.origin == FromPlugin {
		return
	}
	candidates := d.candidates(p)
	i := slices.IndexFunc(candidates[:], func(name string) bool { return d.removed[name] })
	if i < 0 {
		return
	}
	name := candidates[i]
	isShipped := isConventional(topFolder(name)) || (isMarkdown(name) || isScript(name)) && !oneOf(projectFolders, topFolder(name))
	// A bare name may be the project's file as well, or be short for the new place.
	if !isShipped || !strings.Contains(p.path, "/") && (isHousekeeping(name) || len(d.endingIn(p.path)) > 0) {
		return
	}
	s := d.newSuspect(Mention{Span: span, pointer: p, target: d.resolve(p)})
	if s.target.state != absent || d.isNeverCommitted(s.target, name) {
		return
	}
	switch s.setting = d.settingOf(s.Mention); {
	case s.setting.hasFirmly(made | optional):
		d.excused[p.path] |= firm
	case s.setting.hasFirmly(unmeant), s.setting.isExample && s.top == "": // a name under "Output" is the user's file
	default:
		d.vouched = append(d.vouched, s)
	}
}
