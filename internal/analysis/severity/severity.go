// Package severity ranks findings.
package severity

import (
	"fmt"
	"slices"
)

// Level is how much a finding matters. The zero value means "not set".
type Level int

// The levels, in rising order.
const (
	Off Level = iota + 1
	Info
	Warning
	Error
)

var names = []string{"", "off", "info", "warning", "error"}

// String returns the level's name in lower case.
func (l Level) String() string {
	if l < 0 || l > Error {
		return fmt.Sprintf("Severity(%d)", int(l))
	}
	return names[l]
}

// Parse returns the level called name.
func Parse(name string) (Level, bool) {
	i := slices.Index(names, name)
	return Level(max(i, 0)), i > 0
}

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(name []byte) error {
	level, ok := Parse(string(name))
	if !ok {
		return fmt.Errorf("%q is not a severity; write off, info, warning or error", name)
	}
	*l = level
	return nil
}
