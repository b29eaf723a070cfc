package plugin

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Want is what a path must lead to.
type Want uint8

// The wants.
const (
	FileOrFolder Want = iota
	AFolder
)

const correctThePath = "Correct the path, or remove it."

// Follow looks up a path that is written at a place in the file and starts at base, which is a path from the reader's folder.
// It returns the path from the reader's folder. If it leads nowhere it reports that, and returns "".
func (r *Reader) Follow(at source.Span, base, written string, want Want, effect Effect) string {
	inside := path.Clean(written)
	name := path.Join(base, inside)
	meant := name
	fail := func(fault, help string) string {
		problem := r.Report(Path, at, effect, source.Quote(written)+" "+fault, help)
		if problem.Target = meant; want == AFolder {
			problem.meant = path.Base(meant)
		}
		return ""
	}
	if inside == ".." || strings.HasPrefix(inside, "../") || path.IsAbs(inside) {
		return fail("leads out of the folder that is installed", "Move what it names inside, or put a link to it there.")
	}
	entry, found := r.Folder.Find(name)
	switch {
	case !found && strings.Contains(written, "*"):
		return fail("is taken as a name, not as a pattern", "Name the folder, or each path.")
	case !found && (r.isMadeLater(name) || want == AFolder && r.isIgnored(path.Join(name, "SKILL.md"))): // a pattern with a slash at its end fits no missing path
		return ""
	case !found:
		if nearest := r.nearest(name, want); nearest != "" {
			meant = nearest
			return fail("does not exist", "Did you mean "+spell(base, nearest)+"?")
		}
		if want == AFolder && Has(r.Folder, name+".md") {
			return fail("does not exist", "Move "+spell(base, name+".md")+" into a folder of that name, as SKILL.md.")
		}
		return fail("does not exist", correctThePath)
	case !entry.Exact:
		return fail("differs in letter case from "+spell(base, entry.Path)+", which matters on Linux", "Write "+spell(base, entry.Path)+".")
	case want == AFolder && !entry.IsDir:
		if meant = path.Dir(name); path.Ext(name) == ".md" && !IsSkill(r.Folder, meant) {
			folder := spell(base, strings.TrimSuffix(name, ".md"))
			return fail("is a file where a folder is wanted", "Move the file into the folder "+folder+" as SKILL.md, and write "+folder+".")
		}
		return fail("is a file where a folder is wanted", "Write "+spell(base, meant)+".")
	}
	return name
}

// isMadeLater reports whether a missing path may be the output of a build, or lie in a submodule that is not checked out.
func (r *Reader) isMadeLater(name string) bool {
	return r.isIgnored(name) || r.Folder.AwaitsSubmodule(path.Join(r.Folder.Dir, name))
}

func (r *Reader) isIgnored(name string) bool {
	r.askedIgnored = true
	return r.ignored != nil && r.ignored(path.Join(r.Folder.Dir, name))
}

// nearest returns the path beside a missing one that it may be a slip for, or "".
func (r *Reader) nearest(name string, want Want) string {
	const mostCompared = 500
	if want != AFolder && Has(r.Folder, name+".md") {
		return name + ".md"
	}
	entries, _ := r.Folder.List(path.Dir(name)) // with no folder there is nothing to suggest
	var names []string
	for _, entry := range entries[:min(len(entries), mostCompared)] {
		names = append(names, entry.Name())
	}
	if nearest, distance := suggest.Nearest(path.Base(name), names); nearest != "" && distance <= 2 && nearest != path.Base(name) {
		dir := path.Join(path.Dir(name), nearest)
		if isToolsOwn := want == AFolder && nearest[0] == '.' && len(SkillsIn(r.Folder, dir, searchDepth)) == 0; !isToolsOwn {
			return dir
		}
	}
	return ""
}

// spell returns name as a manifest in base writes it, in quotes.
func spell(base, name string) string {
	if name == base {
		return `"./"`
	}
	return source.Quote("./" + strings.TrimPrefix(name, base+"/"))
}

// FollowAll follows each text of value that starts with "./", and returns the paths that lead somewhere.
func (r *Reader) FollowAll(value *yamldoc.Node, base string, want Want, effect Effect) []string {
	var names []string
	for _, item := range Items(value) {
		if item.Str() == "." || strings.HasPrefix(item.Str(), "./") {
			if name := r.Follow(item.Span, base, item.Text, want, effect); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// Has reports whether folder holds name, in that letter case.
func Has(folder *bundle.Folder, name string) bool {
	entry, ok := folder.Find(name)
	return ok && entry.Exact
}

// IsSkill reports whether dir, a path from folder, has a SKILL.md.
func IsSkill(folder *bundle.Folder, dir string) bool {
	entries, _ := folder.List(dir) // a folder that cannot be listed holds no skill that could be loaded
	return bundle.SkillFile(entries) != nil
}

// Subfolders returns the paths of the folders in dir, and of its links, less dot folders and node_modules.
func Subfolders(folder *bundle.Folder, dir string) []string {
	entries, _ := folder.List(dir)
	var dirs []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules" {
			dirs = append(dirs, path.Join(dir, entry.Name()))
		}
	}
	return dirs
}

// SkillsIn returns the paths of the skills at most depth folders below dir. It does not look inside a skill.
func SkillsIn(folder *bundle.Folder, dir string, depth int) []string {
	if IsSkill(folder, dir) {
		return []string{dir}
	}
	var skills []string
	if depth > 0 {
		for _, sub := range Subfolders(folder, dir) {
			if entry, ok := folder.Find(sub); ok && entry.Linked {
				skills = append(skills, SkillsIn(folder, sub, 0)...) // a link may lead in a circle
			} else {
				skills = append(skills, SkillsIn(folder, sub, depth-1)...)
			}
		}
	}
	return skills
}
