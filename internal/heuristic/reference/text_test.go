package reference

import (
	"slices"
	"strings"
	"testing"
)

var textTests = []struct{ body, want string }{
	{"See references/gone.md.", "text references/gone.md"},
	{"Fares are in **references/gone.md**, line 3.", "text references/gone.md"},
	{"Read @references/gone.md#top or _references/lost.md_", "text references/gone.md; text references/lost.md"},
	{"To write the plan, read `references/gone.md`.", "text references/gone.md"},
	{"For an example, see `references/gone.md`.", "text references/gone.md"},
	{"| Create a plan | `references/gone.md` |", "text references/gone.md"},
	{"Use this skill's `scripts/gone.py`.", "text scripts/gone.py"},
	{"For cities like Oslo, read `references/gone.md` to check that a fare exists.", "text references/gone.md"},
	{"Create the plan from `assets/a.md`. Copy `assets/b.md` to the project.", "text assets/a.md; text assets/b.md"},
	{"- **Examples**: `references/examples.md`", "text references/examples.md"},
	{"In this skill: `scripts/gone.py`", "text scripts/gone.py"},
	{"To set up the project, run `scripts/gone.sh`.", "text scripts/gone.sh"},
	{"To look for a fare, read `references/gone.md`.", "text references/gone.md"},
	{"Read `../air/SKILL.md` first.", "text ../air/SKILL.md"},
	{"```python\n# See references/gone.md\n```", "text references/gone.md"},
	{"See guides/fare_tabel.md.", "text guides/fare_tabel.md, maybe guides/fare_table.md"},
	{`Read references\gone.md.`, `text references/gone.md as references\gone.md`},
	{"See guides/gone.md.", "text guides/gone.md"},
	{"- **Output format**: `references/gone.md`", "text references/gone.md"},
	{"Do not guess: it is in `references/gone.md`.", "text references/gone.md"},
	{"| By air | `guides/gone.md` |", "text guides/gone.md"},
	{"See references/rail.md.", "text references/rail.md, maybe guides/rail.md"},
	{"詳細はreferences/gone.mdを参照。", "text references/gone.md"},
	{"详见：`references/退款.md`。", "text references/退款.md"},
	{sh("python3 -u scripts/gone.py --out assets/out.png"), "text scripts/gone.py"},
	{sh("./scripts/gone.sh"), "text scripts/gone.sh as ./scripts/gone.sh"},
	{sh("cd $SKILL_DIR\nbash scripts/gone.sh"), "text scripts/gone.sh"},

	{"Read REFUNDS.md first.", "text REFUNDS.md, is refunds.md, write refunds.md"},
	{"Read guides/Rail.md first.", "text guides/Rail.md, is guides/rail.md, write guides/rail.md"},
	{"Run `$SKILL_DIR/Scripts/fares.sh`.", "text Scripts/fares.sh as $SKILL_DIR/Scripts/fares.sh, is scripts/fares.sh, write $SKILL_DIR/scripts/fares.sh"},
	{`Read guides\Rail.md first.`, `text guides/Rail.md as guides\Rail.md, is guides/rail.md, write guides\rail.md`},
	{`Read Guides\rail.md first.`, `text Guides/rail.md as Guides\rail.md, is guides/rail.md, write guides\rail.md`},
	{"Read PLAN.md, Rail.md, skill.md and notes.md.", ""},
	{"Write REFUNDS.md. Then read REFUNDS.md aloud.", ""},

	{"Run `sh scripts/fares.sh` on `templates/plan.md`; see guides/料金.mdを and `guides/night trains.md`.", ""},
	{"Edit `src/app.ts`, `docs/guide.md`, `.github/ci.yml`, `../notes.md` and `Assets/Player.cs`.", ""},
	{"Styles go in `assets/css/site.css`, views in `resources/views/home.php`.", ""},
	{"Split it up (e.g. `references/air.md`), as a `scripts/split.py` script would.", ""},
	{"Keep notes in files such as\n`references/air.md`.", ""},
	{"Save the plan to `assets/out.png`. Then open `assets/out.png`.", ""},
	{"Create a migration script `scripts/migrate.py`. It writes `assets/a.png` and `assets/b.png`.", ""},
	{"Check whether `scripts/a.sh` is there. Never call `scripts/b.sh`. In the target repo, run `scripts/c.sh`.", ""},
	{"See `/travel:hotel`'s `references/rooms.md`.", ""},
	{"For leg N, read `guides/railN.md`.", ""},
	{"## Template\n\n### Last step\n\n" + sh("./scripts/gone.sh"), ""},
	{"```json\n{\"command\": \"sh ${ANY_PLUGIN_ROOT}/scripts/gone.sh\"}\n```", ""},
	{"結果を `assets/out.png` に保存する。", ""},
	{"Run the project's `scripts/test.sh`, then your `scripts/lint.sh`.", ""},
	{"See `references/rooms.md` in the hotel skill.", ""},
	{"Read `references/local.md` if it exists.", ""},
	{"See references/<city>.md, references/*.md, references/{a,b}.md and scripts/your_script.py.", ""},
	{"See https://example.com/references/gone.md?at=scripts/gone.py and main:scripts/gone.py.", ""},
	{"See references/配下のrail.md.", ""},
	{"<!-- See references/gone.md -->\n\nSee [references/gone.md](https://example.com).", ""},
	{sh("fares > assets/a.png\ncp a/b.png assets/b.png\n# scripts/gone.py\npython -m pytest scripts/gone.py"), ""},
	{sh("cd app\npython scripts/gone.py"), ""},
	{"```yaml\nrun: python scripts/gone.py\n```\n\n```markdown\nRun $SKILL_DIR/scripts/gone.py\n```", ""},

	{sh("bash $SKILL_DIR/scripts/fares.sh > $SKILL_DIR/assets/out.png\ncat $SKILL_DIR/cache.json $SKILL_DIR/.env"), ""},
	{sh("bash $BASE_DIR/scripts/gone.sh ~/.claude/skills/hotel/scripts/gone.sh"), ""},
	{sh("for SKILL_DIR in *; do\n  bash $SKILL_DIR/scripts/test.sh\ndone"), ""},
	{sh("SKILL_DIR=~/.claude/skills/hotel\nbash $SKILL_DIR/scripts/test.sh"), ""},

	{sh("SKILL_DIR=\"\"\nSKILL_DIR=\"$HOME/.claude/skills/trip/scripts\"\nbash $SKILL_DIR/fares.sh"), ""},
	{sh("SKILL_DIR=\"$1\"\nbash $SKILL_DIR/scripts/test.sh"), ""},
	{sh("SKILL_DIR=~/.claude/skills/trip/\nbash $SKILL_DIR/scripts/gone.sh"), "text scripts/gone.sh as $SKILL_DIR/scripts/gone.sh"},
	{sh("bash ${BIG_HOTEL_PLUGIN_ROOT}/scripts/gone.sh"), ""},
	{"See `references/rooms.md` in the big old `hotel` skill.", ""},

	{"Run `sh /Users/kim/skills/trip/scripts/fares.sh`.", "outside /Users/kim/skills/trip/scripts/fares.sh, is scripts/fares.sh"},
	{sh("sh /home/kim/old/scripts/fares.sh"), "outside /home/kim/old/scripts/fares.sh, is scripts/fares.sh"},
	{`Run C:\Users\kim\trip\scripts\fares.sh`, `outside C:/Users/kim/trip/scripts/fares.sh as C:\Users\kim\trip\scripts\fares.sh, is scripts/fares.sh`},
	{"Read $HOME/code/trip/refunds.md.", "outside ~/code/trip/refunds.md as $HOME/code/trip/refunds.md, is refunds.md"},
	{"Read /Users/kim/notes.md, /etc/trip/refunds.md and /Users/you/trip/refunds.md.", ""},
	{"Copy it to ~/trip/refunds.md.", ""},
	{sh("cd /home/kim/skills/trip"), "outside /home/kim/skills/trip, is ."},
	{sh("sh $HOME/.agent/skills/trip/scripts/fares.sh"), "outside scripts/fares.sh as $HOME/.agent/skills/trip/scripts/fares.sh, is scripts/fares.sh"},

	{sh("scripts/fares.sh --all\nls && \"$SKILL_DIR/scripts/fares.sh\""), "run scripts/fares.sh x2"},
	{"First run `./scripts/fares.sh`.", "run scripts/fares.sh as ./scripts/fares.sh"},
	{"`scripts/fares.sh` lists them.\n\n```\nscripts/fares.sh\n```\n" + sh("cat \\\n  scripts/fares.sh"), ""},
	{"Fares: @guides/rail.md", "import guides/rail.md"},
}

func TestPathsInText(t *testing.T) {
	for _, test := range textTests {
		skill{body: test.body, files: tripFiles}.expect(t, test.want)
	}
}

func TestPrefixesForTheSkillFolder(t *testing.T) {
	for _, prefix := range []string{
		"$SKILL_DIR", "${SKILL_DIR}", `"$SKILL_DIR"`, "${CLAUDE_SKILL_DIR}", "%SKILL_DIR%", "SKILL_DIR", "${SKILL_ROOT:-.}",
		"{baseDir}", "{{skill_path}}", "<skill-dir>", "<path to this skill dir>", "${CLAUDE_PLUGIN_ROOT}/skills/trip",
		".agents/skills/trip", "skills/trip", "trip", "/path/to/trip", "/mnt/skills/user/trip",
	} {
		note := map[bool]string{true: "outside scripts/fares.sh as " + prefix + "/scripts/fares.sh, is scripts/fares.sh"} // a fault only in a plugin
		skill{body: sh("bash " + prefix + "/scripts/fares.sh"), files: tripFiles}.expect(t, note[prefix == ".agents/skills/trip" || prefix == "skills/trip"])
		skill{body: sh("bash " + prefix + "/scripts/gone.sh"), files: tripFiles}.expect(t, "text scripts/gone.sh as "+prefix+"/scripts/gone.sh")
	}
}

func TestPluginRoot(t *testing.T) {
	skill{
		body:  sh("bash ${CLAUDE_PLUGIN_ROOT}/scripts/setup.sh\nbash ${CLAUDE_PLUGIN_ROOT}/scripts/gone.sh"),
		files: files{"../../.claude-plugin/plugin.json": "", "../../scripts/setup.sh": ""},
	}.expect(t, "text scripts/gone.sh as ${CLAUDE_PLUGIN_ROOT}/scripts/gone.sh")
}

func TestRootOfAPluginInsideTheSkill(t *testing.T) {
	skill{body: "See kit/commands/book.md.", files: files{
		"kit/commands/book.md": sh("bash ${PLUGIN_ROOT}/scripts/book.sh\nbash ${PLUGIN_ROOT}/scripts/gone.sh"), "kit/scripts/book.sh": "",
	}}.expect(t, "text scripts/gone.sh as ${PLUGIN_ROOT}/scripts/gone.sh in kit/commands/book.md")
}

func TestAbsentFolderNeedsMoreEvidence(t *testing.T) {
	for body, want := range map[string]string{
		"Run `python scripts/gone.py`.":                  "text scripts/gone.py",
		"See `assets/gone.json`.":                        "text assets/gone.json",
		"## Resources\n\n- `templates/gone.html`: a map": "text templates/gone.html",
		"## Steps\n\n- `templates/base.html` is cached":  "",
		"Run `./scripts/deploy.sh`.":                     "",
		"CI fails when `scripts/deploy.sh` changes.":     "",
		"## Example\n\n" + sh("python scripts/gone.py"):  "",
		sh("npm install\nnode scripts/seed.js"):          "",
		"See guides/gone.md.":                            "",
	} {
		skill{body: body}.expect(t, want)
	}
}

func TestResourcesMayBeTheProjects(t *testing.T) {
	for name, isDoubtful := range map[string]bool{"resources/app.edn": true, "resources/fares.md": false} {
		s := skill{body: "This builds a project. Read `" + name + "`."}
		if missing := s.analyzeAt(s.location()).Missing; len(missing) != 1 || missing[0].Doubtful != isDoubtful {
			t.Errorf("%s: got %+v, want one that is doubtful: %t", name, missing, isDoubtful)
		}
	}
}

func TestSkillAboutSkills(t *testing.T) {
	const body = "Put schemas aside, so `references/schema.md` loads late."
	lesson := strings.Repeat("Keep SKILL.md short. ", 4)
	skill{body: lesson + body}.expect(t, "")
	skill{body: lesson + "See references/gone.md.", files: files{"references/a.json": ""}}.expect(t, "text references/gone.md")
	skill{name: "skill-creator", body: "Schemas are in `references/schema.md`."}.expect(t, "text references/schema.md")
}

func TestNeighboursFile(t *testing.T) {
	beside := files{"../hotel/references/rooms.md": ""}
	skill{body: "The hotel part comes next. See `references/rooms.md`.", files: beside}.expect(t, "")
	skill{body: "See `references/rooms.md`.", files: beside}.expect(t, "text references/rooms.md")
	skill{body: "For the hotel, see [rooms](references/rooms.md).", files: beside}.expect(t, "link references/rooms.md, maybe ../hotel/references/rooms.md")
}

func TestIgnoredLibraryScriptIsStillMissing(t *testing.T) {
	s := skill{body: "Run `sh $SKILL_DIR/scripts/lib/dig.sh`, then run `node $SKILL_DIR/scripts/lib/built.js`."}
	location := s.location()
	location.Ignored = func(name string) bool { return strings.Contains(name, "/lib/") }
	if got := describe(s.analyzeAt(location)); len(got) != 1 || !strings.Contains(got[0], "scripts/lib/dig.sh") {
		t.Errorf("got %q, want only scripts/lib/dig.sh", got)
	}
}

func TestIgnoredFileMayBeAbsent(t *testing.T) {
	s := skill{body: "Read references/private.md and references/gone.md."}
	location := s.location()
	location.Ignored = func(name string) bool { return strings.HasSuffix(name, "/private.md") }
	if got, want := describe(s.analyzeAt(location)), []string{"text references/gone.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinkToIgnoredFile(t *testing.T) {
	s := skill{body: "Edit [the settings](local.json), and run [the tool](scripts/gone.js)."}
	location := s.location()
	location.Ignored = func(name string) bool { return !strings.HasSuffix(name, ".md") }
	if got, want := describe(s.analyzeAt(location)), []string{"link scripts/gone.js"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
