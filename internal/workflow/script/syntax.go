// Package script checks and runs the JavaScript of a workflow's script nodes, cut off from the host.
package script

import (
	"errors"
	"strings"

	"github.com/dop251/goja/parser"
)

// Style is how a runtime calls a script. The zero value is the body of a plain function that is given nothing.
type Style struct {
	// Async makes it the body of an async function in strict mode, which may await.
	Async bool
	// SeesVariables passes the workflow's variables in a frozen object, variables.
	SeesVariables bool
	// HasUtils provides utils.randomUUID().
	HasUtils bool
}

// function wraps code in a function expression. The code starts on the first line, so that line numbers are its own.
func (s Style) function(code string) (source string, start int) {
	head := "(function (input) {"
	if s.SeesVariables {
		head = "(function (variables) {"
	}
	if s.Async {
		head = "(async " + head[1:] + `"use strict";`
	}
	return head + code + "\n})", len(head)
}

// SyntaxError is the first place at which code is not JavaScript.
type SyntaxError struct {
	Offset  int // in bytes from the start of the code; its length if the code ends too soon
	Message string
}

// Check parses code and runs none of it. It returns nil if the code parses, is over 64 KiB, or has syntax that the parser lacks.
func Check(code string, style Style) *SyntaxError {
	const longest = 64 << 10
	if len(code) > longest {
		return nil
	}
	source, start := style.function(code)
	// With source maps on, a comment in the code would have the parser read a file.
	_, err := parser.ParseFile(nil, "", source, 0, parser.WithDisableSourceMaps)
	faults, _ := errors.AsType[parser.ErrorList](err)
	if len(faults) == 0 {
		return nil
	}
	first := faults[0]
	offset := max(0, first.Offset-start)
	switch {
	case offset >= len(code):
		return &SyntaxError{len(code), "Unexpected end of the code"}
	case strings.HasPrefix(code[offset:], "import("): // the parser lacks it
		return nil
	case strings.HasSuffix(strings.TrimRight(code[:offset], " \t"), "await"):
		return &SyntaxError{strings.LastIndex(code[:offset], "await"), "await is only valid in an async function"}
	}
	return &SyntaxError{offset, strings.Replace(first.Message, "Unexpected token ILLEGAL", "Invalid or unexpected token", 1)}
}
