package analysis

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Identity is what tells a finding from others in its folder. Baselines store what is made from it, so its form cannot change.
func Identity(rule, file, subject string) string { return rule + "\n" + file + "\n" + subject }

// Fingerprint names the finding that comes after so many earlier ones of the same identity.
func Fingerprint(identity string, earlier int) string {
	sum := sha256.Sum256([]byte(identity + "\n" + strconv.Itoa(earlier)))
	return hex.EncodeToString(sum[:8])
}

// SubjectOrText returns the subject that goes into d's identity. d must name its file.
func (d *Diagnostic) SubjectOrText() string {
	return cmp.Or(d.Subject, source.OneLine(source.Shorten(d.Of(d.File.Text), 200)))
}

// Part is one of the faults that a finding stands for.
type Part struct {
	File, Subject string
	Offset        int
	NewlyCaught   bool
	Revision      int
}

// Fingerprint is the one that the fault has when it is reported alone.
func (p Part) Fingerprint(rule string) string {
	return Fingerprint(Identity(rule, p.File, p.Subject), 0)
}

// MovedTo returns the part as it is once its file has been renamed.
func (p Part) MovedTo(file string) Part {
	if p.Subject == p.File {
		p.Subject = file
	}
	p.File = file
	return p
}

// Absorb lets d stand for other as well. Both must name their file.
func (d *Diagnostic) Absorb(other Diagnostic) { d.Parts = append(d.parts(), other.parts()...) }

func (d *Diagnostic) parts() []Part {
	if d.Parts != nil {
		return d.Parts
	}
	isNew := d.NewlyCaught || d.Edition > 1 || d.Severity == severity.Info
	return []Part{{d.File.Path, d.SubjectOrText(), d.Start, isNew, d.Revision}}
}
