package neighbour

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxSiblings is the most skills in a folder that are taken for a set that shares its references, and not for a collection.
const maxSiblings = 60

// mostMiB is the largest SKILL.md of another skill that is read.
const mostMiB = 1

type sharedKey string

// PointsAt reports whether the SKILL.md of a skill beside folder names one of its references, with the folder's name on the same line.
func PointsAt(folder *bundle.Folder, name string) bool {
	parent := path.Dir(folder.Dir)
	lines := bundle.Once(folder.Shared, sharedKey(parent), func() (lines []string) {
		entries, _ := folder.List("..")
		if len(entries) > maxSiblings {
			return nil
		}
		for _, entry := range entries {
			for line := range strings.Lines(readOther(folder.FS, path.Join(parent, entry.Name(), "SKILL.md"))) {
				if strings.Contains(line, bundle.References+"/") {
					lines = append(lines, strings.Clone(line[:min(len(line), 1000)]))
				}
			}
		}
		return lines[:min(len(lines), 2000)]
	})
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, name) && strings.Contains(line, folder.Name()) })
}

// maxUsers is how many files beside the skills are searched for a reference's name.
const maxUsers = 300

// IsNamedBeside reports whether an agent, command, rule or script beside the folder of skills names one of a skill's references, with that skill or after a variable.
// No manifest is needed, since a project has none and a plugin may have one that no target reads.
func IsNamedBeside(folder *bundle.Folder, name string) bool {
	type key string
	location := folder.Location
	location.Dir = path.Join(location.Dir, "../..")
	return path.Base(path.Dir(folder.Dir)) == "skills" && slices.ContainsFunc(bundle.Once(folder.Shared, key(location.Dir), func() (texts []string) {
		beside := bundle.Open(location)
		users := slices.Concat(beside.Files("agents"), beside.Files("commands"), beside.Files("rules"), beside.Files("scripts"))
		users = slices.DeleteFunc(users, func(user string) bool { return strings.Contains(user, "/tests/") }) // these only check that the file is there
		for _, user := range users[:min(len(users), maxUsers)] {
			if file, err := beside.Read(user); err == nil && strings.Contains(file.Text, bundle.References+"/") {
				texts = append(texts, file.Text)
			}
		}
		return texts
	}), func(text string) bool {
		return strings.Contains(text, name) && (strings.Contains(text, folder.Name()) || source.ContainsAny(text, "}/"+name, ">/"+name, "DIR/"+name))
	})
}

// IsSharedCopy reports whether two of the skills listed next to this one have a file of the same path and size, so that some tool copies or links it into each.
func IsSharedCopy(folder *bundle.Folder, name string) bool {
	const reach = 3 // skills on either side
	copies := 0
	own, err := fs.Stat(folder.FS, path.Join(folder.Dir, name))
	for _, entry := range folder.EntriesNear(reach) {
		if other, otherErr := fs.Stat(folder.FS, path.Join(folder.Dir, "..", entry.Name(), name)); err == nil && otherErr == nil && other.Size() == own.Size() {
			copies++
		}
	}
	return copies > 2
}

// readOther returns another skill's text, or "". Its failure is reported where it is checked, and must not stop this skill.
func readOther(fsys fs.FS, name string) (text string) {
	_ = ordered.Guard(name, func() error {
		stored, err := source.ReadFile(fsys, name, mostMiB)
		text = source.Decode(stored)
		return err
	})
	return text
}

// readHead is readOther for as many lines of a regular file as fit in buffer.
func readHead(fsys fs.FS, name string, buffer []byte) (text string) {
	_ = ordered.Guard(name, func() error {
		file, err := fsys.Open(name)
		if err != nil {
			return err
		}
		n, _ := io.ReadFull(file, buffer) // the file may be shorter
		text = source.Decode(string(buffer[:bytes.LastIndexByte(buffer[:n], '\n')+1]))
		return file.Close()
	})
	return text
}
