package reference

import (
	"path"
	"strings"
)

// maxLongerPaths bounds the searches of one skill's text for a longer path, and the matches that they read.
const maxLongerPaths = 400

// isShortForOutside reports whether the document also gives a missing file, or its missing folder, under a longer path that is not the skill's.
// After "notes/reference/", "reference/plan.md" is the user's.
func (d *document) isShortForOutside(m Mention) bool {
	name := m.pointer.path
	if m.Link || m.pointer.origin != FromHere || m.target.state != absent || climbs(name) {
		return false
	}
	return d.endsOutsidePath(name) || !d.hasFolder(topFolder(name)) && d.endsOutsidePath(path.Dir(name)+"/")
}

func (d *document) endsOutsidePath(end string) bool {
	text, needle := d.file.Text, "/"+end
	for from := d.start; d.longerPaths < maxLongerPaths; {
		d.longerPaths++
		i := strings.Index(text[from:], needle)
		if i < 0 {
			break
		}
		at := from + i
		start := runStart(text, max(d.start, at-maxPathLength), at)
		from = runEnd(text, at)
		if strings.TrimRight(text[at:from], ".") == needle && d.isOutsideFolder(text[:start], text[start:at]) {
			return true
		}
	}
	return false
}

// isOutsideFolder reports whether dir, which follows before, is plainly a folder of the user's.
// A variable, an address or a path through any skill may be another way to this one.
func (d *document) isOutsideFolder(before, dir string) bool {
	if dir == "" || strings.HasPrefix(dir, "//") || strings.ContainsAny(dir, "$%") || strings.HasSuffix(before, "$") ||
		strings.Contains(strings.ToLower(dir), "skill") || strings.Contains("/"+dir+"/", d.ownStep) || strings.Contains(dir, "path/to") {
		return false
	}
	if dir[0] == '/' || dir[0] == '~' {
		return !strings.ContainsAny(before[max(0, len(before)-1):], `}>])`)
	}
	top, _, _ := strings.Cut(path.Clean(dir), "/")
	return strings.Trim(top, ".") != "" && !d.hasFolder(top) && !d.exists(path.Dir(d.folder.Dir), top+"/SKILL.md")
}
