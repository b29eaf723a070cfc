package js

import (
	"strconv"
	"strings"
)

// MaxDepth is how deep the lists and objects that Parse reads may nest.
const MaxDepth = 1000

// Parse is JSON.parse. It returns nil for text that is not JSON.
func Parse(text string) Value {
	p := parser{rest: text}
	value := p.value(0)
	if p.skipSpace(); p.rest != "" {
		return nil
	}
	return value
}

type parser struct{ rest string }

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\r\n") }

func (p *parser) take(token string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) value(depth int) Value {
	if p.skipSpace(); p.rest == "" || depth > MaxDepth {
		return nil
	}
	switch c := p.rest[0]; {
	case c == '-' || isDigit(c):
		return p.number()
	case p.take(`"`):
		if text, ok := p.quoted(); ok {
			return String(text)
		}
	case p.take("{"):
		return p.object(depth + 1)
	case p.take("["):
		return p.list(depth + 1)
	case p.take("true"):
		return Bool(true)
	case p.take("false"):
		return Bool(false)
	case p.take("null"):
		return Null{}
	}
	return nil
}

func (p *parser) list(depth int) Value {
	list := List{}
	for !p.take("]") {
		if len(list) > 0 && !p.take(",") {
			return nil
		}
		item := p.value(depth)
		if item == nil {
			return nil
		}
		list = append(list, item)
	}
	return list
}

func (p *parser) object(depth int) Value {
	object := new(Object)
	for !p.take("}") {
		if object.Len() > 0 && !p.take(",") || !p.take(`"`) {
			return nil
		}
		key, ok := p.quoted()
		if !ok || !p.take(":") {
			return nil
		}
		value := p.value(depth)
		if value == nil {
			return nil
		}
		object.Set(key, value)
	}
	return object
}

func (p *parser) number() Value {
	start := signEnd(p.rest, 0)
	end := digitsEnd(p.rest, start)
	if end == start || p.rest[start] == '0' && end > start+1 {
		return nil
	}
	if point := end; strings.HasPrefix(p.rest[point:], ".") {
		if end = digitsEnd(p.rest, point+1); end == point+1 {
			return nil
		}
	}
	end = exponentEnd(p.rest, end)
	n, _ := parseDecimal(p.rest[:end])
	p.rest = p.rest[end:]
	return Number(n)
}

// quoted reads a string from after its opening quote.
func (p *parser) quoted() (string, bool) {
	var out []byte
	for {
		end := strings.IndexFunc(p.rest, func(r rune) bool { return r == '"' || r == '\\' || r < ' ' })
		if end < 0 || p.rest[end] < ' ' {
			return "", false
		}
		plain, closed := p.rest[:end], p.rest[end] == '"'
		if p.rest = p.rest[end+1:]; closed && out == nil {
			return plain, true
		}
		if out = append(out, plain...); closed {
			return JoinPairs(string(out)), true
		}
		r, size := unescape(p.rest)
		if size == 0 {
			return "", false
		}
		out, p.rest = appendRune(out, r), p.rest[size:]
	}
}

// unescape reads what follows a backslash. The size is 0 if that is no escape.
func unescape(text string) (r rune, size int) {
	switch {
	case text == "":
	case text[0] == '/':
		return '/', 1
	case text[0] == 'u' && len(text) >= 5:
		if unit, err := strconv.ParseUint(text[1:5], 16, 16); err == nil {
			return rune(unit), 5
		}
	default:
		if i := strings.IndexByte(shortEscapes, text[0]); i >= 0 {
			return rune(shortEscaped[i]), 1
		}
	}
	return 0, 0
}
