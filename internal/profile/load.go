package profile

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Loader is one runtime at work on one skill. A profile's Read fills in the view.
type Loader struct {
	View
	Skill *skill.Skill
	Place Place
	// Text is SKILL.md as the runtime decodes it.
	Text string
	// Keys are the frontmatter as the runtime's YAML parser reads it, or nil.
	Keys *yamldoc.Node
	// Tolerates starts as the profile's, and Read may change it for this skill.
	Tolerates Tolerance
	// Appended is the key whose value Summary has after the description, if any.
	Appended string
	// Unnamed keeps an empty name from being replaced by the folder's.
	Unnamed bool

	profile *Profile
	found   bool        // the runtime sees both markers
	content source.Span // what lies between them
	// cutShort is whether the frontmatter ends early, which explains all that is read wrongly.
	cutShort bool
}

// Load finds and reads s as the runtime does, faults included.
func (p *Profile) Load(s *skill.Skill) View { return p.LoadFrom(s, "") }

// LoadFrom is Load for a runtime that was told to search the folder root.
func (p *Profile) LoadFrom(s *skill.Skill, root string) View {
	l := &Loader{Skill: s, Text: s.File.Text, Tolerates: p.Tolerates, profile: p}
	var missed *Problem
	if l.Place, missed = p.locate(s, root); missed != nil {
		l.Report(*missed)
	}
	l.HeaderLost = s.Exists()
	if s.State == skill.Parsed || s.State == skill.NotText {
		l.read()
	} else {
		l.Problems = slices.Insert(l.Problems, 0, stateProblem(s))
	}
	l.checkFileName()
	if missed != nil && l.Place.IsMaterial {
		l.Problems = []Problem{*missed}
	}
	l.setAside()
	l.finish()
	outer := outerSkill(s, l.Place)
	if l.IsTemplate = s.Exists() && isTemplate(l.Place, outer); l.IsTemplate && missed == nil {
		l.judgeAsTemplate(outer)
	} else if p.Composite && outer != "" && len(l.Problems) > 0 && (IsPlainDocument(s) || materialOf(s, l.Place) != "") {
		l.passOverFaults() // it is a part of the outer skill, which most runtimes would not load anyway
	} else if p.Excuses != nil && len(l.Problems) > 0 {
		p.Excuses(l)
	}
	return l.View
}

func (l *Loader) read() {
	isText := l.Skill.State == skill.Parsed
	effect, isPlain := l.decode()
	if effect.Loads() || isText {
		l.Body = strings.TrimSpace(l.Text)
		l.profile.Read(l)
		l.Summary = cmp.Or(l.Summary, l.Description)
		l.checkHeader()
		l.compare()
		l.checkFields()
		l.checkName()
		l.checkDescription()
	}
	if !isPlain {
		// A stray byte in the frontmatter is the likely cause of its bad YAML too.
		_, badByte := skill.EncodingOf(l.Skill.File.Stored())
		l.reportEncoding(effect, !isText || l.Text != l.Skill.File.Text || l.Skill.Header.Err != nil && l.Skill.Header.Content.Contains(badByte))
	}
}

func (l *Loader) finish() {
	if !l.Unnamed {
		l.Label = cmp.Or(l.Label, l.Name, l.Place.Name())
	}
	l.ID, l.Listing, l.Manual = cmp.Or(l.ID, l.Label), l.Place.Listing, l.Manual || l.isOn(invocation.ManualKey)
	if l.Location == "" {
		l.Location = path.Join(path.Base(l.Place.Root), l.Place.Below(), l.Skill.File.Path)
	}
	for _, problem := range l.Problems {
		switch reason := strings.ReplaceAll(problem.Message, Runtime, l.profile.Title); {
		case !problem.Effect.Loads():
			l.Rejected = cmp.Or(l.Rejected, reason)
		case problem.Effect < Repaired && (problem.Subject == "description" || l.HeaderLost || problem.Cause == Syntax):
			l.Altered = cmp.Or(l.Altered, reason)
		}
	}
}

// Report adds a problem, unless it goes unnoticed.
func (l *Loader) Report(problem Problem) {
	if problem.Effect != Unnoticed {
		l.Problems = append(l.Problems, problem)
	}
}

// Reject reports that the runtime skips the skill because of a frontmatter key. fault is a whole clause.
func (l *Loader) Reject(cause Cause, key, fault, help string) {
	l.Report(Problem{Cause: cause, Span: l.Skill.Place(key), Subject: key, Message: fault + WillSkip, Help: help})
}

// Miss reports that the runtime's search passes over the skill. because is a whole clause.
func (l *Loader) Miss(because, help string) {
	if _, known := l.Problem(Undiscovered); !known {
		problem := neverFound(because, help)
		problem.Cause, problem.Span = Undiscovered, firstLine(l.Skill)
		l.Report(*problem)
	}
}

// stateProblem is why a skill has no text to read.
func stateProblem(s *skill.Skill) Problem {
	switch s.State {
	case skill.TooLarge:
		return Problem{Cause: TooLarge, Message: "it was not read: " + s.Limit.Error()}
	case skill.Dangling:
		destination, _ := fs.ReadLink(s.Folder.FS, s.Path())
		problem := Problem{
			Cause: Undiscovered, Effect: Unfinished, Help: "Point the link at the skill's present place, or remove it.",
			Message: "this link leads to " + source.Quote(destination) + ", which is not there, so no skill will be loaded from it",
		}
		if isForOneMachine(s, destination) {
			problem.SilentFrom = 2
			problem.Effect, problem.Help = LeftOut, "It may work where it was made. If others should get the skill, commit a copy instead."
		} else if s.Folder.AwaitsSubmodule(s.Path()) {
			problem.SilentFrom = 2
			problem.Effect, problem.Help = LeftOut, "It leads into a submodule that is not checked out. Run git submodule update --init."
		}
		return problem
	case skill.LooseFile:
		name := s.Folder.Name()
		problem := Problem{
			Cause: Undiscovered, NewlyCaught: true, Help: "Move it to " + strings.TrimSuffix(name, path.Ext(name)) + "/SKILL.md.",
			Message: "this file lies loose in a skills folder, and " + Runtime + " will load only a SKILL.md in a folder of its own",
		}
		if !skill.IsWrittenAsSkill(s.Folder.FS, s.Folder.Dir) { // it may be only a note
			problem.Effect, problem.Edition, problem.Help = LeftOut, 2, problem.Help+" Give it a name and a description in frontmatter."
		}
		return problem
	default:
		return fileMissing(s.Folder)
	}
}

// isForOneMachine reports whether a link leads out of its repository, so that a checkout cannot show it to be broken.
func isForOneMachine(s *skill.Skill, destination string) bool {
	full, repository := path.Join(path.Dir(s.Path()), destination), s.Folder.Repository
	isOnWindows := strings.HasPrefix(destination, `\\`) || len(destination) > 2 && source.HasAnyPrefix(destination[1:], ":/", `:\`)
	return repository != "" && (path.IsAbs(destination) || isOnWindows || repository != "." && !strings.HasPrefix(full, repository+"/"))
}

func (l *Loader) checkFileName() {
	if name := l.Skill.File.Path; l.Skill.Exists() && name != skill.FileName {
		l.Report(Problem{
			Cause: FileName, Effect: l.Tolerates.OtherFileName, Span: firstLine(l.Skill), Subject: name,
			Message: "the file is named " + name + " and not SKILL.md, so most runtimes will not find it on Linux, where capital letters matter",
			Help:    "Rename it to SKILL.md. On macOS and Windows use git mv, since git does not notice a change of letter case alone.",
		})
	}
}

func firstLine(s *skill.Skill) source.Span { return source.LineAt(s.File.Text, 0).Span }

// decode sets the text that the runtime gets from a file that is not plain UTF-8, and returns what that does to the skill.
func (l *Loader) decode() (effect Effect, isPlain bool) {
	s := l.Skill
	if s.State == skill.Parsed && !s.File.Decoded() {
		return Unnoticed, true
	}
	switch encoding, _ := skill.EncodingOf(s.File.Stored()); {
	case !slices.Contains(l.profile.Decodes, encoding):
		if l.Tolerates.OtherEncoding.Loads() {
			l.Text = string([]rune(s.File.Stored()))
		}
		return l.Tolerates.OtherEncoding, false
	case encoding == skill.OtherBytes:
		return Misread, false
	case encoding == skill.LoneCR:
		l.Text = strings.ReplaceAll(l.Text, "\r", "\n")
		l.Skill = s.WithText(l.Text)
	}
	return Repaired, false
}

// reportEncoding adds the problem with the file's bytes. With alone, it stands for all that was found in the text.
func (l *Loader) reportEncoding(effect Effect, alone bool) {
	if alone {
		l.Problems = slices.DeleteFunc(l.Problems, func(problem Problem) bool {
			if problem.Cause > Encoding && !problem.Effect.Loads() {
				effect = Rejected
			}
			return problem.Cause > Encoding
		})
	}
	l.Report(Problem{Cause: Encoding, Effect: effect, Message: "SKILL.md is not plain UTF-8 text with LF or CRLF line ends"})
}
