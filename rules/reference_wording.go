package rules

import "strings"

// quotePath is quote for a path. A long one loses folders from its middle, since its start says where it leads from and its end to what.
func quotePath(name string) string {
	const head, tail = 24, 70 // bytes, which together fit in a quotation
	if len(name) > head+tail {
		start, end := strings.LastIndexAny(name[:head], `/\`)+1, strings.IndexAny(name[len(name)-tail:], `/\`)
		if end >= 0 {
			name = name[:start] + "…" + name[len(name)-tail+end:]
		}
	}
	return quote(name)
}
