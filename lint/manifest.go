package lint

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// examineManifest runs the rules about a plugin's or marketplace's manifest.
func (o *outcome) examineManifest(input Input, shared *bundle.Shared) error {
	location, err := locate(input, shared)
	if err != nil {
		return err
	}
	folder, name := bundle.Open(location), path.Join(location.Dir, input.Manifest)
	o.settings = o.linter.settingsFor(name)
	o.targets = o.settings.manifestReaders(input.Manifest)
	if len(o.targets) == 0 || folder.IsOutside(input.Manifest) {
		return nil
	}
	file, err := folder.Read(input.Manifest)
	if failures := folder.Failures(); len(failures) > 0 {
		return failures[0]
	} else if err != nil {
		return &fs.PathError{Op: "read", Path: name, Err: err}
	}
	places, comments := &placer{dir: folder.Dir}, map[string]ignores{}
	for _, target := range o.targets {
		o.result.Targets = append(o.result.Targets, target.Name)
		for i := range o.linter.rules {
			if rule := &o.linter.rules[i]; rule.Engine.CheckManifest != nil && o.settings.runs(rule, target) {
				rule.Engine.CheckManifest(&analysis.ManifestPass{Folder: folder, File: file, Target: target, Report: func(d analysis.Diagnostic) {
					d.File, d.Fix = cmp.Or(d.File, file), nil // only a skill's own files are rewritten
					if _, isRead := comments[d.File.Path]; !isRead && path.Ext(d.File.Path) == ".md" {
						comments[d.File.Path] = placeIgnores(suppress.InPrompt(d.File), places)
					}
					if comments[d.File.Path].hide(rule, d.File.Path, d.Start) {
						return
					}
					o.report(rule, target, place{file: d.File.Path, offset: d.Start}, d)
				}})
			}
		}
	}
	places.settle(o.list)
	return nil
}

// manifestReaders returns the named targets that read a manifest.
// Under auto that is the runtime whose own it is: another may fall back on it, and then lists it later.
func (s *settings) manifestReaders(manifest string) []*profile.Profile {
	readers := slices.DeleteFunc(runtimes.All(), func(p *profile.Profile) bool { return !slices.Contains(p.Manifests, manifest) })
	if len(readers) == 0 {
		return nil
	}
	owner := slices.MinFunc(readers, func(a, b *profile.Profile) int {
		return slices.Index(a.Manifests, manifest) - slices.Index(b.Manifests, manifest)
	})
	named := func(name string) bool {
		return slices.ContainsFunc(s.targets, func(written string) bool { return strings.EqualFold(strings.TrimSpace(written), name) })
	}
	auto := len(s.targets) == 0 || named(runtimes.Auto)
	return slices.DeleteFunc(readers, func(p *profile.Profile) bool { return !named(p.Name) && (!auto || p != owner) })
}
