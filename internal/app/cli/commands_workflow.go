package cli

import "github.com/urfave/cli/v2"

func (s *invocation) workflowCommands() []*cli.Command {
	return []*cli.Command{s.runCommand(), s.testCommand()}
}
