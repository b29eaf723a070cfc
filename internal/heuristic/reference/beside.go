package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// isOfProject reports whether the skill is one that its repository uses itself, from .claude/skills or the like.
func isOfProject(folder *bundle.Folder) bool {
	above, _, ok := strings.Cut("/"+folder.Dir, "/skills/")
	return ok && strings.HasPrefix(path.Base(above), ".") && path.Dir("."+above) == folder.Repository
}

// ownerOf returns the folder of the neighbour or the project that a path belongs to, and the path from there. Both are "" when neither is in sight.
// Of a project only scripts count, since its documents are as often written by an earlier run.
func (d *document) ownerOf(p pointer) (dir, name string) {
	if !isScript(p.path) && !isMarkdown(p.path) || p.origin != FromHere && p.origin != fromUnknown || climbs(p.path) || strings.Contains(p.path, ":/") {
		return "", ""
	}
	if _, rest, ok := strings.Cut("/"+p.path, "/skills/"); ok {
		other, file, _ := strings.Cut(rest, "/")
		// In any other folder a document may be one that the neighbour writes.
		isShipped := isScript(file) || topFolder(file) == "" || isConventional(topFolder(file))
		if beside := path.Dir(d.folder.Dir); isShipped && other != d.folder.Name() && d.exists(beside, other+"/SKILL.md") {
			return path.Join(beside, other), file
		}
	} else if top := topFolder(p.path); d.isOfProject && d.isSkillFile && p.origin == FromHere && top != "" && isScript(p.path) && d.exists(d.folder.Repository, top) {
		return d.folder.Repository, p.path
	}
	return "", ""
}

// checkBeside judges a path that claims no bundled file, but one of a neighbour or of the skill's project.
func (d *document) checkBeside(n Mention) {
	dir, name := d.ownerOf(n.pointer)
	if name == "" || d.exists(dir, name) || isPlaceholder(name) || !d.isSaid(n.Span) || d.teachesSkills() {
		return
	}
	if _, isThere := d.findAbove(n.pointer.path); isThere || len(d.endingIn(n.pointer.path)) > 0 || d.folder.Ignored != nil && d.folder.Ignored(path.Join(dir, name)) {
		return
	}
	s := d.settingOf(n)
	if s.near.has(made | optional) {
		d.excused[n.pointer.path] = true
	}
	isSent := s.isSent || d.isCommand(n.Span) || s.leads && !s.inCode
	if s.inCode && !d.isSkillFile && !isScript(name) { // a block in a reference mostly shows a layout
		return
	}
	if dir == d.folder.Repository { // a bare ./tools/x.sh may be for some other checkout
		isSent = s.near.has(run) || name[0] == '.' && d.isCommand(n.Span) && d.opensLine(n.Span)
	}
	if isSent && s.isShell && !s.isShown && s.movesAt >= n.Span.Start && !(s.near | s.anywhere).has(shown|optional) && !d.isMadeHere(n.Span) {
		n.target, n.Owner, n.Doubtful = target{state: absent, asked: n.pointer.path}, dir, true
		d.note(&d.result.Missing, n)
	}
}

// checkClimb notes a path that climbs from the plugin's root, though it leads to a file only from the skill's folder.
func (d *document) checkClimb(n Mention) {
	if strings.HasPrefix(n.Span.Of(d.file.Text), "$") && d.exists(path.Dir(d.folder.Dir), strings.TrimPrefix(n.pointer.path, "../")) && d.isSaid(n.Span) && !d.roleOf(n.Span).near.has(shown) {
		d.note(&d.result.Misplaced, n)
	}
}

// isThroughOwnTree reports whether a path starts with two of the folders that hold the skill, as plugins/yard/ does.
func (d *document) isThroughOwnTree(p pointer) bool {
	top, rest, _ := strings.Cut(p.path, "/")
	return p.origin == FromHere && d.isSkillFile && topFolder(rest) != "" && strings.Contains("/"+d.folder.Dir, "/"+top+"/"+topFolder(rest)+"/")
}

// checkUninstalled notes a script that a block runs, or a file that the model is to read, by a path that holds only in some checkout. An installer is meant for one.
func (d *document) checkUninstalled(n Mention) {
	name, before := n.pointer.path, d.file.Text[max(0, n.Span.Start-2*lookBehind):n.Span.Start]
	isFallback := strings.Contains(before, "${CLAUDE_") && strings.Contains(before, "/"+path.Base(name))
	if d.isSkillFile && !d.isOfProject && !n.target.isDir && !isFallback && stem(name) != "SKILL" && stem(name) != "install" && d.isSaid(n.Span) && !d.teachesSkills() {
		s := d.settingOf(n)
		isRun := isScript(name) && s.fence != nil && (s.near.has(run) || d.isCommand(n.Span))
		isRead := !isScript(name) && s.near.has(read) && (n.pointer.isLong || fromConventionalFolder(name) != "")
		if (isRun || isRead) && s.isShell && s.movesAt >= n.Span.Start && !s.near.has(made|optional|foreign) && !s.anywhere.has(shown) {
			d.note(&d.result.Outside, n)
		}
	}
}
