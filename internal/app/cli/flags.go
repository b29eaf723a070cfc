package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
)

// flagsFirst moves a command's flags in front of its paths. urfave/cli stops at the first path, and would take a later flag for another.
// Unless help is asked for, it also leaves that command with quickFlags.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	if len(args) == 0 || app.Command(args[0]) == nil {
		return args, nil
	}
	takesValue := map[string]bool{"help": false, "h": false}
	var known []string
	var quick []cli.Flag
	for _, flag := range app.Command(args[0]).Flags {
		_, isSwitch := flag.(*cli.BoolFlag)
		names := flag.Names()
		for _, name := range names {
			takesValue[name], known = !isSwitch, append(known, "--"+name)
		}
		quick = append(quick, quickFlag{flag.(cli.ActionableFlag), names})
	}
	flags, paths := []string{args[0]}, []string{"--"}
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		if arg == "--" {
			paths = append(paths, rest[1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			paths = append(paths, arg)
			continue
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		needsValue, ok := takesValue[name]
		switch {
		case !ok:
			return nil, fmt.Errorf("%s has no flag %s%s; see skillcheck %[1]s --help", args[0], arg, suggest.Hint(name, known))
		case name == "help" || name == "h":
			return []string{args[0], "--help"}, nil
		case needsValue && !hasValue && (len(rest) == 1 || strings.HasPrefix(rest[1], "--")):
			return nil, fmt.Errorf("%s needs a value; see skillcheck %s --help", arg, args[0])
		case needsValue && !hasValue:
			flags, rest = append(flags, arg, rest[1]), rest[1:]
		default:
			flags = append(flags, arg)
		}
	}
	app.Command(args[0]).Flags = quick
	return append(flags, paths...), nil
}

// quickFlag keeps its names, which urfave/cli would get from a regular expression for every pair of flags. It cannot show its help.
type quickFlag struct {
	cli.ActionableFlag
	names []string
}

func (f quickFlag) Names() []string { return f.names }

// searchFlags are those of every command that looks for skills.
func searchFlags(own ...cli.Flag) []cli.Flag {
	return append(own, targetFlag(), configFlag(), allowEmptyFlag())
}

func targetFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "target", Usage: "read skills as runtime `NAME` does: " + strings.Join(runtimes.Names(), ", ") + " (default: auto)"}
}

func configFlag() cli.Flag {
	return &cli.StringFlag{Name: "config", Usage: "read the settings in `FILE`, not the nearest .skillcheck.yaml", TakesFile: true}
}

func allowEmptyFlag() cli.Flag { return switchFlag("allow-empty", "exit 0 when no skill is found") }

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

// choice is a flag that takes one of a few values, which a shell can offer.
type choice struct {
	*cli.StringFlag
	values []string
}

// choiceFlag takes one of choices, the first by default. label names its value in the help.
func choiceFlag(name, label, usage string, choices ...string) cli.Flag {
	return choice{values: choices, StringFlag: &cli.StringFlag{
		Name: name, Value: choices[0], Usage: usage + " `" + label + "`: " + strings.Join(choices, ", "),
		Action: func(_ *cli.Context, value string) error {
			if slices.Contains(choices, value) {
				return nil
			}
			return fmt.Errorf("--%s cannot be %q; choose one of %s", name, value, strings.Join(choices, ", "))
		},
	}}
}

func formatFlag(choices ...string) cli.Flag {
	return choiceFlag("format", "FORMAT", "write", choices...)
}

func limitFlag(name, usage, standard string) cli.Flag {
	return &cli.IntFlag{Name: name, Usage: usage, DefaultText: standard, Action: func(_ *cli.Context, value int) error {
		if value < 1 {
			return fmt.Errorf("--%s must be above 0", name)
		}
		return nil
	}}
}

// exclusive returns an error if more than one of the flags is given.
func exclusive(c *cli.Context, names ...string) error {
	given := slices.DeleteFunc(names, func(name string) bool { return c.Value(name) == false || c.Value(name) == "" })
	if len(given) > 1 {
		return fmt.Errorf("--%s and --%s cannot be used together", given[0], given[1])
	}
	return nil
}
