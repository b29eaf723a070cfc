// Package git shows a repository as it was at a commit, through the user's own git.
// It checks nothing out, fetches nothing and writes nothing, not even the index. Paths are those of a disk.FS.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Repository is one work tree.
type Repository struct {
	Root string
	// Staged makes the index stand for the work tree, as it does in a commit.
	Staged bool

	ctx context.Context
	env []string
}

// Open returns the repository whose work tree holds dir, a path without links.
func Open(ctx context.Context, dir string) (*Repository, error) {
	r := &Repository{Root: dir, ctx: ctx, env: append(os.Environ(),
		"GIT_OPTIONAL_LOCKS=0", "LC_ALL=C", "GIT_TERMINAL_PROMPT=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", // the second stops a git too old to know the first
		"GIT_LITERAL_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0",
	)}
	answer, err := r.run("", "rev-parse", "--is-inside-work-tree", "--show-cdup")
	inside, up, _ := strings.Cut(answer, "\n")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("diff needs git, and there is none on the PATH; install it, or use skillcheck lint")
	case err == nil && inside != "true", err != nil && strings.Contains(err.Error(), "not a git repository"):
		return nil, errors.New("this folder is not in a git repository's work tree, so there is nothing to compare with; run diff in a clone, or use skillcheck lint")
	case err != nil:
		return nil, err
	}
	r.Root = path.Join(dir, strings.TrimSpace(up))
	return r, nil
}

// submodule returns the repository at dir, free of the variables by which a hook points git at the outer one.
func (r *Repository) submodule(dir string) *Repository {
	return &Repository{Root: dir, ctx: r.ctx, env: slices.DeleteFunc(slices.Clone(r.env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"}, name)
	})}
}

func (r *Repository) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(r.ctx, "git", append([]string{"-c", "core.fsmonitor="}, args...)...)
	command.Dir, command.Env = disk.Native(r.Root), r.env
	return command
}

// errNo is git's exit code 1 without a message, which answers a question with no.
var errNo = errors.New("git found nothing")

func (r *Repository) run(input string, args ...string) (string, error) {
	command := r.command(args...)
	command.Stdin = strings.NewReader(input)
	out, err := command.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case r.ctx.Err() != nil:
		return "", r.ctx.Err()
	case exited && exit.ExitCode() == 1 && !bytes.Contains(exit.Stderr, []byte("error:")):
		return "", errNo
	case exited:
		return "", fmt.Errorf("git %s failed: %s", args[0], strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return string(out), err
}

// line runs a command that answers with one line, and returns "" if it fails.
func (r *Repository) line(args ...string) string {
	out, _ := r.run("", args...)
	return strings.TrimSpace(out)
}

// records runs a command whose output is cut by NUL bytes.
func (r *Repository) records(input string, args ...string) ([]string, error) {
	out, err := r.run(input, args...)
	if errors.Is(err, errNo) || err == nil && out == "" {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00"), nil
}

func (r *Repository) commit(name string) string {
	return r.line("rev-parse", "--verify", "--quiet", name+"^{commit}")
}

// MergeBase returns the commit at which the present work left base. Before the first commit it is the empty tree.
func (r *Repository) MergeBase(base string) (string, error) {
	if base == "" || base[0] == '-' {
		return "", fmt.Errorf("%q cannot be a base; name a branch, a tag or a commit, such as origin/main", base)
	}
	theirs, ours := r.commit(base), r.commit("HEAD")
	switch {
	case ours == "" && (base == "HEAD" || base == r.line("symbolic-ref", "--short", "HEAD")):
		return r.line("hash-object", "-t", "tree", "--stdin"), nil
	case theirs == "":
		return "", r.unknownBase(base)
	case ours == "":
		return "", fmt.Errorf("this branch has no commit yet, so it shares none with %s; skillcheck diff HEAD shows every skill as added", base)
	}
	args := []string{"merge-base", theirs, ours}
	// What an unfinished merge has brought in from the base is not this change's work.
	if merging := r.commit("MERGE_HEAD"); merging != "" {
		args = append(args, merging)
	}
	common, err := r.run("", args...)
	switch {
	case errors.Is(err, errNo) && r.isShallow():
		return "", fmt.Errorf("this clone is shallow, and lacks the commit at which this branch left %s; %s", base, unshallow)
	case errors.Is(err, errNo):
		return "", fmt.Errorf("this branch shares no commit with %s; name the branch that it was started from", base)
	}
	return strings.TrimSpace(common), err
}

const unshallow = "run git fetch --unshallow, or give actions/checkout fetch-depth: 0"

func (r *Repository) isShallow() bool {
	return r.line("rev-parse", "--is-shallow-repository") == "true"
}

func (r *Repository) unknownBase(base string) error {
	advice := "check its spelling with git branch --all"
	branch, isRemote := strings.CutPrefix(base, "origin/")
	hasOrigin := r.line("config", "remote.origin.url") != ""
	switch {
	case strings.Contains(base, ".."):
		advice = "name the base alone, since the other side is always the working tree"
	case r.commit("origin/"+base) != "":
		advice = "did you mean origin/" + base + "?"
	case isRemote && hasOrigin && r.isShallow():
		advice = fmt.Sprintf("this clone is shallow, so run git fetch --unshallow origin %s:refs/remotes/%s, or give actions/checkout fetch-depth: 0", branch, base)
	case isRemote && hasOrigin:
		advice = fmt.Sprintf("fetch it with git fetch origin %s:refs/remotes/%s", branch, base)
	case isRemote && r.commit(branch) != "":
		advice = "did you mean " + branch + "?"
	case r.isShallow():
		advice = "this clone is shallow, so " + unshallow
	}
	return fmt.Errorf("git knows no commit called %s; %s", base, advice)
}

// mostWords is how many words git is asked for. Its search slows with each, so for more every file is returned.
const mostWords = 50

// Mentioning returns the files whose names end in one of suffixes, and that may hold one of words, whole and in any letter case.
func (r *Repository) Mentioning(words, suffixes []string) ([]string, error) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" || strings.ContainsAny(word, "\r\n") })
	if len(words) == 0 {
		return nil, nil
	}
	args := []string{"grep", "--no-color", "--no-textconv", "--no-recurse-submodules", "--untracked", "-l", "-z", "-w", "-i", "-F", "-f", "-", "--"}
	if len(words) > mostWords {
		words, args = []string{"."}, slices.DeleteFunc(args, func(arg string) bool { return arg == "-w" || arg == "-F" })
	}
	if r.Staged {
		args[slices.Index(args, "--untracked")] = "--cached"
	}
	for _, suffix := range suffixes {
		args = append(args, ":(icase)*"+suffix)
	}
	names, err := r.records(strings.Join(words, "\n")+"\n", args...)
	for i, name := range names {
		names[i] = path.Join(r.Root, name)
	}
	return names, err
}

// Links returns the symbolic links that git tracks.
func (r *Repository) Links() ([]string, error) {
	entries, err := r.records("", "ls-files", "-z", "--stage")
	var links []string
	for _, entry := range entries {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, linkMode) {
			links = append(links, path.Join(r.Root, name))
		}
	}
	return links, err
}
