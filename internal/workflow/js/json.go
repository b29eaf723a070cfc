package js

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
)

// JSON is JSON.stringify: no spaces, and null for NaN and the infinities. Undefined gives empty text.
func JSON(value Value) string { //nolint:revive // JSON does not repeat js
	if value == nil {
		return ""
	}
	return string(value.appendJSON(nil))
}

// Escape is text as it stands between the quotes of a JSON string.
func Escape(text string) string { return string(appendEscaped(nil, text)) }

// The characters with an escape of one letter, and those letters.
const shortEscaped, shortEscapes = "\"\\\b\f\n\r\t", `"\bfnrt`

func appendEscaped(out []byte, text string) []byte {
	for text != "" {
		r, size := decodeRune(text)
		if r >= ' ' && r != '"' && r != '\\' && !utf16.IsSurrogate(r) {
			out = appendRune(out, r)
		} else if i := strings.IndexByte(shortEscaped, text[0]); i >= 0 {
			out = append(out, '\\', shortEscapes[i])
		} else {
			out = fmt.Appendf(out, `\u%04x`, r)
		}
		text = text[size:]
	}
	return out
}

func (s String) appendJSON(out []byte) []byte {
	return append(appendEscaped(append(out, '"'), string(s)), '"')
}

func (n Number) appendJSON(out []byte) []byte {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return Null{}.appendJSON(out)
	}
	return append(out, FormatNumber(float64(n))...)
}

func (b Bool) appendJSON(out []byte) []byte { return strconv.AppendBool(out, bool(b)) }

func (Null) appendJSON(out []byte) []byte { return append(out, "null"...) }

func (l List) appendJSON(out []byte) []byte {
	out = append(out, '[')
	for i, item := range l {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.appendJSON(out)
	}
	return append(out, ']')
}

func (o *Object) appendJSON(out []byte) []byte {
	out = append(out, '{')
	start := len(out)
	for key, value := range o.All() {
		if len(out) > start {
			out = append(out, ',')
		}
		out = value.appendJSON(append(String(key).appendJSON(out), ':'))
	}
	return append(out, '}')
}

// MarshalJSON lets encoding/json write the object with its keys in order.
func (o *Object) MarshalJSON() ([]byte, error) { return o.appendJSON(nil), nil }
