package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// message is a JSON-RPC request, a notification (no ID) or a response (no method).
type message struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *refusal        `json:"error,omitempty"`
}

// refusal is the error in a response.
type refusal struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

const (
	codeParseError       = -32700
	codeInvalidRequest   = -32600
	codeMethodNotFound   = -32601
	codeInvalidParams    = -32602
	codeInternalError    = -32603
	codeNotInitialized   = -32002
	codeRequestCancelled = -32800
	codeContentModified  = -32801
)

var null = json.RawMessage("null")

func encode[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value) // the protocol's plain structs always encode
	return data
}

var errNoLength = errors.New("a message has no valid Content-Length header; skillcheck lsp is for an editor to start")

// readFrame returns the next message's body, or io.EOF if the input has ended.
func readFrame(in *bufio.Reader) ([]byte, error) {
	length := int64(-1)
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		if line = strings.TrimSpace(line); line == "" {
			break
		}
		name, value, isHeader := strings.Cut(line, ":")
		if strings.EqualFold(name, "Content-Length") {
			length, err = strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		}
		if !isHeader || err != nil {
			return nil, errNoLength
		}
	}
	if length < 0 {
		return nil, errNoLength
	}
	// The buffer grows with what arrives, so a wrong length costs no memory.
	body, err := io.ReadAll(io.LimitReader(in, length))
	if err == nil && int64(len(body)) < length {
		err = io.ErrUnexpectedEOF
	}
	return body, err
}

// sender writes messages, and keeps the first failure.
type sender struct {
	out io.Writer
	err error
}

func (s *sender) send(m message) {
	if s.err == nil {
		m.JSONRPC = "2.0"
		body := encode(m)
		_, s.err = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
}

func (s *sender) notify(method string, params json.RawMessage) {
	s.send(message{Method: method, Params: params})
}

func (s *sender) reply(id, result json.RawMessage) { s.send(message{ID: id, Result: result}) }

func (s *sender) refuse(id json.RawMessage, code int, reason string) {
	s.send(message{ID: id, Error: &refusal{code, reason}})
}
