//go:build ignore

// Builds runs two builds of skillcheck over a folder of repositories, and prints by rule what appeared and what went.
// Run it from the root of the checkout:
//
//	go run scripts/builds.go [-show N] [-rule ID] [-baseline] OLD NEW FOLDER [FLAG...]
//
// Each folder in FOLDER is one repository, and the flags go to NEW's lint.
// With -baseline, OLD accepts its findings first, so that what appears would fail a user's build after an upgrade.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

type finding struct {
	Rule, Severity, Message, Skill, Path, Fingerprint string
	Line                                              int
}

// identity outlives a change of wording or line.
type identity struct{ rule, severity, skill, fingerprint string }

// changes are one rule's findings at one severity that only one build has.
type changes struct{ appeared, went []string }

func main() {
	show := flag.Int("show", 3, "print `N` examples of each change")
	only := flag.String("rule", "", "compare only the rule `ID`")
	baseline := flag.Bool("baseline", false, "show what NEW fails on under a baseline that OLD wrote")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() < 3 {
		log.Fatal("usage: go run scripts/builds.go [-show N] [-rule ID] [-baseline] OLD NEW FOLDER [FLAG...]")
	}
	repositories, err := os.ReadDir(flag.Arg(2))
	if err != nil {
		log.Fatal(err)
	}
	compare := plainly
	if *baseline {
		compare = underBaseline
	}
	byRule := map[string]*changes{}
	for _, repository := range slices.DeleteFunc(repositories, func(entry os.DirEntry) bool { return !entry.IsDir() }) {
		before, after, err := compare(flag.Arg(0), flag.Arg(1), filepath.Join(flag.Arg(2), repository.Name()), flag.Args()[3:])
		if err != nil {
			log.Fatalf("%s: %v", repository.Name(), err)
		}
		note := func(own, other []finding, list func(*changes) *[]string) {
			for _, f := range missingFrom(other, own) {
				if key := f.Rule + " (" + f.Severity + ")"; cmp.Or(*only, f.Rule) == f.Rule {
					byRule[key] = cmp.Or(byRule[key], new(changes))
					*list(byRule[key]) = append(*list(byRule[key]), fmt.Sprintf("%s/%s:%d: %s", repository.Name(), f.Path, f.Line, f.Message))
				}
			}
		}
		note(after, before, func(c *changes) *[]string { return &c.appeared })
		note(before, after, func(c *changes) *[]string { return &c.went })
	}
	for _, key := range slices.Sorted(maps.Keys(byRule)) {
		c := byRule[key]
		fmt.Printf("%s: %d appeared, %d went\n", key, len(c.appeared), len(c.went))
		printSpread("+", c.appeared, *show)
		printSpread("-", c.went, *show)
	}
	if len(byRule) == 0 {
		fmt.Println("No difference.")
	}
}

func missingFrom(others, findings []finding) []finding {
	known := map[identity]bool{}
	for _, f := range others {
		known[identity{f.Rule, f.Severity, f.Skill, f.Fingerprint}] = true
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return known[identity{f.Rule, f.Severity, f.Skill, f.Fingerprint}] })
}

// printSpread takes its examples evenly, so that they come from several repositories.
func printSpread(mark string, lines []string, count int) {
	count = min(count, len(lines))
	for i := range count {
		fmt.Printf("  %s %q\n", mark, lines[i*len(lines)/count])
	}
}

func plainly(older, newer, dir string, flags []string) (before, after []finding, err error) {
	if before, err = lint(older, dir); err == nil {
		after, err = lint(newer, dir, flags...)
	}
	return before, after, err
}

func underBaseline(older, newer, dir string, flags []string) (before, after []finding, err error) {
	scratch, err := os.MkdirTemp("", "builds")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(scratch)
	file := filepath.Join(scratch, "baseline.json")
	if _, err := run(older, dir, "--write-baseline", file); err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(file); err != nil {
		log.Printf("%s is passed over, since OLD wrote no baseline for it", dir)
		return nil, nil, nil
	}
	after, err = lint(newer, dir, append([]string{"--baseline", file}, flags...)...)
	return nil, slices.DeleteFunc(after, func(f finding) bool { return f.Severity == "info" }), err
}

func lint(build, dir string, flags ...string) ([]finding, error) {
	output, err := run(build, dir, append([]string{"--format", "json"}, flags...)...)
	if err != nil {
		return nil, err
	}
	var report struct{ Findings []finding }
	err = json.Unmarshal(output, &report)
	return report.Findings, err
}

// run takes any of lint's exit codes, since one unreadable file still leaves a report.
func run(build, dir string, flags ...string) ([]byte, error) {
	build, err := filepath.Abs(build)
	if err != nil {
		return nil, err
	}
	command := exec.Command(build, append([]string{"lint", "--allow-empty"}, flags...)...)
	command.Dir = dir
	output, err := command.Output()
	if command.ProcessState != nil && command.ProcessState.Exited() {
		err = nil
	}
	return output, err
}
