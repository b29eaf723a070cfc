package git

import (
	"errors"
	"fmt"
	"strings"
)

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

// MergingInto returns the commit that an unfinished merge brings in, if base is the commit that it is merged into. Otherwise it returns "".
func (r *Repository) MergingInto(base string) string {
	if r.commit(base) != r.commit("HEAD") {
		return ""
	}
	return r.commit("MERGE_HEAD")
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
