package lsp

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// subjectOf returns the manifest that a file is, or else the skill that owns it.
func subjectOf(files *overlay, name string) (subject bundle.Location, ok bool) {
	for _, target := range runtimes.All() {
		for _, manifest := range target.Manifests {
			if dir, is := strings.CutSuffix(name, "/"+manifest); is && len(manifest) > len(subject.Manifest) {
				subject = bundle.Location{Dir: dir, Manifest: manifest}
			}
		}
	}
	if subject.Manifest != "" {
		return subject, true
	}
	found, _ := discover.Find(files, []string{name}, discover.Options{}) // a file that cannot be reached has no owner
	if len(found) == 0 {
		return subject, false
	}
	return found[0], true
}

// pathOfSubject is the manifest's file, or the skill's folder.
func pathOfSubject(subject bundle.Location) string { return path.Join(subject.Dir, subject.Manifest) }

func owns(subject bundle.Location, name string) bool {
	return disk.Within(pathOfSubject(subject), name)
}

// workingDirFor stands in for the command line's working folder: the editor's folder that holds dir,
// or else its repository, its skills folder or dir itself.
func workingDirFor(files *overlay, roots []string, dir string) string {
	if i := slices.IndexFunc(roots, func(root string) bool { return disk.Within(root, dir) }); i >= 0 {
		return roots[i]
	}
	if repository := discover.Repository(files, dir); repository != "" {
		return repository
	}
	if parent := path.Dir(dir); path.Base(parent) == "skills" {
		return parent
	}
	return dir
}

// settingsStart passes over a configuration inside the skill, with which a downloaded one could hide its own findings,
// unless the skill is the whole project.
func settingsStart(files *overlay, subject bundle.Location, workingDir string) string {
	if _, err := fs.Lstat(files.FS, path.Join(subject.Dir, ".git")); err == nil || subject.Dir == workingDir || subject.Manifest != "" {
		return subject.Dir
	}
	return path.Dir(subject.Dir)
}
