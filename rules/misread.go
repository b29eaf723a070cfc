package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// reading is one key as the author wrote it and as a runtime reads it.
type reading struct {
	key     string
	field   skill.Field
	written bool
	read    string
	at      source.Span // the line that a line-based loader took it from
}

func readings(view profile.View, s *skill.Skill) [2]reading {
	both := [2]reading{{key: "name", read: view.Name, at: view.NameAt}, {key: "description", read: view.Description, at: view.DescriptionAt}}
	for i := range both {
		both[i].field, both[i].written = s.Field(both[i].key)
	}
	return both
}

func (r reading) agrees() bool {
	return r.read == r.field.Text || source.OneLine(r.read) == source.OneLine(r.field.Text)
}

// fromOwnLine reports whether the loader took the value from the line of the top-level key.
func (r reading) fromOwnLine() bool { return r.written && r.at.Contains(r.field.Key.Start) }

// lossCause is how the end of a description is lost.
type lossCause uint8

const (
	notLost lossCause = iota
	atHash
	atDashes
	atWrap
)

func (r reading) loss(p *analysis.Pass) lossCause {
	if r.key != "description" || !r.written || r.agrees() {
		return notLost
	}
	value, text := r.field.Value, p.Skill.File.Text
	switch {
	case p.Target.Has.All(profile.EndsAtDashes) && strings.Contains(value.Of(text), skill.Marker):
		return atDashes
	case r.fromOwnLine() && value.Style != yamldoc.Block && r.at.Contains(value.Start) && value.End > r.at.End:
		return atWrap
	case r.field.Lost.End > r.field.Lost.Start && !r.fromOwnLine() && source.OneLine(r.read) == source.OneLine(value.Text):
		return atHash
	}
	return notLost
}
