// Package proof checks that an edit to a skill's file does no harm: what its author meant is what is read afterwards.
// Every fix and every migration goes through it. It asks the parsers, and knows nothing of the rule that made the edit.
package proof

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Migrated returns nil if the SKILL.md of after has the values, comments and body of before, and otherwise says what differs.
// It allows what a migration is for: new inputs, new entries, and the loss of a legacy value that the block overrides.
func Migrated(before, after *skill.Skill) error {
	return readSkill(before).sameIn(readSkill(after), claim{alters: []string{capability.InputsKey}, migrates: true})
}

// Prover proves fixes to one skill. It reads each file as it stands only once.
type Prover struct {
	skill    *skill.Skill
	readings map[string]*reading
}

// For returns the prover of fixes to s.
func For(s *skill.Skill) *Prover { return &Prover{skill: s, readings: map[string]*reading{}} }

// Promise is what a fix must leave as it was. Fixes to one file that make the same promise can be proved together.
type Promise uint8

// The promises, in the order in which fixes are made.
const (
	// SameText is a new encoding of the same characters and lines.
	SameText Promise = iota
	// SameValues is a safe edit to YAML: every value, key and comment stays, and so does the prose around it.
	SameValues
	// SameWords is a safe edit to prose, which may change only letter case, punctuation and spacing.
	SameWords
	// StillReadable is all that an unsafe fix promises.
	StillReadable
)

// PromiseOf returns what fix is held to.
func (p *Prover) PromiseOf(fix *source.Fix) Promise {
	switch {
	case fix.Unsafe:
		return StillReadable
	case fix.Reencodes:
		return SameText
	case slices.ContainsFunc(fix.Edits, p.read(fix.File).touchesYAML):
		return SameValues
	}
	return SameWords
}

// Check returns nil if the fixes, made together, keep their promise. They are for one file, and make the same promise.
func (p *Prover) Check(fixes ...*source.Fix) error {
	file, promise := fixes[0].File, p.PromiseOf(fixes[0])
	if err := p.mayRewrite(file); err != nil {
		return err
	}
	text, err := source.ApplyFixes(fixes)
	switch {
	case err != nil:
		return err
	case text == file.Text:
		return errors.New("nothing would change")
	case promise == SameText:
		return sameText(file.Text, text)
	case len(text) > bundle.MaxFileSize:
		return errors.New("the file would be too big to check")
	case promise == SameWords && slices.ContainsFunc(fixes, changesWords):
		return errors.New("its wording would change")
	}
	before, after := p.read(file), p.readText(file.Path, text)
	if promise == StillReadable {
		return before.readableIn(after)
	}
	var alters []string
	for _, fix := range fixes {
		alters = append(alters, fix.Alters...)
	}
	slices.Sort(alters)
	return before.sameIn(after, claim{alters: slices.Compact(alters), editsProse: promise == SameWords})
}

func (p *Prover) mayRewrite(file *source.File) error {
	folder := p.skill.Folder
	// A linked folder may lie in a submodule, and other skills may read it otherwise.
	switch parent, _ := folder.Find(path.Dir(file.Path)); {
	case file.Decoded():
		return errors.New("it is not stored as UTF-8")
	case strings.HasPrefix(file.Path, "../") || parent.Linked || folder.IsForeign(file.Path):
		return errors.New("it is not the skill's own")
	}
	return nil
}

func (p *Prover) read(file *source.File) *reading {
	if p.readings[file.Path] == nil {
		p.readings[file.Path] = p.readText(file.Path, file.Text)
	}
	return p.readings[file.Path]
}

func (p *Prover) readText(name, text string) *reading {
	switch s := p.skill; {
	case name != s.File.Path:
		return readBundled(name, text)
	case text == s.File.Text:
		return readSkill(s)
	default:
		return readSkill(s.WithText(text))
	}
}

// sameText holds a re-encoding to the one decoder, and lets through no character that stands for lost bytes.
func sameText(stored, text string) error {
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	plain := func(text string) string { return lines.Replace(strings.TrimLeft(text, source.BOM)) }
	if plain(source.Decode(stored)) != plain(text) || !utf8.ValidString(stored) && strings.ContainsAny(text, "\ufffd\x00") {
		return errors.New("its characters would change")
	}
	return nil
}

func changesWords(fix *source.Fix) bool {
	var was, is strings.Builder
	for _, edit := range fix.Edits {
		was.WriteString(edit.Of(fix.File.Text))
		is.WriteString(edit.Text)
	}
	return !strings.EqualFold(letters(was.String()), letters(is.String()))
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.So) {
			return r
		}
		return -1
	}, norm.NFC.String(text))
}

// lostError says that something in the file would not be read as it was.
func (r *reading) lostError(what string, offset int) error {
	line, _ := (&source.File{Text: r.text}).Position(offset)
	return fmt.Errorf("%s on line %d would be lost or read differently", what, line)
}
