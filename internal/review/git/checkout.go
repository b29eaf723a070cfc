package git

import (
	"crypto/sha1" //nolint:gosec // git's name for a content, not a defence
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"runtime"
	"strings"
)

// checkout is how git turns what it stores into files on this machine.
// It is worked out here because asking git would also run the user's filters, which may download.
type checkout struct {
	autoCRLF, eol string
	links, modes  bool
}

func (r *Repository) checkout() checkout {
	settings := map[string]string{}
	entries, _ := r.records("", "config", "-z", "--get-regexp", `^core\.(autocrlf|eol|symlinks|filemode)$`) // without any, the defaults hold
	for _, entry := range entries {
		key, value, hasValue := strings.Cut(strings.ToLower(entry), "\n")
		switch {
		case !hasValue || value == "yes" || value == "on" || value == "1":
			value = "true"
		case value == "" || value == "no" || value == "off" || value == "0":
			value = "false"
		}
		settings[strings.TrimPrefix(key, "core.")] = value
	}
	return checkout{settings["autocrlf"], settings["eol"], settings["symlinks"] != "false", settings["filemode"] != "false"}
}

// lineEnds is what git does to one file's line ends.
type lineEnds uint8

const (
	asStored   lineEnds = iota
	storedAsLF          // CRLF on disk is stored as LF
	writtenAsCRLF
)

// lineEnds returns an answer for each of names, which start at the root.
func (r *Repository) lineEnds(c checkout, names []string) ([]lineEnds, error) {
	if len(names) == 0 {
		return nil, nil
	}
	const perName = 6 // the name, the attribute and its value, twice
	answers, err := r.records(strings.Join(names, "\x00")+"\x00", "check-attr", "-z", "--stdin", "text", "eol")
	if err == nil && len(answers) != perName*len(names) {
		err = fmt.Errorf("git check-attr gave %d fields for %d files", len(answers), len(names))
	}
	if err != nil {
		return nil, err
	}
	all := make([]lineEnds, len(names))
	for i := range all {
		all[i] = c.lineEnds(answers[perName*i+2], answers[perName*i+5])
	}
	return all, nil
}

func (c checkout) lineEnds(text, eol string) lineEnds {
	switch {
	case text == "unset":
		return asStored
	case eol == "crlf", eol != "lf" && c.autoCRLF == "true":
		return writtenAsCRLF
	case eol == "lf", c.autoCRLF == "input":
		return storedAsLF
	case text == "unspecified":
		return asStored
	case c.eol == "crlf", c.eol != "lf" && runtime.GOOS == "windows":
		return writtenAsCRLF
	}
	return storedAsLF
}

// withCRLF leaves alone what git would: a binary file, and one that was stored with carriage returns.
func withCRLF(text string) string {
	if strings.ContainsAny(text, "\r\x00") {
		return text
	}
	return strings.ReplaceAll(text, "\n", "\r\n")
}

// hasID reports whether git gives a content of this size the name id.
func hasID(content io.Reader, size int64, id string) bool {
	sum := sha1.New() //nolint:gosec // as above
	if len(id) == hex.EncodedLen(sha256.Size) {
		sum = sha256.New()
	}
	_, _ = fmt.Fprintf(sum, "blob %d\x00", size)
	_, err := io.Copy(sum, content)
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == id
}

func textHasID(text, id string) bool { return hasID(strings.NewReader(text), int64(len(text)), id) }
