//go:build ignore

// Speed times skillcheck on a folder of skills, beside the stock libraries and npm's skill-check.
// Run it from the root of the checkout:
//
//	go run scripts/speed.go [-runs N] [-skill-check PATH] FOLDER
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pkoukk/tiktoken-go"
	offline "github.com/pkoukk/tiktoken-go-loader"
	"github.com/yuin/goldmark/v2/parser"
	"gopkg.in/yaml.v3"
)

type contender struct {
	name    string
	command []string
	times   []time.Duration
}

func main() {
	runs := flag.Int("runs", 5, "how often to run each tool")
	skillCheck := flag.String("skill-check", "", "the absolute path of npm's skill-check, which is left out if this is empty")
	asStock := flag.Bool("stock", false, "be the stock libraries' contender (used by this program itself)")
	flag.Parse()
	log.SetFlags(0)

	var err error
	switch {
	case *asStock:
		err = stock()
	case flag.NArg() != 1 || *runs < 1:
		log.Fatal("usage: go run scripts/speed.go [-runs N] [-skill-check PATH] FOLDER")
	default:
		err = compare(flag.Arg(0), *runs, *skillCheck)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(folder string, runs int, skillCheck string) error {
	scratch, err := os.MkdirTemp("", "compare")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	ours := filepath.Join(scratch, "skillcheck.exe")
	if output, err := exec.Command("go", "build", "-o", ours, "./cmd/skillcheck").CombinedOutput(); err != nil {
		return fmt.Errorf("%s%w", output, err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	contenders := []*contender{
		{name: "skillcheck", command: []string{ours, "lint", "--edition", "2", "--format", "json"}},
		{name: "stock libraries", command: []string{self, "-stock"}},
	}
	if skillCheck != "" {
		// Without these flags it installs and runs an outside scanner.
		contenders = append(contenders, &contender{name: "skill-check", command: []string{skillCheck, "check", "--no-security-scan", "--no-installs", "--no-open"}})
	}
	// They take turns, so that a change in the machine's load falls on all of them.
	for range runs {
		for _, c := range contenders {
			run := exec.Command(c.command[0], c.command[1:]...)
			run.Dir = folder
			if err := run.Run(); run.ProcessState == nil || run.ProcessState.ExitCode() > 1 || run.ProcessState.ExitCode() < 0 {
				return fmt.Errorf("%s: %w", c.name, err)
			}
			c.times = append(c.times, run.ProcessState.UserTime()+run.ProcessState.SystemTime())
		}
	}
	for _, c := range contenders {
		fmt.Printf("%-16s %9.1f ms CPU %6.1fx\n", c.name, c.median().Seconds()*1000, c.median().Seconds()/contenders[0].median().Seconds())
	}
	return nil
}

func (c *contender) median() time.Duration {
	return slices.Sorted(slices.Values(c.times))[len(c.times)/2]
}

// stock parses and counts every SKILL.md with the libraries as they come. It checks nothing, and reads no other file.
func stock() error {
	tiktoken.SetBpeLoader(offline.NewOfflineLoader())
	tokenizer, err := tiktoken.GetEncoding("o200k_base")
	if err != nil {
		return err
	}
	markdown := parser.New()
	return fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Base(name) != "SKILL.md" {
			return err
		}
		data, err := os.ReadFile(name)
		body := string(data)
		if parts := strings.SplitN(body, "---", 3); len(parts) == 3 && parts[0] == "" {
			_ = yaml.Unmarshal([]byte(parts[1]), new(yaml.Node)) // only the time matters
			body = parts[2]
		}
		markdown.ParseStringSource(body)
		tokenizer.EncodeOrdinary(body)
		return err
	})
}
