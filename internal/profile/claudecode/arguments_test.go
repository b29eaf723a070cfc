package claudecode

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

func TestLiteralText(t *testing.T) {
	fenced := func(code string) string { return "```sh\n" + code + "\n```\n" }
	for _, c := range []struct {
		text           string
		takesArguments bool
		want           string
	}{
		{"Book $0 if it costs $2, or $1 per bag, or $3/month.", true, "$2 $1 $3"},
		{"Tip $1-$2, or give them $5.", false, "$1 $2 $5"},
		{"Tickets are $2 at the door, and the fee: $1.", false, "$2 $1"},
		{`It is \\$1 a day.`, false, "$1"},
		{fenced(`cp "$1" "$2"`), false, "$1 $2"},
		{fenced(`ls | awk '$1 > 2' > $0`), true, "$1"},
		{fenced(`ls | awk "{print $1}"`), true, "$1"},
		{"Write `SELECT 1 WHERE id = $1`.", false, "$1"},
		{"End with `Done !` and then `exit`.", false, "!`"},
		{"The form `` !`date` `` runs a command.", false, "!`"},
		{"Write !`<command>` and pay $3.", false, "$3 !`"},

		{`It is \$3, $1.50, $1,000, $0.02, $1k, US$2, $65 or $200.`, false, ""},
		{"Run `awk -F, '{print $2}'`.", false, ""},
		{"Fix issue $0 with priority $1. All of it: $ARGUMENTS, $ARGUMENTS[1].", false, ""},
		{"Status: $0, focus $1, then $2.", false, ""},
		{"Budget: $2", true, ""},
		{"Open `$0`, then run `gh issue view $1`.", false, ""},
		{"Review #$0:\n" + fenced("gh pr view $0"), false, ""},
		{fenced("awk '{print}' $1"), true, ""},
		{fenced(`echo "${1}" $HOME $(date) $`), false, ""},
		{"Status: !`git status`\n!`./scripts/context.sh`", false, ""},
		{"Prefix it with `!` or write `Done!` and `x`.", false, ""},
		{"Never closed !`", false, ""},
	} {
		inCode := func(offset int) bool { return strings.Count(c.text[:offset], "`")%2 == 1 }
		var got []string
		for _, span := range slices.Concat(literalArguments(c.text, c.takesArguments, inCode), literalCommands(c.text, commandMarks(c.text))) {
			got = append(got, span.Of(c.text))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestExpansions(t *testing.T) {
	for text, want := range map[string]string{
		"---\nname: a\n---\nPay $1 for $city.":                        "",
		"---\narguments: [city]\n---\nPay $1, not $12, $city $other.": "$1|$city",
		"---\nname: $ARGUMENTS\n---\n${CLAUDE_SESSION_ID} ${HOME}":    "${CLAUDE_SESSION_ID}",
		"Use $ARGUMENTS and $0, not $ARGUMENTS_X.":                    "$ARGUMENTS|$0",
		"!`date`\nWow!`no`\n```!\nls\n```\n":                          "!`date`|```!",
	} {
		s, err := skill.Open(bundle.Location{FS: fstest.MapFS{"a/SKILL.md": {Data: []byte(text)}}, Dir: "a"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, span := range expansions(s) {
			got = append(got, span.Of(text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
