// Package config reads .skillcheck.yaml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// Names are those under which a configuration is found.
var Names = []string{".skillcheck.yaml", ".skillcheck.yml"}

// Config is one configuration file. The zero value is no file. Paths are those of a disk.FS.
type Config struct {
	Options lint.Options
	// Baseline is the file of accepted findings, or "".
	Baseline string

	dir     string
	exclude []glob
}

// Error is a fault in a configuration file.
type Error struct {
	Path         string
	Line, Column int
	Problem      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Path, e.Line, e.Column, e.Problem)
}

// Explain words any error for a person, with its paths from the folder base.
func Explain(base string, err error) string {
	if fault, ok := errors.AsType[*Error](err); ok {
		shown := *fault
		shown.Path = disk.Relative(base, fault.Path)
		return shown.Error()
	}
	return disk.Explain(base, err)
}

// Find reads the nearest configuration file at or above dir. With none it returns the zero Config.
func Find(fsys fs.FS, dir string) (*Config, error) {
	for {
		for _, name := range Names {
			if _, err := fs.Lstat(fsys, path.Join(dir, name)); err == nil {
				return Load(fsys, path.Join(dir, name))
			}
		}
		if dir == path.Dir(dir) {
			return new(Config), nil
		}
		dir = path.Dir(dir)
	}
}

// Load reads the configuration file name.
func Load(fsys fs.FS, name string) (*Config, error) {
	stored, err := source.ReadFile(fsys, name, 1)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)}
	}
	text := source.Decode(stored)
	r := reader{file: &source.File{Path: name, Text: text}, config: &Config{dir: path.Dir(name)}}
	if doc, fault := yamldoc.Parse(text, source.Span{End: len(text)}); fault != nil {
		r.fail(fault.Span, fault.Problem+". "+fault.Advice)
	} else {
		r.readTop(doc.Root)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.config, nil
}

// Excludes reports whether the configuration leaves out a path, or a folder above it.
func (c *Config) Excludes(name string) bool { return matches(c.dir, c.exclude, name) }

// Dir returns the folder of the file, or "" if there is none.
func (c *Config) Dir() string { return c.dir }

// OptionsFor returns the targets, the listing and the limit on body tokens that hold for the SKILL.md at name. Zero values are the defaults.
func (c *Config) OptionsFor(name string) lint.Options {
	options := lint.Options{Targets: c.Options.Targets, Listing: c.Options.Listing, MaxBodyTokens: c.Options.MaxBodyTokens}
	for i := range c.Options.Overrides {
		if override := &c.Options.Overrides[i]; override.Match(name) {
			own := override.Options
			options.Listing, options.MaxBodyTokens = cmp.Or(own.Listing, options.Listing), cmp.Or(own.MaxBodyTokens, options.MaxBodyTokens)
			if len(own.Targets) > 0 {
				options.Targets = own.Targets
			}
		}
	}
	return options
}
