package reference

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Origin is where a written path starts from.
type Origin uint8

// The origins.
const (
	FromHere    Origin = iota // relative, so from the document, the skill or a folder above it
	FromSkill                 // after $SKILL_DIR or its kin
	FromHome                  // through an agent's folder of personal skills, to this one
	FromPlugin                // after a variable for the plugin's root
	FromMachine               // a place on the author's machine
	fromUnknown               // a URL, a system path, or a variable that means something else
)

// pointer is a written path, understood.
type pointer struct {
	origin Origin
	path   string // from the origin, cleaned
	inside string // the end of path, when that may be a path from the skill's folder
	rooted string // all that follows a variable for the plugin's root, when it comes to the skill by more than skills/
	isLong bool   // it is relative, and comes to the skill through a folder of skills
}

func (p pointer) isAnchored() bool { return p.origin >= FromSkill && p.origin <= FromPlugin }

var (
	placeholderFiller = []string{"absolute", "current", "pathto", "pathof", "this", "the"}
	otherOwners       = []string{"new", "other", "source", "target"}
	folderWords       = []string{"base", "basedir", "dir", "directory", "folder", "home", "path", "root", "rootdir"}

	homeFolders = []string{"~/", "/users/", "/home/", "/root/", "/volumes/", "/mnt/c/", "/c/users/"}
	// Hosted runtimes and containers have the first of these on every machine, and the rest stand for any user.
	everyonesFolders = []string{"/home/claude/", "/home/oai/", "/home/node/", "/home/user/", "/home/agent/", "/home/runner/", "/username/", "/you/", "/yourname/", "/your-name/", "/your_name/", "/your-username/"}

	escapes = strings.NewReplacer(`\_`, "_", `\-`, "-", `\.`, ".", `\(`, "(", `\)`, ")", `\[`, "[", `\]`, "]", `\ `, " ", `\#`, "#", `\*`, "*", `\`, "/", "&amp;", "&")
)

// decode undoes Markdown's and a URL's escapes, and turns backslashes into slashes.
func decode(written string) string {
	if !source.ContainsAny(written, `\`, "%", "&") {
		return written
	}
	// Its backslashes escape nothing, though "_" or "." may follow one.
	if first, _, _ := strings.Cut(written, `\`); !strings.Contains(written, "/") && (isConventional(first) || first == "." || first == ".." || strings.ContainsAny(first, ":%$")) {
		written = strings.ReplaceAll(written, `\`, "/")
	}
	written = escapes.Replace(written)
	unescaped, _ := url.PathUnescape(written) // a lone % is itself
	return cmp.Or(unescaped, written)
}

// understand works out where name, which is decoded, starts from.
func (d *document) understand(name string) pointer {
	name = strings.TrimPrefix(name, "file://")
	first, rest, hasSlash := strings.Cut(name, "/")
	switch isVariable := hasSlash && first != "" && (strings.IndexByte(`$%{<[("`, first[0]) >= 0 || strings.Contains(first, "SKILL_")); {
	case isVariable && oneOf([]string{"home", "userprofile", "envuserprofile"}, lettersOf(first)):
		return d.rooted("~/" + rest)
	case isVariable:
		return d.afterVariable(first, bundle.Clean(strings.TrimLeft(rest, "/")))
	case name != "" && (name[0] == '/' || name[0] == '~' || strings.HasSuffix(first, ":") && hasSlash):
		return d.rooted(name)
	}
	name = bundle.Clean(name)
	parent, inside := d.cutOwnName(name)
	if isSkillsFolder(parent) && !climbs(name) {
		return pointer{origin: FromSkill, path: inside, isLong: true}
	}
	return pointer{origin: FromHere, path: name, inside: inside}
}

// afterVariable knows the skill's folder by a variable, whatever runtime it is named for, or by a placeholder.
func (d *document) afterVariable(variable, rest string) pointer {
	letters := lettersOf(variable)
	parent, inside := d.cutOwnName(rest)
	owner, what, _ := strings.Cut(letters, "skill")
	for _, filler := range placeholderFiller {
		owner = strings.TrimPrefix(owner, filler)
	}
	// A runtime's name is one word. A longer one is some other skill's or plugin's.
	isRuntimes := strings.Count(variable, "_") <= 2 && !oneOf(otherOwners, owner)
	switch isOwn := oneOf(folderWords, what) && (owner == "" || isRuntimes && variable[0] == '$' && variable == strings.ToUpper(variable)); {
	case isOwn && variable[0] == '<' && parent == "" && d.holds(inside): // the placeholder is for the folder of all skills
		return pointer{origin: FromSkill, path: inside}
	case isOwn, variable == "{baseDir}", variable == "{{baseDir}}":
		return pointer{origin: FromSkill, path: rest}
	case strings.HasSuffix(parent, "/skills") && variable[0] == '$' && letters == "claudepluginroot":
		return pointer{origin: FromSkill, path: inside, rooted: rest}
	case isSkillsFolder(parent), inside != "" && parent == "" && strings.Contains(letters, "skills"):
		return pointer{origin: FromSkill, path: inside}
	case isRuntimes && strings.HasSuffix(letters, "pluginroot"):
		return pointer{origin: FromPlugin, path: rest, inside: inside}
	}
	return pointer{origin: fromUnknown, path: rest, inside: cmp.Or(inside, rest)}
}

// rooted understands a path that starts at a file system's root, a drive, a home folder or a scheme.
func (d *document) rooted(name string) pointer {
	parent, inside := d.cutOwnName(name)
	lower, isDrive := strings.ToLower(name), strings.HasPrefix(strings.TrimPrefix(name, "/")[min(1, len(name)-1):], ":/")
	isInstalled := isSkillsFolder(parent) || inside != "" && (strings.HasSuffix(parent, "path/to") || strings.HasPrefix(name, "/mnt/skills/"))
	isPersonal := (isDrive || source.HasAnyPrefix(lower, homeFolders...)) && !strings.HasPrefix(name, "~/.") && !hasWildcard(parent) && !source.ContainsAny(lower, everyonesFolders...)
	switch {
	case isDrive && strings.Contains(lower, "path/to"), !isDrive && (strings.Contains(name, ":/") || strings.HasPrefix(name, "//")):
	case isInstalled && strings.HasPrefix(name, "~/.") && !strings.Contains(parent, "/plugins/"): // there it is for everyone
		return pointer{origin: FromHome, path: inside}
	case isPersonal && inside == "" && name[0] != '~':
		return pointer{origin: FromMachine, path: name, inside: fromConventionalFolder(name)}
	case isPersonal:
		return pointer{origin: FromMachine, path: name, inside: inside}
	case isInstalled:
		return pointer{origin: FromSkill, path: inside}
	}
	return pointer{origin: fromUnknown, path: name, inside: cmp.Or(inside, fromConventionalFolder(name))}
}

// cutOwnName splits name around the step that is the skill's folder. Both parts are "" when none is.
func (a *analysis) cutOwnName(name string) (parent, inside string) {
	if !strings.Contains(name, a.folder.Name()) {
		return "", ""
	}
	parent, inside, ok := strings.Cut("/"+name+"/", a.ownStep)
	if i := strings.LastIndex(name+"/", "skills"+a.ownStep); i >= 0 { // a plugin may have its skill's name
		parent, inside = "/"+name[:i+len("skills")], name[i+len("skills")+len(a.ownStep)-1:]
	}
	if inside = strings.Trim(inside, "/"); !ok || inside == "" && !isSkillsFolder(parent) {
		return "", ""
	}
	return strings.TrimPrefix(parent, "/"), path.Clean(inside)
}

// withoutOwnName drops the skill's folder from the start of a relative path.
func (a *analysis) withoutOwnName(p pointer) string {
	if p.origin == FromHere && p.inside != "" && strings.HasPrefix(p.path, a.ownStep[1:]) && !isConventional(a.folder.Name()) {
		return p.inside
	}
	return p.path
}

func isSkillsFolder(dir string) bool { return dir == "skills" || strings.HasSuffix(dir, "/skills") }

// lettersOf returns a variable's name in small letters and nothing else, so that all its spellings compare equal.
func lettersOf(variable string) string {
	variable, _, _ = strings.Cut(variable, ":-") // a shell default
	return strings.Join(strings.FieldsFunc(strings.ToLower(variable), isNoLetter), "")
}
