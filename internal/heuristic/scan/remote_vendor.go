package scan

import (
	"slices"
	"strings"
)

// maxVendorSearches bounds how often one text is searched for the name of a tool.
const maxVendorSearches = 32

// vendors knows the line by which a tool's maker has it installed: an installer, over HTTPS, from a site
// or repository that is named for a tool which the text speaks of.
type vendors struct {
	text     string
	searches int
}

func (v *vendors) isOwnInstaller(word string) bool {
	address, isSecure := strings.CutPrefix(strings.ToLower(word), "https://")
	host, rest, _ := strings.Cut(address, "/")
	labels := strings.Split(host, ".")
	if !isSecure || len(labels) < 2 || !strings.Contains(address, "install") && labels[0] != "get" || containsAny(address, "..", "@") {
		return false
	}
	tool := strings.TrimPrefix(labels[len(labels)-2], "get")
	if steps := strings.Split(rest, "/"); (host == "raw.githubusercontent.com" || host == "github.com") && len(steps) > 2 {
		tool = steps[1]
	}
	if len(tool) < 3 || slices.Contains([]string{"com", "example", "github", "gitlab", "pastebin"}, tool) || v.searches == maxVendorSearches {
		return false
	}
	if v.searches++; v.searches == 1 {
		v.text = strings.ToLower(v.text)
	}
	for start := range occurrences(v.text, tool) {
		end := start + len(tool)
		isInAddress := hasAnySuffix(v.text[:start], "/", ".") || hasAnyPrefix(v.text[end:], "/", ".") && base62.at(v.text, end+1)
		if !isInAddress && !splitsWord(v.text, start) && !splitsWord(v.text, end) {
			return true
		}
	}
	return false
}
