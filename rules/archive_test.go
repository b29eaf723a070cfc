package rules_test

import (
	"flag"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// An archive's paths start at skillsDir. testdata/rules/README.md describes the format.
const (
	repositoryDir = "repo"
	skillsDir     = repositoryDir + "/skills"
)

// ruleCase is one archive.
type ruleCase struct {
	options lint.Options
	wants   []want
	files   fstest.MapFS
	// fixed and unsafelyFixed hold the files that the fixes change.
	fixed, unsafelyFixed map[string]string
	onlyLF               bool
}

// want is an expected finding.
type want struct {
	finding string // "rule severity path:line"
	words   []string
	// isAsked is set for one that is raised only where its rule is named.
	isAsked bool
}

func readCase(t *testing.T, name string) ruleCase {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	c := ruleCase{options: parseFlags(t, ""), files: fstest.MapFS{}, fixed: map[string]string{}, unsafelyFixed: map[string]string{}}
	for _, line := range strings.Split(strings.TrimSpace(string(archive.Comment)), "\n")[1:] {
		switch key, value, _ := strings.Cut(line, ": "); key {
		case "flags":
			c.options = parseFlags(t, value)
		case "fields":
			c.options.Fields = strings.Fields(value)
		case "listing":
			c.options.Listing = value
		case "want", "if asked":
			parts := strings.Split(value, " | ")
			c.wants = append(c.wants, want{parts[0], parts[1:], key == "if asked"})
		case "only LF":
			c.onlyLF = true
		default:
			t.Fatalf("unknown line %q", line)
		}
	}
	for _, file := range archive.Files {
		text := expand(t, string(file.Data))
		if file.Name == renderedSection {
			continue
		} else if name, ok := strings.CutPrefix(file.Name, "fixed: "); ok {
			c.fixed[path.Join(skillsDir, name)], c.unsafelyFixed[path.Join(skillsDir, name)] = text, text
		} else if name, ok := strings.CutPrefix(file.Name, "unsafe: "); ok {
			c.unsafelyFixed[path.Join(skillsDir, name)] = text
		} else if name, destination, ok := strings.Cut(file.Name, " -> "); ok {
			c.files[path.Join(skillsDir, name)] = &fstest.MapFile{Data: []byte(destination), Mode: fs.ModeSymlink}
		} else if name, ok := strings.CutPrefix(file.Name, "executable: "); ok {
			c.files[path.Join(skillsDir, name)] = &fstest.MapFile{Data: []byte(text), Mode: 0o755}
		} else {
			c.files[path.Join(skillsDir, file.Name)] = &fstest.MapFile{Data: []byte(text), Mode: 0o644}
		}
	}
	return c
}

func parseFlags(t *testing.T, line string) (options lint.Options) {
	t.Helper()
	flags := flag.NewFlagSet("lint", flag.ContinueOnError)
	flags.Func("target", "", func(names string) error {
		options.Targets = strings.Split(names, ",")
		return nil
	})
	flags.IntVar(&options.Edition, "edition", rules.NewestEdition, "")
	flags.IntVar(&options.MaxBodyLines, "max-body-lines", 0, "")
	flags.IntVar(&options.MaxBodyTokens, "max-body-tokens", 0, "")
	flags.IntVar(&options.MaxListingTokens, "max-listing-tokens", 0, "")
	if err := flags.Parse(strings.Fields(line)); err != nil {
		t.Fatal(err)
	}
	return options
}

var macro = regexp.MustCompile(`«(?:(\d+)×)?(.*?)»`)

// expand writes out what should not, or cannot, stand in an archive as it is.
func expand(t *testing.T, text string) string {
	t.Helper()
	text = strings.ReplaceAll(text, "«no newline»\n", "")
	text = strings.ReplaceAll(text, "«token»", "ghp"+"_"+"Vb7Tn3XqL9dKw2Rz"+"8MfJ5yHc4GsA6pEuN1oB")
	return macro.ReplaceAllStringFunc(text, func(written string) string {
		parts := macro.FindStringSubmatch(written)
		piece, err := strconv.Unquote(`"` + parts[2] + `"`)
		if err != nil {
			t.Fatalf("%s: %v", written, err)
		}
		count, _ := strconv.Atoi(parts[1])
		return strings.Repeat(piece, max(count, 1))
	})
}

// asking returns the case with its own rule and that of each wanted finding named, as --only does, if some finding needs that.
// A rule that is silent unless named always does, or its near misses could not fail.
func (c ruleCase) asking(rule rules.Rule) ruleCase {
	if rule.Engine.SilentFrom > 0 || slices.ContainsFunc(c.wants, func(w want) bool { return w.isAsked }) {
		c.options.Only = []string{rule.ID}
		for _, w := range c.wants {
			c.options.Only = append(c.options.Only, strings.Fields(w.finding)[0])
		}
	}
	return c
}

// withCRLF returns the case as a Windows checkout has it.
func (c ruleCase) withCRLF() ruleCase {
	convert := strings.NewReplacer("\n", "\r\n").Replace
	c.files, c.fixed, c.unsafelyFixed = maps.Clone(c.files), maps.Clone(c.fixed), maps.Clone(c.unsafelyFixed)
	for name, file := range c.files {
		c.files[name] = &fstest.MapFile{Data: []byte(convert(string(file.Data))), Mode: file.Mode}
	}
	for _, texts := range []map[string]string{c.fixed, c.unsafelyFixed} {
		for name, text := range texts {
			texts[name] = convert(text)
		}
	}
	return c
}

// inputs stands in for discovery. It takes each folder with a SKILL.md, each other entry of the skills folder that holds none, and each manifest.
func inputs(files fstest.MapFS) []lint.Input {
	var dirs []string
	for name := range files {
		if strings.EqualFold(path.Base(name), "SKILL.md") {
			dirs = append(dirs, path.Dir(name))
		}
	}
	for name := range files {
		inside, ok := strings.CutPrefix(name, skillsDir+"/")
		first, _, _ := strings.Cut(inside, "/")
		if dir := path.Join(skillsDir, first); ok && !slices.ContainsFunc(dirs, func(other string) bool { return strings.HasPrefix(other+"/", dir+"/") }) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	all := make([]lint.Input, len(dirs))
	for i, dir := range dirs {
		all[i] = lint.Input{FS: files, Dir: dir, Repository: repositoryDir}
	}
	for name := range files {
		dir, manifest := "", ""
		for _, target := range runtimes.All() {
			for _, known := range target.Manifests {
				if rest, ok := strings.CutSuffix(name, "/"+known); ok && len(known) > len(manifest) {
					dir, manifest = rest, known
				}
			}
		}
		if manifest != "" {
			all = append(all, lint.Input{FS: files, Dir: dir, Manifest: manifest, Repository: repositoryDir})
		}
	}
	slices.SortStableFunc(all[len(dirs):], func(a, b lint.Input) int { return strings.Compare(a.Dir+a.Manifest, b.Dir+b.Manifest) })
	return all
}
