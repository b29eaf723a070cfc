package review

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// storyShell defines "skill DIR [BODY [DESCRIPTION [KEYS]]]" for the stories' scripts.
const storyShell = `skill() {
	mkdir -p "$1"
	printf -- '---\nname: %s\ndescription: %s\n%b---\n\n%b\n' "${1##*/}" "${3:-Use when the user asks about ${1##*/} timetables.}" "$4" "${2:-Look up ${1##*/}.}" >"$1/SKILL.md"
}
commit() { git add -A; git commit -qm step; }
put() { mkdir -p "$(dirname "$1")"; printf '%b\n' "$2" >"$1"; }
rename() { mkdir -p "$(dirname "$2")"; mv "$1" "$2"; sed "s/^name: .*/name: ${2##*/}/" "$2/SKILL.md" >new; mv new "$2/SKILL.md"; }
`

// told compares a change with main, and returns its skills, findings, notes and count of mended findings in short.
func told(t *testing.T, before, change string, options Options) (lines []string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the test needs git and a shell")
	}
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	script := storyShell + "git init -q -b main; git config user.name t; git config user.email t@example.com\n" + before + "\ncommit\n" + change
	if out, err := exec.Command("sh", "-ec", script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	dir, _ := os.Getwd()
	dir, err := disk.Real(disk.Path(dir))
	if err == nil {
		options.Workspace, err = workspace.Open(new(disk.FS), dir, "")
	}
	if err != nil {
		t.Fatal(err)
	}
	options.Base, options.Paths, options.Catalog.Targets = cmp.Or(options.Base, "main"), []string{dir}, runtimes.Choice{}.For
	report, err := Compare(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range report.Skills {
		lines = append(lines, string(s.Change)+" "+path.Dir(s.Path))
	}
	for _, result := range report.Results {
		for _, f := range result.Findings {
			lines = append(lines, fmt.Sprintf("%s %s %s:%d %s %s", f.Severity, f.Rule, disk.Relative(dir, f.Path), f.Line, f.Help, f.Excerpt.After))
		}
	}
	for _, note := range report.Notes {
		lines = append(lines, string(note.Kind)+": "+note.Text)
	}
	if report.Mended > 0 {
		lines = append(lines, fmt.Sprint("mended ", report.Mended))
	}
	return lines
}

func TestStories(t *testing.T) {
	const (
		dead     = `'See [it](references/gone.md).'`
		long     = `"$(seq 600)"`
		alike    = `"" 'Use when the user wants hotels booked or trips planned.'`
		mention  = "skill s/night-ferry; skill s/picnic 'Use the `night-ferry` skill.';"
		stale    = "warning skill-unknown s/picnic/SKILL.md:6"
		workflow = "put s/a/workflows/book.yaml 'nodes:\\n  - id: ask\\n    type: command\\n    prompt: Hotels in {{city}}\\n    saveTo: hotels';"
		declared = "'```skill-capabilities\\nworkflows:\\n  - path: workflows/%s.yaml\\n    description: Book\\n    inputVariables: [%s]\\n```\\nRun %[1]s, and show the hotels.'"
		hook     = `'{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make tidy"}]}]}}'`
	)
	var usual Options
	token := "aB3dE5gH7jK9mN1pQ" + "3sT5vW7yZ9bC1dE3fG5"
	second := Options{Flags: lint.Options{Edition: 2}}
	budget := func(tokens int) Options { return Options{Flags: lint.Options{MaxListingTokens: tokens}} }
	// Each line that is wanted starts one that is told.
	for name, c := range map[string]struct {
		before, change, want string
		options              Options
	}{
		"an old finding on a moved line": {"skill s/a " + dead, `skill s/a 'First.\n\nSee [it](references/gone.md).'`, "changed s/a", usual},
		"one mended and another made":    {"skill s/a " + dead, "skill s/a 'See [it](references/lost.md).'", "changed s/a|error reference-missing s/a/SKILL.md:6|mended 1", usual},
		"a copy brings its findings":     {"skill s/a " + dead, "mkdir t; cp -R s/a t/a", "added t/a|error reference-missing t/a/SKILL.md:6", usual},
		"a removal mends nothing":        {"skill s/a " + dead, "rm -r s", "removed s/a", usual},
		"only SKILL.md is deleted":       {"skill s/a; skill s/b 'See references/x.md.'; put s/b/references/x.md X", "rm s/b/SKILL.md", "removed s/b|warning skill-file-missing s/b:1", usual},
		"only a cache is left":           {"skill s/a; skill s/b; put .gitignore '*.pyc'", "rm s/b/SKILL.md; put s/b/scripts/x.pyc X", "removed s/b", usual},
		"a rename with edits":            {"skill s/a " + dead, "rename s/a t/b; echo More. >>t/b/SKILL.md", "renamed t/b", usual},
		"two unlike skills":              {"skill s/ferry", "rm -r s; skill s/bread 'Knead well.' 'Use when the user wants to bake a loaf.'", "added s/bread|removed s/ferry", usual},
		"a renamed reference":            {"skill s/a; put s/a/references/x.md Unlinked.", "mv s/a/references/x.md s/a/references/y.md", "changed s/a", usual},
		"a move to a stricter runtime":   {"skill s/a; put s/a/SKILL.md 'Only a body.'", "mkdir -p .codex/skills; mv s/a .codex/skills", "renamed .codex/skills/a", usual},
		"a nested skill":                 {"skill s/a; skill s/a/b", "echo More. >>s/a/b/SKILL.md", "changed s/a/b", usual},
		"an excluded skill":              {"skill s/a; put .skillcheck.yaml 'exclude: [t/]'", "skill t/b " + dead, "", usual},
		"a stricter configuration":       {"skill s/a " + long, `put .skillcheck.yaml 'rules: {body-too-long: error}'; echo 1 >>s/a/SKILL.md`, "changed s/a|settings: the configuration changes", usual},
		"a new ignore comment":           {"skill s/a " + long, `echo '<!-- skillcheck-ignore-file body-too-long: it is a table -->' >>s/a/SKILL.md`, `changed s/a|settings: a new comment hides the findings of "body-too-long"|mended 1`, usual},

		"a finding becomes graver": {
			"skill s/a " + long + "; put .skillcheck.yaml 'overrides: [{paths: [t], rules: {body-too-long: error}}]'", "mv s t", "renamed t/a|error body-too-long t/a/SKILL.md:6", usual,
		},
		"one credential for another": {"skill s/a 'Use ghp_" + token + ".'", "skill s/a 'Use ghp_" + token[1:] + "Z.'", "changed s/a|error secret s/a/SKILL.md:6|mended 1", usual},
		"a credential stays":         {"skill s/a 'Use ghp_" + token + ".'", "skill s/a 'Send ghp_" + token + ".'; rename s/a s/b", "renamed s/b", usual},
		"copies keep their own findings": {
			"skill x/s/a; skill y/s/a; put x/s/a/references/unlinked.md X", "mkdir p q; mv y p; mv x q", "renamed p/y/s/a|renamed q/x/s/a", usual,
		},
		"very many copies move": {
			"for i in $(seq 101); do skill x/$i/s/a; done; put x/7/s/a/references/unlinked.md X", "mv x y", strings.Repeat("renamed y/|", 101), usual,
		},
		"a file is no longer ignored": {"skill s/a; put s/a/references/x.md X; git add s; put .gitignore x.md", "rm .gitignore", "warning reference-unlinked s/a/references/x.md", usual},
		"a merge brings an old finding": {
			"skill s/a", "git checkout -qb other; skill s/b " + dead + "; commit; git checkout -q main; git merge -q --no-ff --no-commit other; skill s/a " + dead + "; git add -A",
			"changed s/a|added s/b|error reference-missing s/a/SKILL.md:6", Options{Base: "HEAD", Staged: true},
		},

		"dead paths move to a reference": {
			"skill s/a 'See [a](references/gone.md#top) and [b](scripts/my%20run.py).\\n\\nRead `references/lost.md`.'",
			"skill s/a 'See references/x.md.'; put s/a/references/x.md 'See [a](gone.md#top) and [b](../scripts/my%20run.py).\\n\\nRead `references/lost.md`.'", "changed s/a", second,
		},
		"one of two dead links moves": {
			"skill s/a '[a](references/gone.md) [b](references/gone.md)'", "skill s/a '[a](references/gone.md) [x](references/x.md)'; put s/a/references/x.md '[b](gone.md)'", "changed s/a", usual,
		},
		"a dead link is copied": {
			"skill s/a " + dead, "echo '[x](references/x.md)' >>s/a/SKILL.md; put s/a/references/x.md '[b](gone.md)'", "changed s/a|error reference-missing s/a/references/x.md:1", usual,
		},
		"a dead link moves, and another joins it": {
			"skill s/a " + dead, "skill s/a '[x](references/x.md)'; put s/a/references/x.md '[a](gone.md)\\n\\n[b](lost.md)'", "changed s/a|error reference-missing s/a/references/x.md:3", usual,
		},

		"a body passes the limit": {"skill s/a", "skill s/a " + long, "changed s/a|warning body-too-long s/a/SKILL.md:6", usual},
		"a long body grows":       {"skill s/a " + long, `skill s/a "$(seq 900)"`, "changed s/a|growth: it already had a body-too-long finding", usual},
		"a body triples":          {`skill s/a "$(seq 150)"`, `skill s/a "$(seq 450)"`, "changed s/a|growth: the body grows from", usual},
		"more hidden text":        {`skill s/a 'A\0342\0200\0256b'`, `printf 'C\342\200\256d\n' >>s/a/SKILL.md`, "changed s/a|error hidden-text s/a/SKILL.md:6", usual},

		"a reference goes": {
			"skill s/a 'See [it](references/x.md).'; put s/a/references/x.md X; skill s/b 'See references/x.md.'; put s/b/references/x.md Y", "rm -r s/a/references",
			`changed s/a|error reference-missing s/a/SKILL.md:6 This change removes "s/a/references/x.md"`, usual,
		},
		"a linked skill moves": {
			"skill s/b; skill s/a 'See [it](../b/SKILL.md#top).'", "rename s/b t/c", `renamed t/c|error reference-missing s/a/SKILL.md:6 This change breaks the path. Write "../../t/c/SKILL.md"`, usual,
		},
		"a file outside the skill goes": {"skill s/a 'See [it](../../docs/guide.md).'; put docs/guide.md Guide", "rm -r docs", "error reference-missing s/a/SKILL.md:6", usual},
		"a manifest loses its skill":    {`skill skills/a; skill skills/b; put .claude-plugin/plugin.json '{"name": "p", "skills": ["./skills/a", "./skills/b"]}'`, "rm -r skills/b", "removed skills/b|error manifest-path .claude-plugin/plugin.json:1", second},
		"a shared file changes":         {"skill s/a 'See references/x.md.'; put shared/x.md X; ln -s ../../shared s/a/references", `printf 'C\342\200\256d\n' >>shared/x.md`, "changed s/a|error hidden-text", usual},

		"a name is taken twice":       {"skill s/a; skill s/c", "cp -R s/a s/b", "added s/b|error name-collision s/a/SKILL.md:2|error name-collision s/b/SKILL.md:2|not-offered: ", usual},
		"an old overlap is renamed":   {"skill s/a " + alike + "; skill s/b " + alike, "rename s/a s/z", "renamed s/z", usual},
		"a listing was over already":  {"skill s/a; skill s/b", "skill s/c '' 'Use when the user wants to bake a loaf of rye or wheat bread at home.'", "added s/c|growth: it already had a listing-budget", budget(5)},
		"a listing passes its budget": {"skill s/a; skill s/b", "skill s/c", "added s/c|warning listing-budget", budget(30)},
		"a full listing is moved":     {"skill s/a; skill s/b", "mv s t", "renamed t/a|renamed t/b", budget(5)},

		"a removed name":        {mention, "rm -r s/night-ferry", "removed s/night-ferry|" + stale, usual},
		"a removed name, once":  {mention, "rm -r s/night-ferry", "removed s/night-ferry|" + stale, second},
		"only the name changes": {mention, "sed 's/^name: .*/name: boats/' s/night-ferry/SKILL.md >new; mv new s/night-ferry/SKILL.md", "changed s/night-ferry|" + stale, usual},
		"a plugin goes by the folder": {
			`put .claude-plugin/plugin.json '{"name": "p"}'; skill skills/night-ferry; put AGENTS.md 'Run /p:night-ferry now.'`,
			"sed 's/^name: .*/name: boats/' skills/night-ferry/SKILL.md >new; mv new skills/night-ferry/SKILL.md", "changed skills/night-ferry", usual,
		},
		"only the folder changes":     {mention, "mv s/night-ferry s/boats", "renamed s/boats", usual},
		"a copy keeps the name":       {mention + "skill t/night-ferry", "rm -r s/night-ferry", "removed s/night-ferry", usual},
		"a command takes the name":    {mention, "rm -r s/night-ferry; put commands/night-ferry.md Sail.", "removed s/night-ferry", usual},
		"another agent has a command": {"skill s/night-ferry; put other/commands/night-ferry.md 'Run as `/night-ferry`.'", "rm -r s", "removed s/night-ferry", usual},
		"an agent's command takes it": {mention, "rm -r s/night-ferry; put .opencode/commands/night-ferry.md Sail.", "removed s/night-ferry", usual},
		"a comment hides the mention": {
			"skill s/night-ferry; skill s/picnic '<!-- skillcheck-ignore skill-unknown: it is installed apart -->\\nUse `/night-ferry`.\\n\\nOr `/night-ferry`.'", "rm -r s/night-ferry",
			"removed s/night-ferry|warning skill-unknown s/picnic/SKILL.md:9", usual,
		},
		"the rule is off for one skill": {
			mention + "put .skillcheck.yaml 'overrides: [{paths: [picnic], rules: {skill-unknown: off}}]'", "rm -r s/night-ferry", "removed s/night-ferry", usual,
		},
		"one word in another plugin": {
			`put q/.claude-plugin/plugin.json '{"name": "q"}'; skill p/skills/ferry; skill q/skills/a 'Use the "ferry" skill.'`, "rm -r p",
			"removed p/skills/ferry|info skill-unknown q/skills/a/SKILL.md:6", usual,
		},
		"an excerpt cuts a credential": {
			"skill s/night-ferry; put AGENTS.md 'Run /night-ferry with the key of the harbour office, ghp_" + token + ".'", "rm -r s",
			"removed s/night-ferry|warning skill-unknown AGENTS.md:1 Name the skill that takes its place, or take the mention out.  with the key of the harbour office, ghp_***", usual,
		},
		"the past ends with its line":   {"skill s/night-ferry; put AGENTS.md 'Formerly `/night-ferry`, or `/night-ferry`.\\nRun `/night-ferry`.'", "rm -r s", "removed s/night-ferry|warning skill-unknown AGENTS.md:2", usual},
		"the rule is off":               {mention + "put .skillcheck.yaml 'rules: {skill-unknown: off}'", "rm -r s/night-ferry", "removed s/night-ferry", usual},
		"a link to the removed skill":   {"skill s/b; skill s/a 'See [it](../b/SKILL.md).'", "rm -r s/b", "removed s/b|error reference-missing s/a/SKILL.md:6", usual},
		"other plugins and plain words": {"skill s/ferry; skill s/a 'Take a ferry. Run `/other:ferry` or `/ferry:book`.'", "rm -r s/ferry", "removed s/ferry", usual},
		"files outside skills": {
			"skill s/night-ferry; for f in AGENTS README CHANGELOG; do put $f.md 'Run `/night-ferry`.'; done; put NOTES.md 'Formerly `/night-ferry`.'", "rm -r s",
			"removed s/night-ferry|warning skill-unknown AGENTS.md:1|info skill-unknown README.md:1", usual,
		},

		"hidden from the model": {"skill .claude/skills/a", `skill .claude/skills/a '' '' 'disable-model-invocation: true\n'`, "changed .claude/skills/a|not-offered: on Claude Code it is no longer offered", usual},
		"pushed over the budget": {
			`for i in $(seq 15); do skill .claude/skills/k$i '' "Use when $(seq -s ' ' ${i}1000 ${i}1212)"; done`, `for i in 0 1 2; do skill .claude/skills/a$i '' "Use when $(seq -s ' ' 7${i}1000 7${i}1200)"; done`,
			"added .claude/skills/a0|added .claude/skills/a1|added .claude/skills/a2|not-offered: on Claude Code the model is now shown only its name|not-offered: ", Options{Flags: lint.Options{Only: []string{"secret"}}},
		},
		"a link is removed":       {"skill s/a; mkdir -p .claude/skills; ln -s ../../s/a .claude/skills/a", "rm -r .claude", `not-offered: on Claude Code it is no longer offered to the model, since it has left ".claude/skills"`, usual},
		"new scripts":             {"skill s/a; put s/a/scripts/old.py 1", "cd s/a; mv scripts/old.py scripts/moved.py; put scripts/new.py 2; put assets/sample.js 3", `changed s/a|script: it has a new script, "scripts/new.py"`, usual},
		"wider tools":             {`skill s/a '' '' 'allowed-tools: Read, Bash(git:*)\n'`, `skill s/a '' '' 'allowed-tools: [Read(x), "Bash(git log:*)", "Bash(gitk)"]\n'`, `changed s/a|allowed-tools: allowed-tools newly lets it use "Bash(gitk)" without`, usual},
		"the same tools, respelt": {`skill s/a '' '' 'allowed-tools: Bash(*)\n'`, `skill s/a '' '' 'allowed-tools: Bash\n'`, "changed s/a", usual},
		"a skill's hook":          {"skill s/a", `skill s/a '' '' 'hooks:\n  Stop:\n    - hooks:\n        - command: make tidy\n'`, `changed s/a|hook: a new or changed hook runs "make tidy"`, usual},
		"a plugin's hook":         {"skill p/skills/a", "put p/hooks/hooks.json " + hook, `hook: a new or changed hook runs "make tidy"`, usual},
		"a moved hook":            {"skill p/skills/a; put p/hooks/hooks.json " + hook, "mv p q", "renamed q/skills/a", usual},
		"a workflow's call": {
			workflow + "skill s/a " + fmt.Sprintf(declared, "book", "city"),
			"sed s/city/town/ s/a/workflows/book.yaml >s/a/workflows/reserve.yaml; rm s/a/workflows/book.yaml; skill s/a " + fmt.Sprintf(declared, "reserve", "town"),
			`changed s/a|workflow: the workflow "a/book" now has the ID "a/reserve"|workflow: the inputs of the workflow "a/reserve" gain "town", and lose "city"`, usual,
		},
		"a request is taken": {
			`skill s/a '' 'Use when the user asks which boat reaches an island.'; put s/a/evals/triggers.json '[{"query": "night ferry cabin to the island", "should_trigger": true}]'`,
			"skill s/b '' 'Use when the user wants a cabin on a night ferry.'", `added s/b|wording: by wording alone, its own request "night ferry cabin to the island" no longer matches it best; "b" is now closer`, usual,
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := told(t, c.before, c.change, c.options)
			want := strings.FieldsFunc(c.want, func(r rune) bool { return r == '|' })
			if !slices.EqualFunc(got, want, strings.HasPrefix) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}
