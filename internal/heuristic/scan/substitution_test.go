package scan

import (
	"slices"
	"testing"
)

func TestSubstitutions(t *testing.T) {
	tests := []struct {
		text           string
		takesArguments bool
		want           []string
	}{
		{"Allow $0.80 a serving and $1,500 a year.", false, []string{"$0", "$1"}},
		{"Book $0 if it costs $2, or $1 per bag, or $3/month, or $25.", true, []string{"$2", "$1", "$3", "$25"}},
		{"Tip $1-2, or give them $5.", false, []string{"$1", "$5"}},
		{"Tickets are $2 at the door, and the fee: $1.", false, []string{"$2", "$1"}},
		{`It is \\$1.50.`, false, []string{"$1"}},
		{fenced(`cp "$1" "$2"`), false, []string{"$1", "$2"}},
		{fenced("ls | awk '{print $1}' > $0"), true, []string{"$1"}},
		{"Run `awk -F, '{print $2}'`.", false, []string{"$2"}},
		{"Write `SELECT 1 WHERE id = $1`.", false, []string{"$1"}},
		{"End with `Done !` and then `exit`.", false, []string{"!`"}},
		{"The form `` !`date` `` runs a command.", false, []string{"!`"}},
		{"Write !`<command>` and pay $1.50.", false, []string{"!`", "$1"}},

		{`It is \$1.50, $1M, $500k or $200.`, false, nil},
		{"Fix issue $0 with priority $1. All of it: $ARGUMENTS, $ARGUMENTS[1].", false, nil},
		{"Status: $0, focus $1, then $2.", false, nil},
		{"Budget: $2", true, nil},
		{"Open `$0`, then run `gh issue view $1`.", false, nil},
		{"Review #$0:\n" + fenced("gh pr view $0"), false, nil},
		{fenced("gh issue view $1"), true, nil},
		{fenced("awk '{print}' $1"), true, nil},
		{fenced(`echo "${1}" $HOME $(date)`), false, nil},
		{"Status: !`git status`\n!`./scripts/context.sh`", false, nil},
		{"Prefix it with `!` or write `Done!` and `x`.", false, nil},
		{"Never closed !`", false, nil},
	}
	for _, test := range tests {
		var got []string
		for _, found := range Substitutions(test.text, test.takesArguments, inCodeOf(test.text)) {
			got = append(got, found.Of(test.text))
			if (found.Kind == Command) != (test.text[found.Start] == '!') {
				t.Errorf("in %q, %q has kind %d", test.text, found.Of(test.text), found.Kind)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("Substitutions(%q, %v) = %q, want %q", test.text, test.takesArguments, got, test.want)
		}
	}
}
