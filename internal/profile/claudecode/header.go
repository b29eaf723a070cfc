package claudecode

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var parser = profile.Parser{
	Allows:  yamldoc.RepeatedKeys | yamldoc.UnknownTags | yamldoc.ControlCharacters,
	Minds:   profile.ShallowQuote,
	Repairs: []func(string) string{profile.EachLine(repairLine)},
}

// readHeader takes the frontmatter to end at the next three dashes, wherever they are.
func readHeader(l *profile.Loader) {
	opening := source.LineAt(l.Text, 0)
	if opening.Next > opening.End && profile.MarginMarker(l.Text[l.Start():opening.End]) && l.FindHeaderUpToDashes(opening.Next) {
		l.Parse(parser)
	}
}

// repairLine turns leading tabs into spaces, and quotes a top-level value that YAML may trip over.
// It quotes the markers of blocks too, so it spoils any frontmatter that has one.
func repairLine(line string) string {
	if rest := strings.TrimLeft(line, "\t"); rest != line {
		return strings.Repeat("  ", len(line)-len(rest)) + rest
	}
	key, rest, _ := strings.Cut(line, ":")
	value := strings.TrimSpace(rest)
	switch {
	case !profile.IsKey(key, "-_") || source.Indent(rest) == 0 || profile.Unquoted(value) != value:
	case strings.HasPrefix(value, ","), strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\t' }):
		return profile.AsText(key, value) // its parser takes these as they stand, and ours does not
	case !strings.Contains(value, ": ") && !strings.ContainsAny(value, "{}[]*&#!|>%@`"):
	case strings.ContainsAny(value[:1], `["'`) && profile.IsYAML(value):
	default:
		return profile.AsText(key, value)
	}
	return line
}
