package cli

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// sharing knows the SKILL.md files that several folders share by a link. Each folder has files of its own,
// so what is right for one may be wrong for another, and every run would then undo the last.
type sharing struct {
	*invocation
	// folders are by the real path of the file. Only a run that has a change looks for them.
	folders func() map[string][]bundle.Location
	// rewrite returns what the command would do to a skill.
	rewrite func(bundle.Location) []lint.Change
	settled map[string]settlement
}

// settlement is the text that suits all who share a file, or why there is none.
type settlement struct {
	text string
	err  error
}

func (s *invocation) sharingAmong(locations []bundle.Location, rewrite func(bundle.Location) []lint.Change) sharing {
	folders := sync.OnceValue(func() map[string][]bundle.Location { return s.linkedFolders(locations) })
	return sharing{s, folders, rewrite, map[string]settlement{}}
}

// linkedFolders counts the folder that a link leads to, even if the run does not.
func (s *invocation) linkedFolders(locations []bundle.Location) map[string][]bundle.Location {
	folders := map[string][]bundle.Location{}
	for _, location := range locations {
		entries, _ := s.fsys.ReadDir(location.Dir) // what cannot be listed is not rewritten
		entry := bundle.SkillFile(entries)
		if location.Manifest != "" || entry == nil || entry.Type() != fs.ModeSymlink {
			continue
		}
		file, err := disk.Real(path.Join(location.Dir, entry.Name()))
		if err != nil {
			continue
		}
		location.ContextOnly = false
		if home := location; folders[file] == nil && discover.SkillFileIn(s.fsys, path.Dir(file)) == file && !s.config.Excludes(file) {
			home.Dir, home.Aliases = path.Dir(file), nil
			folders[file] = []bundle.Location{home}
		}
		folders[file] = append(folders[file], location)
	}
	return folders
}

// settle returns the text that a change leads to once each folder that shares its file has had its turn, or an error if they never agree.
func (s sharing) settle(change lint.Change) (string, error) {
	file, _ := disk.Real(change.Path) // a file that is gone is shared with none
	folders := s.folders()[file]
	if len(folders) < 2 {
		return change.After, nil
	}
	if _, known := s.settled[file]; !known {
		s.settled[file] = s.takeTurns(folders, change.After)
	}
	return s.settled[file].text, s.settled[file].err
}

func (s sharing) takeTurns(folders []bundle.Location, text string) settlement {
	const mostRounds = 4
	var restless []string
	for range mostRounds {
		restless = nil
		for _, location := range folders {
			name := discover.SkillFileIn(s.fsys, location.Dir)
			location.FS = s.fsys.WithText(name, text)
			changes := s.rewrite(location)
			if i := slices.IndexFunc(changes, func(c lint.Change) bool { return c.Path == name }); i >= 0 {
				text, restless = changes[i].After, append(restless, s.shown(location.Dir))
			}
		}
		if restless == nil {
			return settlement{text: text}
		}
	}
	return settlement{err: fmt.Errorf("%s and %s share it by a link, and their other files call for different changes to it; give each a SKILL.md of its own",
		restless[0], restless[len(restless)-1])}
}
