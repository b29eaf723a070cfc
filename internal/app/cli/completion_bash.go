package cli

import (
	"fmt"
	"strings"
)

// bashScript needs neither the bash-completion package nor a bash newer than the 3.2 of macOS.
const bashScript = `_skillcheck() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} flags= offers= listed=
  # Bash makes three words of --flag=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD-2]}
  fi
  COMPREPLY=()
  [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *" -- "* ]] && return
  if ((COMP_CWORD == 1)); then
    flags='--help --version' offers='%s'
  else
    case ${COMP_WORDS[1]} in
%s    esac
  fi
  [[ $word == -* ]] && offers=$flags
  [[ $word == *,* ]] && listed=${word%%,*},
  COMPREPLY=($(compgen -P "$listed" -W "$offers" -- "${word##*,}"))
}
complete -o default -F _skillcheck skillcheck
`

func bashCompletion(commands []completedCommand) string {
	var names []string
	var cases strings.Builder
	for _, command := range commands {
		names = append(names, command.name)
		var flags []string
		var values strings.Builder
		for _, flag := range command.flags {
			flags = append(flags, "--"+flag.name)
			if flag.takesValue {
				fmt.Fprintf(&values, "        --%s) offers='%s' ;;\n", flag.name, strings.Join(flag.values, " "))
			}
		}
		fmt.Fprintf(&cases, "    %s)\n      flags='%s' offers='%s'\n      case $previous in\n%s      esac ;;\n",
			command.name, strings.Join(flags, " "), strings.Join(command.arguments, " "), &values)
	}
	return fmt.Sprintf(bashScript, strings.Join(names, " "), &cases)
}
