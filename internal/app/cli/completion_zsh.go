package cli

import (
	"fmt"
	"strings"
)

// zshScript works both when it is evaluated and as a file named _skillcheck in $fpath.
const zshScript = `#compdef skillcheck
_skillcheck() {
  if ((CURRENT == 2)); then
    local -a offers=(
%s    )
    [[ $PREFIX == -* ]] && offers=('--help:show help' '--version:print the version')
    _describe command offers
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
%s  esac
}
if [[ $funcstack[1] == _skillcheck ]]; then
  _skillcheck "$@"
else
  compdef _skillcheck skillcheck
fi
`

func zshCompletion(commands []completedCommand) string {
	var names, cases strings.Builder
	for _, command := range commands {
		fmt.Fprintf(&names, "      %s\n", singleQuoted(command.name+":"+command.usage))
		fmt.Fprintf(&cases, "  %s)\n    _arguments -S \\\n", command.name)
		for _, flag := range command.flags {
			fmt.Fprintf(&cases, "      %s \\\n", singleQuoted(zshFlag(flag)))
		}
		rest := "*:path:_files"
		if len(command.arguments) > 0 {
			rest = "*:argument:(" + strings.Join(command.arguments, " ") + ")"
		}
		fmt.Fprintf(&cases, "      %s ;;\n", singleQuoted(rest))
	}
	return fmt.Sprintf(zshScript, &names, &cases)
}

// zshFlag writes a flag as _arguments takes it.
func zshFlag(flag completedFlag) string {
	name, usage := "--"+flag.name, "["+strings.NewReplacer("[", `\[`, "]", `\]`, ":", `\:`).Replace(flag.usage)+"]"
	if !flag.takesValue {
		return name + usage
	}
	action := " "
	if flag.takesFile {
		action = "_files"
	} else if len(flag.values) > 0 {
		action = "(" + strings.Join(flag.values, " ") + ")"
	}
	if flag.repeats && len(flag.values) > 0 {
		name, action = "*"+name, "_sequence compadd - "+strings.Join(flag.values, " ")
	}
	return name + "=" + usage + ":" + flag.name + ":" + action
}

func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
