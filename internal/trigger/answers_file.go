package trigger

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// AnswersFile is the name of the file that keeps a project's answers.
const AnswersFile = ".skillcheck-answers.json"

const (
	answersVersion = 1
	answersMiB     = 64
)

// question is what an answer is kept under.
type question struct {
	// Folder is the tested skill's, from the file's own. For a request that should pick no skill it is the listing's.
	Folder  string `json:"folder"`
	Target  string `json:"target"`
	Request string `json:"request"`
}

// answer is what a model picked, with digests of what it was shown.
type answer struct {
	question
	Picked        string `json:"picked"`
	Model         string `json:"model"`
	SkillDigest   string `json:"skillDigest"`
	PickedDigest  string `json:"pickedDigest"`
	ListingDigest string `json:"listingDigest"`
}

type answersJSON struct {
	Version int      `json:"version"`
	Answers []answer `json:"answers"`
}

// readAnswers returns a file's answers and its bytes. A file that is not there has neither.
func readAnswers(fsys fs.FS, name string) (recorded map[question]answer, stored string, err error) {
	recorded = map[question]answer{}
	if stored, err = source.ReadFile(fsys, name, answersMiB); errors.Is(err, fs.ErrNotExist) {
		return recorded, "", nil
	} else if err != nil {
		return nil, "", err
	}
	var file answersJSON
	switch err = json.Unmarshal([]byte(source.Decode(stored)), &file); {
	case file.Version > answersVersion:
		return nil, "", fmt.Errorf("its version is %d, and this skillcheck reads version %d", file.Version, answersVersion)
	case err != nil || file.Version != answersVersion || file.Answers == nil:
		return nil, "", fmt.Errorf("it is not as skillcheck wrote it (%w); restore it, or delete it and ask again with --model", cmp.Or(err, errors.New("it lacks its version or its answers")))
	}
	for _, a := range file.Answers {
		recorded[a.question] = a
	}
	return recorded, stored, nil
}

// amendAnswers makes changes to the file as it is now, since another run may have added to it.
func amendAnswers(fsys fs.FS, name string, changes map[question]*answer) error {
	recorded, stored, err := readAnswers(fsys, name)
	if err != nil {
		return err
	}
	for q, a := range changes {
		if delete(recorded, q); a != nil {
			recorded[q] = *a
		}
	}
	file := answersJSON{answersVersion, slices.AppendSeq([]answer{}, maps.Values(recorded))}
	slices.SortFunc(file.Answers, func(a, b answer) int {
		return cmp.Or(strings.Compare(a.Folder, b.Folder), strings.Compare(a.Target, b.Target), strings.Compare(a.Request, b.Request))
	})
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	switch err := encoder.Encode(file); {
	case err != nil || text.String() == stored:
		return err
	case stored == "":
		return disk.Save(disk.Native(name), text.String())
	}
	return disk.Replace(disk.Native(name), stored, text.String())
}
