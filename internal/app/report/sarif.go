package report

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

const sarifSchemaURI = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// sarifFindings streams the results, and then describes the rules that they name.
type sarifFindings struct {
	Settings
	results jsonList[sarifResult]
	ruleIDs []string
	// aboutListings counts the findings that skills of one folder may raise under one fingerprint, each for its own target.
	aboutListings map[string]int
	latest        sarifFile
}

// sarifFile is the file of the findings at hand.
type sarifFile struct {
	shown, real string
	hashes      []string
}

// file reads the file at a shown path. Code scanning shows no result behind a link, so it is named by its real path.
// One that lies outside the working folder is left as it is.
func (s *sarifFindings) file(shown string) sarifFile {
	if s.latest.shown != shown {
		s.latest = sarifFile{shown: shown, real: shown}
		if resolved, err := filepath.EvalSymlinks(shown); err == nil && filepath.IsLocal(resolved) {
			const mostMiB = 4
			s.latest.real = filepath.ToSlash(resolved)
			if stored, err := source.ReadFile(os.DirFS("."), s.latest.real, mostMiB); err == nil {
				s.latest.hashes = lineHashes(stored)
			}
		}
	}
	return s.latest
}

func newSARIF(settings Settings) Findings {
	_, _ = fmt.Fprintf(settings.Out, `{"version": "2.1.0", "$schema": %q, "runs": [{"columnKind": "unicodeCodePoints", "results": [`, sarifSchemaURI)
	return &sarifFindings{Settings: settings, results: jsonList[sarifResult]{out: settings.Out}, aboutListings: map[string]int{}}
}

func (s *sarifFindings) Add(result lint.Result) {
	for _, f := range result.Findings {
		text := sarifText(f.Message)
		if f.Help != "" {
			text += "\n" + sarifText(f.Help)
		}
		file, own := s.file(f.Path), s.fingerprint(f, result.Dir)
		lineHash := own + ":1" // for a folder, or a file that cannot be read
		if 0 < f.Line && f.Line <= len(file.hashes) {
			lineHash = file.hashes[f.Line-1]
		}
		s.results.Add(sarifResult{
			RuleID: f.Rule, RuleIndex: s.ruleIndex(f.Rule), Level: sarifLevel(f.Severity), Message: sarifMessage{Text: text},
			Locations:           []sarifLocation{{sarifPhysicalLocation{sarifArtifact(file.real), sarifTextRegion(f.Range)}}},
			PartialFingerprints: sarifFingerprints{own, lineHash},
			Fixes:               sarifFixes(f),
			Properties:          sarifProperties{list(f.Targets)},
		})
	}
}

func (s *sarifFindings) Close(Totals) error {
	version, _ := json.Marshal(s.Version()) // a string always encodes
	_, _ = fmt.Fprintf(s.Out, "\n"+`], "tool": {"driver": {"name": "skillcheck", "version": %s, "rules": [`, version)
	described := jsonList[sarifRule]{out: s.Out}
	for _, id := range s.ruleIDs {
		rule, _ := rules.Lookup(id)
		described.Add(sarifRuleOf(rule))
	}
	_, err := io.WriteString(s.Out, "\n]}}}]}\n")
	return err
}

func (s *sarifFindings) ruleIndex(id string) int {
	if !slices.Contains(s.ruleIDs, id) {
		s.ruleIDs = append(s.ruleIDs, id)
	}
	return slices.Index(s.ruleIDs, id)
}

// fingerprint is unique in the run, where a finding's own is unique only in its folder.
func (s *sarifFindings) fingerprint(f lint.Finding, skillDir string) string {
	identity := f.Scope + "\n" + f.Fingerprint
	if f.Scope != skillDir {
		s.aboutListings[identity]++
		identity += "\n" + strconv.Itoa(s.aboutListings[identity])
	}
	sum := sha256.Sum256([]byte(identity))
	return hex.EncodeToString(sum[:16])
}

func sarifLevel(level rules.Severity) string {
	if level == rules.Info {
		return "note"
	}
	return level.String()
}

func sarifArtifact(path string) sarifArtifactLocation {
	if filepath.IsAbs(path) { // on another drive than the working folder
		return sarifArtifactLocation{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	}
	// A colon in the first folder's name would be read as the end of a scheme.
	return sarifArtifactLocation{strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A"), "%SRCROOT%"}
}

// sarifFixes offers only a safe fix, since SARIF cannot mark one that needs review.
func sarifFixes(f lint.Finding) []sarifFix {
	if f.Fix == nil || !f.Fix.Safe || len(f.Fix.Edits) == 0 {
		return nil
	}
	change := sarifArtifactChange{ArtifactLocation: sarifArtifact(f.Fix.Path)}
	for _, edit := range f.Fix.Edits {
		var replacement sarifReplacement
		if f.Fix.Reencodes { // columns cannot name a byte-order mark or half a line end
			replacement.DeletedRegion.sarifByteRegion = &sarifByteRegion{edit.Start, edit.End - edit.Start}
			replacement.InsertedContent.Base64 = base64.StdEncoding.EncodeToString([]byte(edit.Text))
		} else {
			replacement.DeletedRegion.sarifTextRegion = new(sarifTextRegion(edit.Range))
			replacement.InsertedContent.Text = edit.Text
		}
		change.Replacements = append(change.Replacements, replacement)
	}
	return []sarifFix{{sarifMessage{Text: sarifText(f.Fix.Title)}, []sarifArtifactChange{change}}}
}

func sarifRuleOf(rule rules.Rule) sarifRule {
	help := rule.Doc
	if rule.FixDoc != "" {
		help += "\n\nFix: " + rule.FixDoc
	}
	help += "\n\n`skillcheck rules " + rule.ID + "` shows a bad and a good example."
	firstParagraph, _, _ := strings.Cut(rule.Doc, "\n\n")
	return sarifRule{
		ID:                   rule.ID,
		ShortDescription:     sarifMessage{Text: sarifText(rule.Summary)},
		FullDescription:      sarifMessage{Text: sarifText(firstParagraph)},
		Help:                 sarifMessage{Text: withoutPlaceholders(withoutLinks(help)), Markdown: withoutPlaceholders(help)},
		DefaultConfiguration: sarifConfiguration{sarifLevel(rule.Severity)},
	}
}

// sarifText makes one line of a plain text message, in which a viewer would follow [text](link) and fill in {0}.
func sarifText(text string) string { return withoutPlaceholders(withoutLinks(Visible(text))) }

// withoutLinks follows section 3.11.6 of the specification.
func withoutLinks(text string) string {
	for _, special := range []string{`\`, "[", "]"} {
		text = strings.ReplaceAll(text, special, `\`+special)
	}
	return text
}

// withoutPlaceholders follows section 3.11.5.
func withoutPlaceholders(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}
