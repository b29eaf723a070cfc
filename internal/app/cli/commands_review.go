package cli

import "github.com/urfave/cli/v2"

func (s *invocation) reviewCommands() []*cli.Command { return nil }
