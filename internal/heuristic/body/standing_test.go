package body

import "testing"

func TestSaysRetired(t *testing.T) {
	for text, want := range map[string]bool{
		"DEPRECATED: use fares.":                             true,
		"[Retired] Use fares.":                               true,
		"# Trip\r\n\r\n> **Status: Archived** (in May)":      true,
		"Superseded by fares.":                               true,
		"Deprecated. This skill has moved.":                  true,
		"Obsolete":                                           true,
		"Deprecated calls are listed, with what to write.":   false,
		"# Archived\n\nFind old tickets.":                    false,
		"**Deprecated**: This library has a new name.":       false,
		"Plan a trip.\n\nDeprecated: the old fare table is.": false,
		"DEPRECATED - use fares.":                            true,
		"Deprecated-API finder for Java.":                    false,
		"Archived/compressed logs are searched.":             false,
		"Obsolete `fare()` calls are replaced.":              false,
		"Retired & senior travellers get a plan.":            false,
		"Status: current":                                    false,
		"":                                                   false,
	} {
		if got := SaysRetired(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
