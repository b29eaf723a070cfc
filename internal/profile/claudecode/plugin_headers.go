package claudecode

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// readPromptHeader returns the frontmatter and its keys, whose spans are not to be used. It reports one that is lost even after the repairs that a skill's gets.
func readPromptHeader(r *plugin.Reader, noun string) (source.Span, *yamldoc.Node) {
	text := r.File.Text
	content, found := promptHeaderAt(text, source.AfterBOM(text))
	if !found {
		checkLateHeader(r, noun)
		return content, nil
	}
	doc, fault := yamldoc.Parse(text, content)
	if fault != nil && fault.Limit == nil {
		if doc = parser.Read(content.Of(text)); doc == nil {
			r.Report(plugin.Frontmatter, fault.Span, lossOfHeader(noun, content.Of(text)), "the frontmatter is not valid YAML ("+fault.Problem+")", fault.Advice)
		}
	}
	if doc == nil {
		return content, nil
	}
	return content, doc.Root
}

func promptHeaderAt(text string, start int) (content source.Span, found bool) {
	content, _, found = profile.CutHeader(text, start, profile.PaddedMarkerLine, profile.MarkerPrefix)
	return content, found
}

// changesRun reports whether frontmatter that does not parse has a key that says how or when a command runs, and not just what it is.
func changesRun(header string) bool {
	for rest := header; rest != ""; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		key, value, _ := strings.Cut(line, ":")
		if key == "arguments" && source.IsBlank(value) && strings.HasPrefix(strings.TrimSpace(rest), "- name:") {
			continue // only a list of bare names is read
		}
		if slices.ContainsFunc(fields, func(f profile.Field) bool { return f.Key == strings.TrimSpace(key) && !f.Inert }) {
			return true
		}
	}
	return false
}

// checkLateHeader reports frontmatter that has only a title or blank lines above it, and so is read as text.
func checkLateHeader(r *plugin.Reader, noun string) {
	text := r.File.Text
	rest := strings.TrimLeft(text[source.AfterBOM(text):], " \t\r\n")
	if strings.HasPrefix(rest, "# ") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimLeft(rest, " \t\r\n")
	}
	start := len(text) - len(rest)
	content, found := promptHeaderAt(text, start)
	if found && linesOfKey(text, content, "description").End > 0 {
		r.Report(plugin.Frontmatter, source.LineAt(text, start).Span, lossOfHeader(noun, content.Of(text)), "the frontmatter does not start on line 1", "Move it to the top of the file.")
	}
}

func lossOfHeader(noun, header string) plugin.Effect {
	if noun == "command" && !changesRun(header) {
		return plugin.Remark("list the command without its description, though it runs as written")
	}
	return plugin.Loss("load the " + noun + " without any of its keys")
}
