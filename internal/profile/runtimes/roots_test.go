package runtimes

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

func TestAbhedRoots(t *testing.T) {
	const user, workspace, system = "/ann/.abhed/config.json", ".abhed/config.json", "/etc/abhed/config.json"
	const dirs, off = `{"skills": {"dirs": ["/a", "~/b"]}}`, `{"skills": {"disabled": true}}`
	for name, c := range map[string]struct {
		settings     files
		config, want string
	}{
		"no settings":                  {want: "[~/.abhed/skills]"},
		"the user's":                   {settings: files{user: dirs}, want: "[/a ~/b]"},
		"other settings keep them":     {settings: files{user: dirs, workspace: `{"model": "m"}`}, want: "[/a ~/b]"},
		"the workspace's replace them": {settings: files{user: dirs, workspace: `{"skills": {"dirs": ["c"]}}`}, want: "[c]"},
		"the system's come last":       {settings: files{workspace: dirs, system: off}, want: "[]"},
		"a named file stands alone":    {settings: files{"mine.json": dirs, system: off}, config: "mine.json", want: "[/a ~/b]"},
		"a named file must exist":      {config: "mine.json", want: "error"},
		"invalid JSON":                 {settings: files{user: "{"}, want: "error"},
	} {
		roots, err := abhed.Search.Roots(profile.Machine{Home: "/ann", Config: c.config, ReadFile: func(name string) ([]byte, error) {
			if text, ok := c.settings[filepath.ToSlash(name)]; ok {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		}})
		got := fmt.Sprint(roots)
		if err != nil {
			got = "error"
		}
		if got != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}
