package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// largestBlob is the size past which a file of the base is measured but not kept. Nothing that big is ever checked.
const largestBlob = 4 << 20

var errMissingObject = errors.New("git lacks the object")

type blob struct {
	text string
	size int64
}

// objects reads a repository's blobs through one git process, which starts at the first request.
type objects struct {
	repository *Repository

	mutex   sync.Mutex
	process *exec.Cmd
	ask     io.WriteCloser
	answers *bufio.Reader
}

func (o *objects) read(id string) (blob, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.process == nil {
		if err := o.start(); err != nil {
			return blob{}, err
		}
	}
	// Some versions of git end, where others answer "missing", so a failed write shows as a short answer.
	_, _ = fmt.Fprintln(o.ask, id)
	header, _ := o.answers.ReadString('\n')
	fields := strings.Fields(header)
	if len(fields) != 3 { // its name, type and size
		return blob{}, errMissingObject
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return blob{}, err
	}
	var text strings.Builder
	kept := io.Writer(&text)
	if size > largestBlob {
		kept = io.Discard
	}
	if _, err := io.CopyN(kept, o.answers, size); err != nil {
		return blob{}, err
	}
	_, err = o.answers.Discard(len("\n"))
	return blob{text.String(), size}, err
}

func (o *objects) start() error {
	process := o.repository.command("cat-file", "--batch")
	ask, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	o.process, o.ask, o.answers = process, ask, bufio.NewReader(answers)
	return nil
}

func (o *objects) close() {
	if o.process != nil {
		_ = o.ask.Close()
		_ = o.process.Wait() // a failure has shown in a read
	}
}
