package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Created is the folders and files that Create made, in order.
type Created []string

// Create makes the folder dir, any folders above it, and files in it. An error that is fs.ErrExist means that dir is taken.
// It never overwrites, and after an error nothing of its work is left.
func Create(dir string, files []File) (Created, error) {
	var created Created
	err := created.folder(dir)
	for i := 0; err == nil && i < len(files); i++ {
		err = created.file(filepath.Join(dir, filepath.FromSlash(files[i].Path)), files[i].Text)
	}
	if err != nil {
		_ = created.Remove() // the first error is the one to report
		return nil, err
	}
	return created, nil
}

// Remove takes back what was made. A folder that something else has been put in stays.
func (c Created) Remove() error {
	for _, name := range slices.Backward(c) {
		if err := os.Remove(name); err != nil {
			return err
		}
	}
	return nil
}

func (c *Created) parentOf(name string) error {
	parent := filepath.Dir(name)
	if _, err := os.Lstat(parent); errors.Is(err, fs.ErrNotExist) && parent != name {
		return c.folder(parent)
	}
	return nil
}

func (c *Created) folder(name string) error {
	if err := c.parentOf(name); err != nil {
		return err
	}
	if err := os.Mkdir(name, 0o777); err != nil {
		return err
	}
	*c = append(*c, name)
	return nil
}

func (c *Created) file(name, text string) error {
	if err := c.parentOf(name); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*c = append(*c, name)
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
