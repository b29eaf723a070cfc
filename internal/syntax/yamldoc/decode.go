package yamldoc

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

const secondDocument = "second document"

// rejection is yaml.v3's account of a fault, which is never shown as it is.
type rejection struct {
	message string
	hint    int // the line that it names, or 0
	read    int // how many lines it had asked for: the fault is on one of them
}

// decode returns the document's top node, or nil if it has none.
func decode(input string) (*yaml.Node, *rejection) {
	// yaml.v3 gives no line for a fault on the first one, so a line goes in front.
	// Without a last line end, a closing block scalar would lose its own.
	closing := "\n"
	if strings.HasSuffix(input, "\n") {
		closing = ""
	}
	reader := &lineReader{rest: "\n" + input + closing, midLine: true}
	decoder := yaml.NewDecoder(reader)
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, reject(err, reader.lines)
	}
	if err := decoder.Decode(&second); err == nil {
		return nil, &rejection{message: secondDocument, hint: second.Line, read: second.Line - 1}
	} else if !errors.Is(err, io.EOF) {
		return nil, reject(err, reader.lines)
	}
	return first.Content[0], nil
}

func reject(err error, read int) *rejection {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		if line, err := strconv.Atoi(number); err == nil {
			return &rejection{message: after, hint: line, read: read}
		}
	}
	return &rejection{message: message, read: read}
}

// lineReader hands over one line at a time, which shows how far the parser came.
type lineReader struct {
	rest    string
	lines   int
	midLine bool
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.rest == "" {
		return 0, io.EOF
	}
	piece := r.rest[:min(len(r.rest), len(buffer))]
	if !r.midLine {
		r.lines++
	}
	end := strings.IndexByte(piece, '\n')
	if r.midLine = end < 0; !r.midLine {
		piece = piece[:end+1]
	}
	r.rest = r.rest[len(piece):]
	return copy(buffer, piece), nil
}
