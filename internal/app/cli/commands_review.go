package cli

import "github.com/urfave/cli/v2"

func (s *invocation) reviewCommands() []*cli.Command {
	return []*cli.Command{s.diffCommand(), s.initCommand(), s.splitCommand()}
}
