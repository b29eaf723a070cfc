package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// skillsFolder is where the runtimes keep skills, below the root at which the path of a call starts.
const skillsFolder = "skills/"

// mostCallees bounds the files that one computed path is taken to reach.
const mostCallees = 50

// Workflow reads the bundled file name, together with the workflows that it calls.
func (h *Host) Workflow(s *skill.Skill, name string) (*workflow.Workflow, error) {
	return h.namedWorkflow(s, name, "")
}

func (h *Host) namedWorkflow(s *skill.Skill, name, item string) (*workflow.Workflow, error) {
	w, err := s.NamedWorkflow(name, item, h.Dialect(name))
	if err == nil {
		w.Connect(func(node *workflow.Node) workflow.Callee { return h.callee(s, w, node) })
	}
	return w, err
}

func (h *Host) callee(s *skill.Skill, caller *workflow.Workflow, node *workflow.Node) (callee workflow.Callee) {
	files, wrong := h.calledFiles(s, caller.File.Path, node.Property("path"))
	callee.Wrong = wrong
	item := ""
	if _, takesName := node.Key("name"); takesName {
		item = node.Property("name")
	}
	for _, name := range files {
		if len(files) > mostCallees {
			return workflow.Callee{Wrong: wrong}
		}
		w, err := h.namedWorkflow(s, name, item)
		if err != nil || strings.Contains(item, "{{") {
			return workflow.Callee{Wrong: wrong, Unread: slices.DeleteFunc(files, func(name string) bool { return strings.HasPrefix(name, "../") })}
		}
		callee.Workflows = append(callee.Workflows, w)
	}
	return callee
}

// CallPath returns the path by which a workflow calls the bundled file name.
func CallPath(s *skill.Skill, name string) string {
	return path.Join(skillsFolder, s.Folder.Name(), name)
}

// calledFiles returns the files that a call's path reaches, by their paths from the skill's folder.
// If it reaches none but plainly aims at the skill, they are those that were meant, and the remark says so.
func (h *Host) calledFiles(s *skill.Skill, caller, written string) ([]string, *workflow.Remark) {
	if strings.Contains(written, "{{") {
		return h.computedFiles(s, caller, written)
	}
	local, inSkill := fromFolder(s, written)
	for _, name := range h.Dialect(caller).Executor.CallPaths(local) {
		if entry, ok := s.Folder.Find(name); ok && local != "" && entry.Exact && !entry.IsDir {
			return []string{entry.Path}, nil
		}
	}
	wrong := &workflow.Remark{Problem: "there is no file at " + source.Quote(written), Advice: "Add the file, or correct the path."}
	if !inSkill {
		wrong.Problem = "a call's path starts at the root of the user's files, where " + source.Quote(written) + " is not this skill's file"
	}
	if meant := h.meantFile(s, caller, written); meant != "" && (!inSkill || !strings.HasPrefix(local, "../")) {
		wrong.Advice = "Write path: " + CallPath(s, meant) + "."
		return []string{meant}, wrong
	}
	if inSkill {
		return nil, wrong
	}
	return nil, nil
}

// fromFolder turns a path from the runtime's root into one from the skill's folder, or "" if it leads out of sight.
// inSkill is whether it leads into this skill or one beside it, all of whose files are at hand.
func fromFolder(s *skill.Skill, written string) (local string, inSkill bool) {
	if !isPlainPath(written) {
		return "", false
	}
	parent := path.Dir(s.Folder.Dir)
	// Skills may lie deeper, as a plugin's do, or in a folder that the user has named. The path then repeats the folders on disk.
	if above, rest, ok := strings.Cut(written, "/"+s.Folder.Name()+"/"); ok && strings.HasSuffix("/"+parent, "/"+above) {
		return rest, true
	}
	if rest, ok := strings.CutPrefix(written, skillsFolder); ok {
		folder, name, _ := strings.Cut(rest, "/")
		if folder == s.Folder.Name() {
			return name, true
		}
		entry, ok := s.Folder.Find("../" + folder)
		return "../" + rest, ok && entry.IsDir && entry.Exact && name != ""
	}
	if path.Base(parent)+"/" == skillsFolder {
		return "../../" + written, false
	}
	return "", false
}

// meantFile returns the skill's own file that has the same name as written, or nearly the same path.
func (h *Host) meantFile(s *skill.Skill, caller, written string) string {
	const mostSlips, mostCompared = 2, 200
	files := h.callableFiles(s, caller)
	stem := h.Stem(strings.ToLower(capability.CleanPath(written)))
	if i := slices.IndexFunc(files, func(name string) bool { return h.Stem(strings.ToLower(name)) == stem }); i >= 0 {
		return files[i]
	}
	meant, fewest := "", mostSlips+1
	for _, name := range files[:min(len(files), mostCompared)] {
		if _, slips := suggest.Nearest(path.Base(written), []string{path.Base(name), h.Stem(name)}); slips < fewest &&
			slices.Contains([]string{path.Dir(CallPath(s, name)), path.Dir(name)}, path.Dir(written)) {
			meant, fewest = name, slips
		}
	}
	return meant
}

// callableFiles returns the skill's files that a call in caller may be aimed at.
func (h *Host) callableFiles(s *skill.Skill, caller string) []string {
	if strings.HasPrefix(caller, "../") {
		return nil // the file is another skill's
	}
	return slices.DeleteFunc(slices.Clone(s.Folder.Files(capability.Workflows)), func(name string) bool { return name == caller || !h.HasExtension(name) })
}

// computedFiles is calledFiles for a path with placeholders: any file fits that starts and ends as the path does.
func (h *Host) computedFiles(s *skill.Skill, caller, written string) ([]string, *workflow.Remark) {
	start, rest, _ := strings.Cut(written, "{{")
	last := strings.LastIndex(rest, "}}")
	if last < 0 || !strings.Contains(start, "/") {
		return nil, nil
	}
	end, dir := rest[last+2:], start[:strings.LastIndexByte(start, '/')]
	var fitting, near []string
	for _, name := range h.callableFiles(s, caller) {
		full := CallPath(s, name)
		if strings.HasPrefix(full, start) && (strings.HasSuffix(full, end) || strings.HasSuffix(strings.TrimSuffix(full, path.Ext(full)), end)) {
			fitting = append(fitting, name)
		} else if _, slips := suggest.Nearest(dir, []string{path.Dir(full), path.Dir(name)}); slips <= 2 {
			near = append(near, name)
		}
	}
	if local, inSkill := fromFolder(s, dir+"/x"); len(fitting) > 0 || len(near) == 0 || inSkill && strings.HasPrefix(local, "../") {
		return fitting, nil
	}
	return near, &workflow.Remark{
		Problem: "no file of this skill fits " + source.Quote(written) + ", whatever is put in",
		Advice:  "A call's path starts at the root of the user's files, as in " + CallPath(s, near[0]) + ".",
	}
}

type callsKey struct {
	parent  string
	dialect *workflow.Dialect
}

// neighbourCalls returns the paths, sorted, that the workflows of the skills beside s call in any skill.
func (h *Host) neighbourCalls(s *skill.Skill) []string {
	return bundle.Once(s.Folder.Shared, callsKey{path.Dir(s.Folder.Dir), h.Dialect("")}, func() []string {
		var calls []string
		folders, _ := s.Folder.List("..")
		for _, folder := range folders {
			location := s.Folder.Location
			location.Dir, location.Ignored = path.Join(path.Dir(location.Dir), folder.Name()), nil // that test is one skill's own
			neighbour := bundle.Open(location)
			for _, name := range neighbour.Files(capability.Workflows) {
				if !h.HasExtension(name) {
					continue
				}
				if file, err := neighbour.Read(name); err == nil && strings.Contains(file.Text, skillsFolder) {
					calls = append(calls, slices.DeleteFunc(workflow.Parse(file, h.Dialect(name)).Calls(), func(call string) bool {
						return strings.HasPrefix(call, skillsFolder+folder.Name()+"/")
					})...)
				}
			}
		}
		slices.Sort(calls)
		return calls
	})
}

// calledByNeighbour reports whether a workflow of another skill calls the bundled file name.
func (h *Host) calledByNeighbour(s *skill.Skill, name string) bool {
	calls, full := h.neighbourCalls(s), CallPath(s, name)
	folder := CallPath(s, "") + "/"
	first, _ := slices.BinarySearch(calls, folder)
	for _, call := range calls[first:] {
		if !strings.HasPrefix(call, folder) {
			break
		}
		if start, _, computed := strings.Cut(call, "{{"); call == full || call+path.Ext(full) == full || computed && strings.HasPrefix(full, start) {
			return true
		}
	}
	return false
}
