package scan

import "testing"

func TestFolderVariables(t *testing.T) {
	for text, want := range map[string][]string{
		"bash $SKILL_DIR/scripts/a.sh":                            {"$SKILL_DIR"},
		`cd "${SKILL_DIR}" && "$SKILL_ROOT"/a.sh`:                 {"${SKILL_DIR}", "$SKILL_ROOT"},
		"${CLAUDE_PLUGIN_ROOT}/a ${CLAUDE_SKILL_DIR}/b":           {"${CLAUDE_PLUGIN_ROOT}", "${CLAUDE_SKILL_DIR}"},
		"SKILL_DIR=${CLAUDE_SKILL_DIR}\n$SKILL_DIR/a":             {"${CLAUDE_SKILL_DIR}"},
		"Read `$CLAUDE_SKILL_DIR/a.md` (it is short).":            {"$CLAUDE_SKILL_DIR"},
		"$SKILL_DIR/a\n\n`$SKILL_DIR` is the folder of this file": nil,
		"Replace `${SKILL_DIR}` with this folder: $SKILL_DIR/a":   nil,
		"Find this file's folder (`$SKILL_DIR`): $SKILL_DIR/a":    nil,
		"Run it (`$SKILL_DIR`): $SKILL_DIR/a":                     {"$SKILL_DIR"},
		"Set SKILL_DIR first, then run $SKILL_DIR/a":              nil,
		"Start from the base directory: $SKILL_DIR/a":             nil,
		"${PLUGIN_ROOT}/a ${CLAUDE_PLUGIN_DATA}/b":                {"${PLUGIN_ROOT}", "${CLAUDE_PLUGIN_DATA}"},
		"It lies in <CLAUDE_PLUGIN_DATA>/maps.":                   nil,
		"${SKILL_DIR:-.}/a":                                       nil,
		`\$SKILL_DIR/a`:                                           nil,
		`"command": "${CLAUDE_PLUGIN_ROOT}/hooks/a.sh"`:           nil,
		"$MY_SKILL_DIR/a $SKILL_DIRS $SKILL_NAME $PLUGIN_DIR/a":   nil,
	} {
		checkSpans(t, text, FolderVariables(text, "CLAUDE_", "CODEX_"), want...)
	}
}
