package cli

import "github.com/urfave/cli/v2"

func (s *invocation) triggerCommands() []*cli.Command { return []*cli.Command{s.whichCommand()} }
