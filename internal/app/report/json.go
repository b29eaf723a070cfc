package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
)

// jsonVersion is that of every command's JSON.
const jsonVersion = 1

// jsonList writes a list as its items arrive, one on each line.
type jsonList[Item any] struct {
	out     io.Writer
	started bool
	line    bytes.Buffer
}

// Add writes one item.
func (l *jsonList[Item]) Add(item Item) {
	l.line.Reset()
	if l.started {
		l.line.WriteByte(',')
	}
	l.started = true
	l.line.WriteString("\n  ")
	encoder := json.NewEncoder(&l.line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(item) // the items are plain structs
	line := maskStrings(strings.TrimSuffix(l.line.String(), "\n"))
	if strings.Contains(line, "##[") || strings.IndexByte(line, 0x7f) >= 0 || strings.IndexByte(line, 0xc2) >= 0 {
		line = inertJSON().Replace(line)
	}
	_, _ = io.WriteString(l.out, line)
}

// maskStrings masks the credentials in encoded JSON. An escape would hide one, so a string that has any is decoded first.
func maskStrings(encoded string) string {
	if !strings.Contains(encoded, `\`) {
		return mask(encoded)
	}
	var out strings.Builder
	for {
		start := strings.IndexByte(encoded, '"')
		if start < 0 {
			return out.String() + encoded
		}
		literal, err := strconv.QuotedPrefix(encoded[start:]) // Go reads every escape that its encoder writes
		if err != nil {
			return out.String() + mask(encoded)
		}
		out.WriteString(encoded[:start])
		encoded = encoded[start+len(literal):]
		if text, _ := strconv.Unquote(literal); mask(text) != text {
			masked, _ := json.Marshal(mask(text)) // text always encodes
			literal = string(masked)
		}
		out.WriteString(literal)
	}
}

// inertJSON escapes what JSON allows in a string, but a terminal or a runner's log would obey.
var inertJSON = sync.OnceValue(func() *strings.Replacer {
	pairs := []string{"##[", `##\u005b`}
	for r := rune(0x7f); r <= 0x9f; r++ {
		pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
	}
	return strings.NewReplacer(pairs...)
})

// Close ends the list and the document.
func (l *jsonList[Item]) Close() error {
	_, err := io.WriteString(l.out, "\n]}\n")
	return err
}

// openJSON starts a document. fields come after the version, and end with the name of the list.
func openJSON[Item any](out io.Writer, fields string) *jsonList[Item] {
	_, _ = fmt.Fprintf(out, `{"version": %d, %s: [`, jsonVersion, fields)
	return &jsonList[Item]{out: out}
}

// nextList ends the document's open list, and starts another.
func nextList[Item any](out io.Writer, name string) *jsonList[Item] {
	_, _ = fmt.Fprintf(out, "\n], %q: [", name)
	return &jsonList[Item]{out: out}
}

// list keeps an empty list from being written as null.
func list[Item any](items []Item) []Item {
	if items == nil {
		return []Item{}
	}
	return items
}
