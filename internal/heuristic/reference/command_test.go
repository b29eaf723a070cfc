package reference

import "testing"

func TestWhereAShellStartsAScript(t *testing.T) {
	for text, isRun := range map[string]bool{
		sh("FROM=Oslo ./scripts/fares.sh"):             true,
		sh("sudo timeout 30s scripts/fares.sh"):        true,
		sh("test -f a || scripts/fares.sh"):            true,
		sh(`if "$SKILL_DIR/scripts/fares.sh"; then :`): true,
		"List them:\n\n    ./scripts/fares.sh --all\n": true,
		"| List | `./scripts/fares.sh <city>` |":       true,
		"Run `scripts/fares.sh` directly via `Bash`.":  true,
		"Run the script: `./scripts/fares.sh`":         true,
		"运行 `./scripts/fares.sh`。":                     true,

		sh("docker run img \\\n  env A=1 scripts/fares.sh"):         false,
		"Files:\n\n    ./scripts/fares.sh - lists them\n":           false,
		"Usage: `./scripts/fares.sh <town>` (call it with `bash`).": false,
		sh("TOOL=./scripts/fares.sh"):                               false,
		sh("FROM=Oslo bash ./scripts/fares.sh"):                     false,
		sh("if [ -f scripts/fares.sh ]; then :"):                    false,
		sh("ls # slow; scripts/fares.sh is quicker"):                false,
		sh(`echo "done; scripts/fares.sh is next"`):                 false,
		"```\nlist | scripts/other.sh; scripts/fares.sh\n```":       false,
		"`./scripts/fares.sh` lists them.":                          false,
		"`scripts/fares.sh --all` lists them.":                      false,
		"Use `sh ./scripts/fares.sh --all`.":                        false,
		"Never run `sudo ./scripts/fares.sh --all`.":                false,
		"Run `scripts/fares.sh` with bash.":                         false,
	} {
		if got := (skill{body: text, files: tripFiles}).analyze().Run; len(got) > 0 != isRun {
			t.Errorf("%q: got %d runs", text, len(got))
		}
	}
}
