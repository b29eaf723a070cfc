// Package profile knows how each runtime finds, reads and lists a skill. One runtime is one file.
package profile

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Profile is one runtime. A difference between runtimes is a limit, a feature, or what Load does.
type Profile struct {
	Name     string // for --target
	Title    string // for messages
	Evidence string // the source and version that the profile follows
	Has      Features
	Limits   Limits
	// Severities change a rule's default. A key is a rule's id, or "id/kind" for one kind of its findings.
	Severities map[string]severity.Level
	// Fields are the frontmatter keys that the runtime knows, beside name and description.
	Fields []Field
	// FolderKey is a frontmatter key whose value replaces the folder in the path that the model is given.
	FolderKey string
	// Folders are where the runtime looks for skills, below a project or a home folder, the strongest first.
	Folders []string
	// Reserved are folder names under which a skill is never loaded.
	Reserved []string
	// Untrusted is a skills folder that the runtime does not read when it is a repository's own.
	Untrusted string
	// FolderVariables are the spellings of the skill's folder that work in a body.
	FolderVariables []string
	Override        Override
	// Manifests are the files, by their path from the folder that they describe, through which the runtime installs skills.
	Manifests []string
	Host      *Host // how it runs workflows; nil if it does not
	Prompt    Prompt

	Read func(*skill.Skill) View
	// Home returns the folder above a skill which says that it is meant for this runtime, or "".
	Home func(*skill.Skill) string
	// Refine returns the profile that holds for one skill, where its place changes the rules.
	Refine func(*Profile, *skill.Skill) *Profile
	// FindRoots returns the folders that the runtime searches when none is named.
	FindRoots func(Machine) ([]string, error)
}

// The kinds of finding whose severity a profile may set on its own, in the manual's words.
const (
	ByteOrderMark = "a byte-order mark"
	PaddedMarker  = "a space after a marker"
	WrappedLine   = "a wrapped line"
)

// Features are things that some runtimes do and others do not.
type Features uint32

// The features.
const (
	Workflows        Features = 1 << iota // has a Host
	SpecName                              // wants a name in the specification's form, equal to the folder's
	ASCIIName                             // and takes only ASCII letters in it
	RefusesKeys                           // takes no key outside Fields
	StrictYAML                            // takes no brackets, anchors or tags
	OnlyText                              // reads numbers and booleans as the text that was written
	EndsAtDashes                          // ends the frontmatter at three dashes anywhere
	NeedsLF                               // finds no frontmatter in a file with CRLF
	SkipsLinkedFile                       // passes over a SKILL.md that is a link
	SkipsDotFolders                       // passes over a folder whose name starts with a dot
	SubstitutesText                       // replaces $1 and runs !`…` in the body
	KnownFolderNames                      // FolderVariables is complete
	WhenToUse                             // lists when_to_use with the description
	HidesManual                           // leaves a skill that the model cannot invoke out of the listing
	NeedsPaths                            // fetches a reference only by its path
	Forgiving                             // is known to read some frontmatter that is not valid YAML
)

// RunsWorkflows reports whether p reads a skill's declared workflows.
func RunsWorkflows(p *Profile) bool { return p.Host != nil }

// NeedsReferencePaths reports whether the runtime can fetch a reference only by its path.
func (p *Profile) NeedsReferencePaths() bool { return p.Has.All(NeedsPaths) }

// ReadsScalarsAsText reports whether the runtime takes a number or a boolean as the text that was written.
func (p *Profile) ReadsScalarsAsText() bool { return p.Has.All(OnlyText) }

// MisreadsCRLF reports whether the runtime finds no frontmatter in a file with CRLF.
func (p *Profile) MisreadsCRLF() bool { return p.Has.All(NeedsLF) }

// All reports whether f has every one of wanted.
func (f Features) All(wanted Features) bool { return f&wanted == wanted }

// Limits are a runtime's numbers. Zero is no limit.
type Limits struct {
	Name           int  // characters
	Description    int  // characters
	Cuts           bool // a longer description is cut, not refused
	Listing        int  // characters, or bytes
	ListingInBytes bool
	Depth          int // folders below a root
}

// Override says which of two skills with one ID a runtime keeps.
type Override uint8

// The override orders.
const (
	LaterWins    Override = iota
	PersonalWins          // one under the home folder's settings, then the earlier root
	ProjectWins           // one outside them, then the earlier root
	KeepsBoth
)

// View is what a runtime makes of a skill.
type View struct {
	Rejected   string // why the runtime skips the skill, or ""
	HeaderLost bool   // it found no frontmatter that it could read
	// Name and Description are as read, before any cut or fallback. They are "" if the runtime read none.
	Name, Description string
	// NameAt and DescriptionAt are the lines that a line-based loader took them from.
	NameAt, DescriptionAt source.Span
	// ID is what two skills must not share. It defaults to Label.
	ID string
	// Label and Summary are the name and description that the model is shown.
	Label, Summary string
	Body           string
	Location       string   // the path of SKILL.md, as the runtime prints it
	Extra          []string // other frontmatter that reaches the prompt
	Command        string   // what a person types to start the skill
	Hidden         bool     // it loads, but is not listed
	Tools          []Tool
	// Listing is the folder whose skills are offered together with this one.
	Listing string
	// Manual is whether its author means only a person to start it, whatever the runtime makes of that.
	Manual bool
}

// Load finds and reads s as the runtime does, faults included.
func (p *Profile) Load(s *skill.Skill) View { return p.LoadFrom(s, "") }

// LoadFrom is Load for a runtime that was told to search the folder root.
func (p *Profile) LoadFrom(s *skill.Skill, root string) View {
	var view View
	switch s.State {
	case skill.Parsed:
		view = p.Read(s)
		if cause := lostHeaderCause(s); view.HeaderLost && view.Rejected != "" && cause != "" {
			view.Rejected = cause
		}
	case skill.NoFile:
		view = View{Rejected: "it has no SKILL.md"}
	case skill.Dangling:
		view = View{Rejected: "it is a link to nothing"}
	case skill.TooLarge:
		view = View{HeaderLost: true, Rejected: "it was not read: " + s.Limit.Error()}
	default:
		view = View{HeaderLost: true, Rejected: "SKILL.md is not UTF-8 text"}
	}
	depth, _ := Depth(s.Folder.Dir)
	if root != "" {
		depth = max(1, strings.Count(strings.TrimPrefix(s.Folder.Dir, root), "/"))
	}
	if reason, _ := p.Undiscovered(s, depth); reason != "" {
		view.Rejected = "the runtime never finds it, because " + reason
	}
	view.Label = cmp.Or(view.Label, view.Name, s.Folder.Name())
	view.ID = cmp.Or(view.ID, view.Label)
	view.Summary = cmp.Or(view.Summary, view.Description)
	view.Listing, view.Manual = p.listingOf(s), s.Manual()
	view.Location = cmp.Or(view.Location, path.Join(path.Base(view.Listing), strings.TrimPrefix(s.Path(), view.Listing+"/")))
	view.Hidden = p.Has.All(HidesManual) && view.Manual
	if p.Limits.Cuts && utf8.RuneCountInString(view.Summary) > p.Limits.Description {
		view.Summary = string([]rune(view.Summary)[:p.Limits.Description-1]) + "…"
	}
	return view
}

// For returns the profile as it holds for s.
func (p *Profile) For(s *skill.Skill) *Profile {
	if p.Refine == nil {
		return p
	}
	return p.Refine(p, s)
}

// Depth returns how many folders below the nearest folder named "skills" dir is, and that folder. With none it is 1.
func Depth(dir string) (depth int, root string) {
	for root = path.Dir(dir); root != "." && root != "/"; root = path.Dir(root) {
		if depth++; strings.EqualFold(path.Base(root), "skills") {
			return depth, root
		}
	}
	return 1, path.Dir(dir)
}

// Undiscovered returns why the runtime's search never reaches s, which lies depth folders below a root, or "".
func (p *Profile) Undiscovered(s *skill.Skill, depth int) (reason, advice string) {
	switch {
	case p.Limits.Depth == 1 && depth > 1:
		return "it looks only in the folders directly inside a skills folder", "Move the skill's folder up, or put a link to it there."
	case p.Limits.Depth > 1 && depth > p.Limits.Depth:
		return fmt.Sprintf("it looks only %d folders deep inside a skills folder", p.Limits.Depth), "Move the skill's folder up."
	case p.Has.All(SkipsLinkedFile) && s.Linked:
		return "it passes over a SKILL.md that is a link", "Link the whole folder instead, or copy the file."
	case p.Has.All(SkipsDotFolders) && strings.HasPrefix(s.Folder.Name(), "."):
		return "it passes over a folder whose name starts with a dot", "Rename the folder."
	case slices.Contains(p.Reserved, s.Folder.Name()):
		return "it keeps the folder name " + source.Quote(s.Folder.Name()) + " for its own use", "Rename the folder."
	}
	return "", ""
}

// Under returns the nearest folder above the skill whose path ends in folders, or "".
func Under(s *skill.Skill, folders string) string {
	if at := strings.LastIndex("/"+s.Folder.Dir, "/"+folders+"/"); at >= 0 {
		return s.Folder.Dir[:at+len(folders)]
	}
	return ""
}
