package git

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// shell runs a script in dir, with a git that knows nothing of the machine's settings.
func shell(t *testing.T, dir, script string) {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Dir = dir
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func emptyFolder(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the test needs git and a shell")
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	settings := filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(settings, []byte("[user]\nname=t\nemail=t@example.com\n[init]\ndefaultBranch=main\n[protocol \"file\"]\nallow=always\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", settings)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	return dir
}

// describe gives every path below root with its type and what reading it gives, through links too.
func describe(fsys fs.FS, root string, withGit bool) map[string]string {
	all := map[string]string{}
	_ = fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && !withGit {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		about := fmt.Sprint(err)
		if info, err := fs.Lstat(fsys, name); err == nil {
			target, _ := fs.ReadLink(fsys, name)
			text, _ := fs.ReadFile(fsys, name)
			inside, _ := fs.ReadDir(fsys, name)
			about = fmt.Sprintf("%v %v %q %q %d", entry.Type(), info.Mode()&(fs.ModeType|0o100), target, text, len(inside))
		}
		all[strings.TrimPrefix(name, root)] = about
		return nil
	})
	return all
}

func baseOf(t *testing.T, dir, name string) *Base {
	t.Helper()
	repository, err := Open(t.Context(), disk.Path(dir))
	if err != nil {
		t.Fatal(err)
	}
	commit, err := repository.MergeBase(name)
	if err != nil {
		t.Fatal(err)
	}
	base, err := repository.At(commit, new(disk.FS))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(base.Close)
	return base
}

const someFiles = `mkdir -p a/b c; printf 'one\ntwo\n' >a/b/x.md; echo y >a/y.md; echo z >c/z.sh; chmod +x c/z.sh; ln -s a/b link; ln -s ../a/y.md c/y.md; echo '*.tmp' >.gitignore;`

func TestBaseIsWhatWasCommitted(t *testing.T) {
	for name, c := range map[string]struct{ before, change, want string }{
		"nothing":              {"", "true", ""},
		"only a time stamp":    {"", "touch -t 203001010000 a/y.md c/z.sh; touch -h -t 203001010000 link", ""},
		"edit":                 {"", "echo more >>a/b/x.md", "~a/b/x.md"},
		"committed edit":       {"", "echo more >>a/y.md; git commit -qam more", "~a/y.md"},
		"staged, then undone":  {"", "echo more >>a/y.md; git add .; echo y >a/y.md", ""},
		"no longer tracked":    {"", "git rm -q --cached a/y.md", ""},
		"untracked folder":     {"", "mkdir -p n/m; echo n >n/m/n.md; echo t >n/ignored.tmp", "+n/m/n.md"},
		"intent to add":        {"", "echo n >n.md; git add -N n.md", "+n.md"},
		"removed folder":       {"", "rm -r a", "-a/b/x.md -a/y.md"},
		"rename":               {"", "git mv a d", "-a/b/x.md -a/y.md +d/b/x.md +d/y.md"},
		"mode":                 {"", "chmod -x c/z.sh; chmod +x a/y.md", "~a/y.md ~c/z.sh"},
		"link moved":           {"", "rm link; ln -s c link", "~link"},
		"link to a loop":       {"ln -s loop loop", "rm loop", "-loop"},
		"file to folder":       {"", "rm a/y.md; mkdir a/y.md; echo n >a/y.md/n", "-a/y.md +a/y.md/n"},
		"folder to file":       {"", "rm -r c; echo n >c", "+c -c/y.md -c/z.sh"},
		"folder to link":       {"", "mv a d; ln -s d a", "+a -a/b/x.md -a/y.md +d/b/x.md +d/y.md"},
		"link to folder":       {"", "rm link; cp -R a/b link", "-link +link/x.md"},
		"odd names":            {`echo 1 >'-q "é*'; echo 2 >"$(printf 'l\nn')"`, `rm ./-q* l?n`, "--q \"é* -l\nn"},
		"new line ends":        {"", `printf 'one\r\ntwo\r\n' >a/b/x.md`, "~a/b/x.md"},
		"autocrlf":             {"git config core.autocrlf true", `printf 'more\r\n' >>a/b/x.md; rm c/z.sh; touch -t 203001010000 a/y.md`, "~a/b/x.md -c/z.sh"},
		"eol attribute":        {`echo '*.md eol=crlf' >.gitattributes`, `rm a/y.md c/z.sh`, "-a/y.md -c/z.sh"},
		"repository inside":    {"", "git init -q n; echo n >n/n.md", "+n"},
		"submodule":            {"git init -q ../s; echo s >../s/s.md; git -C ../s add .; git -C ../s commit -qm s; git submodule -q add ../s c/s", "cd c/s; echo more >>s.md; git commit -qam more; mkdir n; echo n >n/n.md", "+c/s/n/n.md ~c/s/s.md"},
		"later work on main":   {"", "git switch -q main; echo n >n.md; git add .; git commit -qm n; git switch -q work", ""},
		"conflict in progress": {"", "git switch -qc other; echo 1 >a/y.md; git commit -qam 1; git switch -q work; echo 2 >a/y.md; git commit -qam 2; ! git merge -q other", "~a/y.md"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(emptyFolder(t), "repo")
			shell(t, filepath.Dir(dir), "git init -q repo; cd repo;"+someFiles+c.before+"\ngit add .; git commit -qm base; rm -r a c/z.sh .gitignore; git checkout -q .; git switch -qc work")
			root := disk.Path(dir)
			committed := describe(new(disk.FS), root, false)
			shell(t, dir, c.change)
			untouched := describe(new(disk.FS), root, true)
			base := baseOf(t, dir, "main")
			var changes []string
			for _, change := range base.Changes() {
				changes = append(changes, " +-~"[change.Kind:change.Kind+1]+disk.Relative(root, change.Path))
			}
			if got := strings.Join(changes, " "); got != c.want {
				t.Errorf("the changes are %q, want %q", got, c.want)
			}
			if got := describe(base, root, false); !maps.Equal(got, committed) {
				t.Errorf("the base is\n%q, want\n%q", got, committed)
			}
			if !maps.Equal(describe(new(disk.FS), root, true), untouched) {
				t.Error("the repository was written to")
			}
		})
	}
}

func TestIndexIsWhatWouldBeCommitted(t *testing.T) {
	dir := emptyFolder(t)
	root := disk.Path(dir)
	shell(t, dir, "git init -q;"+someFiles+"git add .; git commit -qm base")
	committed := describe(new(disk.FS), root, false)
	shell(t, dir, "git mv a/b d; echo more >>a/y.md; git add .")
	staged := describe(new(disk.FS), root, false)
	shell(t, dir, "rm -r d; echo later >a/y.md; echo later >c/z.sh; mkdir n; echo n >n/n.md")
	repository, err := Open(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	repository.Staged = true
	index, err := repository.Index(new(disk.FS))
	if err != nil {
		t.Fatal(err)
	}
	defer index.Close()
	base, err := repository.At("HEAD", index)
	if err != nil {
		t.Fatal(err)
	}
	defer base.Close()
	if got := describe(index, root, false); !maps.Equal(got, staged) {
		t.Errorf("the index is\n%q, want\n%q", got, staged)
	}
	if got := describe(base, root, false); !maps.Equal(got, committed) || len(base.Changes()) != 3 {
		t.Errorf("after %v the base is\n%q, want\n%q", base.Changes(), got, committed)
	}
}

const twoCommits = "git init -q repo; cd repo;" + someFiles + "git add .; git commit -qm one; git switch -qc work; echo more >>a/y.md; git commit -qam two; git config uploadpack.allowFilter true; cd ..;"

func TestOtherWorkTrees(t *testing.T) {
	for name, c := range map[string]struct {
		script, dir, base string
		changes           int
	}{
		"subfolder":        {twoCommits, "repo/c", "main", 1},
		"linked work tree": {twoCommits + "git -C repo worktree add -q --detach ../linked", "linked", "main", 1},
		"sparse":           {twoCommits + "git -C repo sparse-checkout set c", "repo", "main", 0},
		"unborn":           {"git init -q repo; echo n >repo/n.md", "repo", "HEAD", 1},
		"unborn by name":   {"git init -q repo; echo n >repo/n.md; git -C repo add .", "repo", "main", 1},
		"SHA-256":          {strings.Replace(twoCommits, "init", "init --object-format=sha256", 1) + "touch -t 203001010000 repo/c/z.sh", "repo", "main", 1},
		"merging the base": {twoCommits + "cd repo; git switch -q main; echo n >n.md; git add .; git commit -qm n; git switch -q work; git merge -q --no-commit main", "repo", "main", 1},
	} {
		t.Run(name, func(t *testing.T) {
			dir := emptyFolder(t)
			shell(t, dir, c.script)
			if got := baseOf(t, filepath.Join(dir, c.dir), c.base).Changes(); len(got) != c.changes {
				t.Errorf("the changes are %v, want %d", got, c.changes)
			}
		})
	}
}

func TestFailuresSayWhatToDo(t *testing.T) {
	for name, c := range map[string]struct{ script, base, want string }{
		"no repository": {"mkdir clone", "main", "not in a git repository"},
		"bare":          {twoCommits + "git clone -q --bare repo clone", "main", "not in a git repository"},
		"a dash":        {twoCommits + "git clone -q repo clone", "--output=x", `"--output=x" cannot be a base`},
		"only remote":   {twoCommits + "git clone -q repo clone", "main", "did you mean origin/main?"},
		"a range":       {twoCommits + "git clone -q repo clone", "origin/main...HEAD", "name the base alone"},
		"not fetched":   {twoCommits + "git clone -q --single-branch repo clone", "origin/main", "git fetch origin main:refs/remotes/origin/main"},
		"shallow":       {twoCommits + "git clone -q --depth 1 --no-single-branch file://$PWD/repo clone", "origin/main", "git fetch --unshallow"},
		"unrelated":     {twoCommits + "git clone -q repo clone; cd clone; git switch -q --orphan new; git commit -q --allow-empty -m new", "work", "shares no commit with work"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := emptyFolder(t)
			shell(t, dir, c.script)
			repository, err := Open(t.Context(), disk.Path(filepath.Join(dir, "clone")))
			if err == nil {
				_, err = repository.MergeBase(c.base)
			}
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
	t.Run("no git", func(t *testing.T) {
		t.Setenv("PATH", t.TempDir())
		if _, err := Open(t.Context(), disk.Path(t.TempDir())); err == nil || !strings.Contains(err.Error(), "needs git") {
			t.Errorf("got %v", err)
		}
	})
}

func TestPartialCloneIsNotFilled(t *testing.T) {
	dir := emptyFolder(t)
	shell(t, dir, twoCommits+"git clone -q --filter=blob:none file://$PWD/repo clone")
	root := path.Join(disk.Path(dir), "clone")
	before := describe(new(disk.FS), root, true)
	base := baseOf(t, disk.Native(root), "origin/main")
	if _, err := fs.ReadFile(base, root+"/a/y.md"); err == nil || !base.Incomplete() {
		t.Errorf("reading a file that git lacks gave %v", err)
	}
	if !maps.Equal(describe(new(disk.FS), root, true), before) {
		t.Error("something was fetched")
	}
}

func TestTheRepositorysProgramsAreNotRun(t *testing.T) {
	dir := emptyFolder(t)
	shell(t, dir, twoCommits+`cd repo; printf '#!/bin/sh\ntouch %s/ran\n' "$PWD" >../spy; chmod +x ../spy; echo '* diff=spy filter=spy' >.git/info/attributes
		for key in core.fsmonitor diff.external diff.spy.textconv filter.spy.smudge; do git config $key "$PWD/../spy"; done`)
	root := filepath.Join(dir, "repo")
	if err := os.Chtimes(filepath.Join(root, "c/z.sh"), time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	describe(baseOf(t, root, "main"), disk.Path(root), false)
	repository, _ := Open(t.Context(), disk.Path(root))
	if found, err := repository.Mentioning([]string{"TWO"}, []string{".md"}); err != nil || !slices.Equal(found, []string{disk.Path(root) + "/a/b/x.md"}) {
		t.Errorf("the search gave %v, %v", found, err)
	}
	if _, err := os.Stat(filepath.Join(root, "ran")); err == nil {
		t.Error("git ran a program of the repository's")
	}
}
