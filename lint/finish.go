package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
)

const outsideHelp = "The skill is reached through a link that leaves the repository and the named paths, so its text is not shown. Name its real folder to see the details."

// finish turns a skill's drafts into sorted findings.
func (l *Linter) finish(o *outcome) Result {
	l.reportUnused(o)
	slices.SortStableFunc(o.drafts, func(a, b draft) int {
		return cmp.Or(strings.Compare(a.file, b.file), a.offset-b.offset, strings.Compare(a.rule.ID, b.rule.ID))
	})
	result := o.result
	repeats := map[string]int{}
	for _, d := range o.drafts {
		finding := d.finding(result.Dir)
		identity := d.rule.ID + "\n" + d.file + "\n" + d.subject
		if d.aboutListing {
			identity, finding.Scope = d.rule.ID, path.Dir(result.Dir)
		}
		sum := sha256.Sum256([]byte(identity + "\n" + strconv.Itoa(repeats[identity])))
		finding.Fingerprint = hex.EncodeToString(sum[:8])
		repeats[identity]++
		if o.linksOutside {
			summary := strings.TrimSuffix(d.rule.Summary, ".")
			finding.Message, finding.Help, finding.Excerpt, finding.Fix = strings.ToLower(summary[:1])+summary[1:], outsideHelp, Excerpt{}, nil
		}
		result.Findings = append(result.Findings, finding)
	}
	return result
}

func (d draft) finding(dir string) Finding {
	names, titles := make([]string, len(d.targets)), ""
	for i, target := range d.targets {
		switch names[i] = target.Name; i {
		case 0:
			titles = target.Title
		case len(names) - 1:
			titles += " and " + target.Title
		default:
			titles += ", " + target.Title
		}
	}
	word := func(text string) string {
		return strings.ToValidUTF8(scan.Mask(strings.ReplaceAll(text, analysis.Runtime, titles)), "\ufffd")
	}
	return Finding{
		Rule: d.rule.ID, Severity: d.level, Message: word(d.message), Help: word(d.help), Targets: names,
		Path: path.Join(dir, d.file), Range: d.at, Excerpt: d.excerpt, Scope: dir, Size: d.size, Fix: d.fix,
	}
}
