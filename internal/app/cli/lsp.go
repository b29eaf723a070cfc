package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/lsp"
)

func (s *invocation) lspCommand() *cli.Command {
	return &cli.Command{
		Name: "lsp", Usage: "show findings and fixes in an editor, as a language server",
		Description: "An editor starts this command, and speaks the Language Server Protocol on stdin and stdout.\n" +
			"Each skill is checked with the .skillcheck.yaml nearest to it.",
		Flags:  []cli.Flag{switchFlag("stdio", "use stdin and stdout, as it always does; some editors pass this")},
		Action: s.lsp,
	}
}

func (s *invocation) lsp(c *cli.Context) error {
	if c.Args().Present() {
		return errors.New("lsp takes no paths: it checks the files that the editor opens")
	}
	err := lsp.Serve(c.Context, s.stdin, s.rawOut, buildVersion())
	if errors.Is(err, lsp.ErrNoShutdown) {
		s.raise(exitFindings)
		return nil
	}
	return err
}
