package cli

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func (s *invocation) completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print the script that completes commands in a shell", ArgsUsage: "bash|zsh",
		Description: "Examples:\n" +
			"   eval \"$(skillcheck completion bash)\"     in ~/.bashrc\n" +
			"   eval \"$(skillcheck completion zsh)\"      in ~/.zshrc, after compinit",
		Action: s.completion,
	}
}

func (s *invocation) completion(c *cli.Context) error {
	switch strings.Join(c.Args().Slice(), " ") {
	case "bash":
		s.print(bashCompletion(completable(c.App)))
	case "zsh":
		s.print(zshCompletion(completable(c.App)))
	default:
		return errors.New("completion needs the name of one shell: bash or zsh")
	}
	return nil
}

// completedCommand is what a shell can offer after a command's name.
type completedCommand struct {
	name, usage string
	flags       []completedFlag
	arguments   []string // none means files
}

type completedFlag struct {
	name, usage           string
	takesValue, takesFile bool
	repeats               bool // and takes a list with commas
	values                []string
}

// completable reads the commands' own definitions, so that a new flag is completed with no change here.
func completable(app *cli.App) []completedCommand {
	var commands []completedCommand
	for _, command := range app.VisibleCommands() {
		completed := completedCommand{name: command.Name, usage: command.Usage}
		switch command.Name {
		case "help":
			continue
		case "rules":
			completed.arguments = rules.IDs()
		case "completion":
			completed.arguments = []string{"bash", "zsh"}
		}
		for _, flag := range command.VisibleFlags() {
			if documented, ok := flag.(cli.DocGenerationFlag); ok && flag != cli.HelpFlag {
				completed.flags = append(completed.flags, completableFlag(documented))
			}
		}
		completed.flags = append(completed.flags, completedFlag{name: "help", usage: "show help"})
		commands = append(commands, completed)
	}
	return commands
}

func completableFlag(flag cli.DocGenerationFlag) completedFlag {
	completed := completedFlag{name: flag.Names()[0], usage: strings.ReplaceAll(flag.GetUsage(), "`", ""), takesValue: flag.TakesValue()}
	switch flag := flag.(type) {
	case choice:
		completed.values = flag.values
	case *cli.StringFlag:
		completed.takesFile = flag.TakesFile
	case *cli.StringSliceFlag:
		completed.repeats = true
	}
	switch completed.name {
	case "target":
		completed.values = runtimes.Names()
	case "only", "disable":
		completed.values = rules.IDs()
	}
	return completed
}
