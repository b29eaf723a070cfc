package reference

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// origin is where a written path starts from.
type origin uint8

const (
	fromHere    origin = iota // relative, so from the document, the skill or the repository
	fromSkill                 // after $SKILL_DIR or its kin
	fromPlugin                // after ${CLAUDE_PLUGIN_ROOT}
	fromMachine               // a place on the author's machine
	fromUnknown               // a URL, a system path, or a variable that means something else
)

// pointer is a written path, understood.
type pointer struct {
	origin origin
	path   string // from the origin, cleaned
	inside string // the end of path, when that may be a path from the skill's folder
}

var (
	// Variables and placeholders are compared by their letters alone, less the filler.
	variableFiller  = []string{"absolute", "current", "claude", "codex", "agent", "pathto", "pathof", "this", "the", "env"}
	skillVariables  = []string{"basedir", "skillbase", "skillbasedir", "skilldir", "skilldirectory", "skillfolder", "skillhome", "skillpath", "skillroot", "skillrootdir"}
	pluginVariables = []string{"pluginroot", "plugindir"}
	// Runtimes fill these in, so they mean nothing else.
	runtimeVariables = []string{"CLAUDE_SKILL_DIR", "{baseDir}"}
	homeVariables    = []string{"home", "userprofile"}

	homeFolders      = []string{"/users/", "/home/", "/root/", "/volumes/", "/mnt/c/", "/c/users/"}
	placeholderUsers = []string{"/username/", "/you/", "/yourname/", "/your-name/", "/your_name/", "/your-username/"}
	// Hosted runtimes mount skills here, on every machine.
	sandboxFolders = []string{"/mnt/skills/", "/mnt/data/", "/home/claude/", "/home/oai/", "/skills/"}
)

// decode undoes Markdown's and a URL's escapes, and turns backslashes into slashes.
func decode(written string) string {
	if !strings.ContainsAny(written, `\%&`) {
		return written
	}
	// Its backslashes escape nothing, though "_" or "." may follow one.
	first, _, _ := strings.Cut(written, `\`)
	isWindowsPath := !strings.Contains(written, "/") && (isConventional(first) || first == "." || first == ".." || strings.ContainsAny(first, ":%$"))
	var out strings.Builder
	for i := 0; i < len(written); i++ {
		c := written[i]
		if c == '\\' {
			if c = '/'; i+1 < len(written) && strings.IndexByte(`_-.()[] #*`, written[i+1]) >= 0 && !isWindowsPath {
				i++
				c = written[i]
			}
		}
		out.WriteByte(c)
	}
	decoded := strings.ReplaceAll(out.String(), "&amp;", "&")
	if unescaped, err := url.PathUnescape(decoded); err == nil {
		return unescaped
	}
	return decoded
}

// understand works out where name, which is decoded, starts from.
func (a *analysis) understand(name string) pointer {
	if local, ok := strings.CutPrefix(name, "file://"); ok {
		name = local
	}
	if variable, rest, ok := cutVariable(name); ok {
		switch letters := variableLetters(variable); {
		case slices.Contains(homeVariables, letters):
			name = "~/" + rest
		case slices.Contains(skillVariables, letters) && a.meansThisSkill(variable):
			return pointer{origin: fromSkill, path: path.Clean(rest)}
		default:
			return a.afterVariable(letters, path.Clean(rest))
		}
	}
	if name != "" && (name[0] == '/' || name[0] == '~' || strings.Contains(name, ":/")) {
		return a.rooted(name)
	}
	name = path.Clean(name)
	parent, inside := a.cutOwnName(name)
	if isSkillsFolder(parent) && !climbs(name) || strings.HasPrefix(name, "path/to/") && inside != "" {
		return pointer{origin: fromSkill, path: inside}
	}
	if strings.HasPrefix(name, ".") && !climbs(name) && inside == "" {
		inside = afterAnySkill(name)
	}
	return pointer{origin: fromHere, path: name, inside: inside}
}

func (a *analysis) afterVariable(letters, rest string) pointer {
	parent, inside := a.cutOwnName(rest)
	switch {
	case inside != "" && (isSkillsFolder(parent) || parent == "" && strings.Contains(letters, "skills")):
		return pointer{origin: fromSkill, path: inside}
	case slices.Contains(pluginVariables, letters):
		return pointer{origin: fromPlugin, path: rest, inside: inside}
	case inside == "":
		inside = rest
	}
	return pointer{origin: fromUnknown, path: rest, inside: inside}
}

func (a *analysis) rooted(name string) pointer {
	parent, inside := a.cutOwnName(name)
	lower := strings.ToLower(name)
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(lower, prefix) }
	isDrive := strings.HasPrefix(strings.TrimPrefix(name, "/")[min(1, len(name)-1):], ":/")
	isURL := !isDrive && (strings.Contains(name, ":/") || hasPrefix("//"))
	isSketch := hasWildcard(parent) || containsAny(lower, placeholderUsers)
	isPortable := isSketch || hasPrefix("~/.") || slices.ContainsFunc(sandboxFolders, hasPrefix)
	isPersonal := isDrive || slices.ContainsFunc(homeFolders, hasPrefix)
	switch {
	case isURL:
	case isPortable && inside != "" && (isSkillsFolder(parent) || strings.Contains(parent, "path/to") || hasPrefix("/mnt/skills/")):
		return pointer{origin: fromSkill, path: inside}
	case isPortable:
		if inside == "" {
			inside = afterAnySkill(name)
		}
	case isPersonal && inside == "":
		return pointer{origin: fromMachine, path: name, inside: fromConventionalFolder(name)}
	case isPersonal || hasPrefix("~/") || isSkillsFolder(parent):
		return pointer{origin: fromMachine, path: name, inside: inside}
	case hasPrefix("/") && isConventional(topFolder(name[1:])):
		inside = name[1:]
	}
	return pointer{origin: fromUnknown, path: name, inside: inside}
}

// cutOwnName splits name around the step that is the skill's folder. Both parts are "" when none is.
func (a *analysis) cutOwnName(name string) (parent, inside string) {
	if i := strings.Index(name, a.ownStep); i >= 0 {
		parent, inside = name[:i], name[i+len(a.ownStep):]
	} else if rest, ok := strings.CutPrefix(name, a.ownStep[1:]); ok {
		inside = rest
	}
	if inside = strings.TrimLeft(inside, "/"); inside == "" {
		return "", ""
	}
	return parent, path.Clean(inside)
}

func isSkillsFolder(dir string) bool { return dir == "skills" || strings.HasSuffix(dir, "/skills") }

// afterAnySkill returns what follows "skills/NAME/", for a skill that is installed under another name than its folder's.
func afterAnySkill(name string) string {
	_, rest, _ := strings.Cut(name, "/skills/")
	_, inside, _ := strings.Cut(rest, "/")
	return inside
}

func fromConventionalFolder(name string) string {
	for ok := true; ok; _, name, ok = strings.Cut(name, "/") {
		if isConventional(topFolder(name)) {
			return name
		}
	}
	return ""
}

// cutVariable splits "$NAME/rest", and likewise "{name}/rest", "<name>/rest" and "SKILL_DIR/rest".
func cutVariable(name string) (variable, rest string, ok bool) {
	variable, rest, ok = strings.Cut(name, "/")
	if !ok || variable == "" {
		return "", "", false
	}
	isShouted := strings.Contains(variable, "SKILL_") && variable == strings.ToUpper(variable)
	return variable, strings.TrimLeft(rest, "/"), isShouted || strings.IndexByte(`$%{<[("`, variable[0]) >= 0
}

func variableLetters(variable string) string {
	variable, _, _ = strings.Cut(variable, ":-") // a shell default
	letters := strings.Map(func(r rune) rune {
		if r > 'z' || !isLetter(byte(r)) {
			return -1
		}
		return r | 0x20
	}, variable)
	for _, filler := range variableFiller {
		letters = strings.TrimPrefix(letters, filler)
	}
	return letters
}

// meansThisSkill rules out $BASE_DIR, which any script may set, and the folder that a skill about skills works on.
func (a *analysis) meansThisSkill(variable string) bool {
	if containsAny(variable, runtimeVariables) {
		return true
	}
	return !a.isAboutSkills && strings.Contains(strings.ToLower(variable), "skill")
}
