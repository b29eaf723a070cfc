package reference

import "testing"

// tripFiles holds nothing under references/, so that no test needs to link it all.
var tripFiles = files{
	"guides/rail.md": "", "guides/night trains.md": "", "guides/fare_table.md": "", "guides/料金.md": "", "guides/c#.md": "", "guides/50%25.md": "",
	"refunds.md": "", "scripts/fares.sh": "", "assets/map.png": "", "assets/templates/plan.md": "",
	"../hotel/SKILL.md": "", "../../docs/policy.md": "",
}

var linkTests = []struct{ body, want string }{
	{"[a](references/gone.md)", "link references/gone.md"},
	{"![a](assets/gone.png 'Map')", "link assets/gone.png"},
	{"[a]: gone.md", "link gone.md"},
	{"[a](./gone.md?raw=1#top)", "link gone.md as ./gone.md"},
	{"[a](gone.md:12)", "link gone.md"},
	{"[a](guides/day%20trains.md)", "link guides/day trains.md as guides/day%20trains.md"},
	{"[a](references/)", "link references as references/"},
	{"[a]({baseDir}/gone.md)", "link gone.md as {baseDir}/gone.md"},
	{"[a](../air/SKILL.md)", "link ../air/SKILL.md"},
	{"[a](rail.md)", "link rail.md, maybe guides/rail.md"},
	{"For example, see [a](gone.md).", "link gone.md"},
	{"Add a [guide](gone.md), such as [this](guides/gone.md).", "link gone.md; link guides/gone.md"},
	{"<step>\n[a](gone.md)\n</step>", "link gone.md"},

	{"[a](Guides/RAIL.md#top)", "link Guides/RAIL.md, is guides/rail.md, write guides/rail.md"},
	{"[a](./guides/Night%20Trains.md)", "link guides/Night Trains.md as ./guides/Night%20Trains.md, is guides/night trains.md, write ./guides/night%20trains.md"},
	{`[a](guides/Fare\_table.md)`, `link guides/Fare_table.md as guides/Fare\_table.md, is guides/fare_table.md`},
	{"[a](Guides/)", "link Guides as Guides/, is guides, write guides/"},
	{"[a](../Hotel/SKILL.md)", "link ../Hotel/SKILL.md, is ../hotel/SKILL.md, write ../hotel/SKILL.md"},

	{"[a](guides/rail.md#top) [b](./guides/rail.md?plain=1) [c](guides) [d](.) [e](#top)", ""},
	{"[a](guides/night%20trains.md) [b](<guides/night trains.md>) [c](guides/%E6%96%99%E9%87%91.md) [d](guides/料金.md)", ""},
	{`[a](guides\rail.md) [b](guides/fare\_table.md) [c](guides/c#.md) [d](guides/50%25.md)`, ""},
	{"[a](../trip/refunds.md) [b](skills/trip/refunds.md) [c](trip/refunds.md) [d](${CLAUDE_SKILL_DIR}/refunds.md)", ""},
	{"[a](https://example.com/a.md) [b](mailto:a@example.com) [c](//example.com/a.md) [d](example.com/a.md) [e](/docs/a.md) [f](/home/feed)", ""},
	{"[a](url) [b](path/to/file.md) [c]({name}.md) [d](references/<topic>.md) [e]($URL/a.md) [f](image.png) [g](...)", ""},
	{"Call handlers[name](event.data).\n\n[key: string]: Date.now", ""},
	{"Link each note, e.g. [Monday](monday.md). Write the summary to [a](out/summary.md).", ""},
	{"`[a](gone.md)` <!-- [b](gone.md) -->\n\n    [c](gone.md)\n\n~~~\n[d](references/gone.md)\n~~~", ""},
	{"```markdown\n# Readme\n```sh\nmake\n```\n[a](docs/gone.md)\n```\n", ""},
	{"```markdown\n# Readme\n```sh\nmake\n```\n\n[a](docs/gone.md)\n\n```markdown\n# Guide\n```\n\n[b](docs/lost.md)", "link docs/lost.md"},
	{"```markdown\n# Readme\n```\n[a](docs/gone.md)\n" + sh("make"), "link docs/gone.md"},
	{"```\nout/\n└── day-one.md\n```\n\n[a](./day-one.md) [b](day-two.md)", "link day-two.md"},
	{"```\ntrip/\n├── SKILL.md\n└── day-one.md\n```\n\n[a](day-one.md)", "link day-one.md"},

	{"[a](../hotel/SKILL.md) [b](../hotel/SKILL.md#top)", ""},
	{"[a](../../docs) [b](../../docs/#top)", "outside ../../docs x2"},
	{"[a](docs/policy.md)", "outside docs/policy.md, from work/repo"},
	{"[a](../../../../../far.md)", "outside ../../../../../far.md"},
	{"[a](file:///Users/kim/notes.md)", "outside /Users/kim/notes.md as file:///Users/kim/notes.md"},
	{"[a](/home/kim/trip/refunds.md)", "outside /home/kim/trip/refunds.md, is refunds.md"},
}

func TestLinks(t *testing.T) {
	for _, test := range linkTests {
		skill{body: test.body, files: tripFiles}.expect(t, test.want)
	}
}

func TestCaseIsNotMendedBetweenTwins(t *testing.T) {
	skill{body: "[a](Rail.md)", files: files{"RAIL.md": "", "rail.md": ""}}.expect(t, "link Rail.md, is RAIL.md")
}

func TestReferencesAreChecked(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"references/a.md", "[b](gone.md)", "link gone.md in references/a.md"},
		{"references/a.md", "[b](<long gone.md>)", "link long gone.md in references/a.md"},
		{"references/a.md", "[b]:\n  gone.md", "link gone.md in references/a.md"},
		{"references/a.md", "[b](../skill.md)", "link ../skill.md in references/a.md, is SKILL.md, write ../SKILL.md"},
		{"references/a.md", "See `references/gone.md`.", "text references/gone.md in references/a.md"},
		{"references/a.md", "[b](../SKILL.md) [c](references/a.md) [d](page.html) [e](../guide/) `[f](gone.md)`", ""},
		{"references/a.md", "Run `scripts/build.sh`.", ""},
		{"references/a.md", `Good: "See [the flags](reference/flags.md)."`, ""},
		{"references/a.md", "See [the flags](reference/flags.md).", "link reference/flags.md in references/a.md"},
		{"references/a.md", sh("SKILL_DIR=~/.claude/skills/hotel\nbash $SKILL_DIR/scripts/book.sh"), ""},
		{"archive/a.md", "[b](gone.md)", ""},
		{"references/report-template.md", "[b](gone.md)", ""},
		{"assets/a.md", "[b](gone.md)", ""},
		{"references/a.txt", "[b](gone.md)", ""},
	} {
		skill{body: "See " + test.name, files: files{test.name: test.text}}.expect(t, test.want)
	}
	skill{body: "Plan it.", files: files{"notes.md": "[b](gone.md)"}}.expect(t, "")
}
