// Package reference works out which bundled files a skill points at, and which of its pointers are broken.
//
// A path is read (token.go, pointer.go) and looked for wherever its author may have meant it (resolve.go).
// One that leads nowhere is a fault only if something shows that it was meant as a bundled file (evidence.go, owner.go, vouch.go, links.go).
package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Options say how the target runtime reaches references.
type Options struct {
	NeedPath bool // naming the folder or a glob is not enough
}

// Result is what Analyze found. Mentions in SKILL.md come first.
type Result struct {
	Missing   []Mention // of files that are not there
	Misplaced []Mention // of bundled files, from the plugin's root or by a command that leaves their folder out
	Outside   []Mention // that may stop working when the skill is installed
	Run       []Mention // of bundled files that are run by their path alone
	Imported  []Mention // of bundled documents that SKILL.md writes as @path
	Unlinked  []string  // documents under references/ that nothing leads to
	Reached   []string  // the bundled files that the body leads to, directly or through a document, sorted
}

// Mention is the first place where a file links to a path, or else the first where it is surest to name it.
type Mention struct {
	File     *source.File
	Span     source.Span   // the path as written, without fragment or query
	Spans    []source.Span // of every mention in File, however it is written
	Path     string        // decoded, and without a prefix that stands for the skill's folder
	Origin   Origin
	Link     bool // a real link or image, rather than a path in text
	Image    bool
	Foreign  bool // the path is not shaped like a skill's own
	Renamed  bool // the path goes through a skill's folder of another name, which is not there
	Inferred bool // it would be doubtful but for the files around it, which the first edition does not weigh
	Aside    bool // it lies outside the skill, and is named in brackets that do not send the model to it
	Doubtful bool // the evidence is of a kind that often misleads, so the mention must not fail a run
	// Since is the first revision that is sure of it, if an earlier one was not.
	Since int

	Bundled     string // what it leads to in any letter case, from the skill's folder
	Replacement string // text for Span that mends the letter case; "" when not sure
	Elsewhere   string // a file that may be the one meant, from the skill's folder
	Beyond      string // what it leads to outside the skill, in the file system
	Neighbour   string // the skill beside this one that lacks it
	From        string // the folder above the skill that it was found from

	pointer pointer
	target  target
}

// noteKey is the same for every way to write one path in one file.
type noteKey struct {
	list *[]Mention
	path string
}

// complete fills in what follows from a mention's pointer and target.
func (d *document) complete(m *Mention) {
	m.File, m.Path, m.Origin, m.From = d.file, d.withoutOwnName(m.pointer), m.pointer.origin, m.target.from
	if m.target.state == beyond {
		m.Beyond = m.target.actual
	} else {
		m.Bundled = m.target.actual
	}
}

// note adds m to one of the result's lists, or to the entry that the document has there.
func (d *document) note(list *[]Mention, m Mention) {
	d.complete(&m)
	key := noteKey{list, m.target.asked}
	if m.Path != m.pointer.path || m.Origin == FromMachine {
		key.path = m.Path
	}
	i, ok := d.noted[key]
	if !ok {
		i, d.noted[key], *list = len(*list), len(*list), append(*list, m)
	}
	first := &(*list)[i]
	if !first.Link && (m.Link || m.Since < first.Since || list == &d.result.Missing && first.Doubtful && !m.Doubtful) {
		m.Spans, m.Inferred = first.Spans, !m.Link
		*first = m
	}
	first.Spans, first.Aside = append(first.Spans, m.Span), first.Aside && m.Aside
}

// explain finishes a document's missing files: it drops those that the text excuses, and says what each may have meant.
func (d *document) explain(missing []Mention) []Mention {
	missing = d.withVouched(slices.DeleteFunc(missing, func(m Mention) bool { return !m.Link && d.excused[m.pointer.path] != 0 }))
	missing = slices.DeleteFunc(missing, d.isThereOnceInstalled)
	slices.SortStableFunc(missing, func(a, b Mention) int { return a.Span.Start - b.Span.Start })
	for i, m := range missing {
		isTwin := func(other string) bool { return other != m.Bundled && strings.EqualFold(other, m.Bundled) }
		if m.target.state == absent {
			d.add(m.Elsewhere) // one fault, one finding: it is not unlinked as well
		} else if !m.Doubtful && !slices.ContainsFunc(d.endingIn(m.Bundled), isTwin) {
			missing[i].Replacement = recase(m.Span.Of(d.file.Text), m.target.asked, m.Bundled)
		}
	}
	return missing
}

// recase respells the steps of written in which asked differs from actual, or returns "" if one is not plainly there.
func recase(written, asked, actual string) string {
	if strings.Contains(written, "%20") {
		asked, actual = strings.ReplaceAll(asked, " ", "%20"), strings.ReplaceAll(actual, " ", "%20")
	}
	actualSteps, end := strings.Split(actual, "/"), len(strings.TrimRight(written, `/\`))
	for i, step := range slices.Backward(strings.Split(asked, "/")) {
		start := strings.LastIndexAny(written[:end], `/\`) + 1
		if written[start:end] == step {
			written = written[:start] + actualSteps[i] + written[end:]
		} else if step != actualSteps[i] {
			return ""
		}
		end = max(start-1, 0)
	}
	return written
}
