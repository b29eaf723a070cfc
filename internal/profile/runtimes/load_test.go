package runtimes

import (
	"cmp"
	"reflect"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/claudecode"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
)

// What a runtime makes of a skill is written "name|description", as the model is shown them, or as one of these.
const (
	asWritten = "bees|Keeps hives"
	rejected  = "rejected"
	lost      = "lost" // it loads without its frontmatter
)

func outcome(view profile.View) string {
	switch {
	case view.Rejected != "":
		return rejected
	case view.HeaderLost:
		return lost
	}
	return view.Label + "|" + view.Summary
}

// outcomes maps names of targets, separated by spaces, to what they make of a skill.
type outcomes map[string]string

func TestLoad(t *testing.T) {
	const strict, lenient = "abhed agentskills generic", "gemihub obsidian focus"
	const lineBased, untrimmed = "abhed focus", "gemihub obsidian generic"
	long := func(n int) string { return strings.Repeat("é", n) }
	for name, c := range map[string]struct {
		file, text string
		most       string // what the targets that are not in except make of it
		except     outcomes
	}{
		"sound":            {text: sound, most: asWritten},
		"no frontmatter":   {text: "Smoke first.\n", most: lost, except: outcomes{strict: rejected}},
		"empty file":       {text: "", most: lost, except: outcomes{strict: rejected}},
		"unclosed":         {text: "---\nname: bees\ndescription: Keeps hives\n", most: lost, except: outcomes{strict: rejected}},
		"not UTF-8":        {text: sound + "\xe9", most: rejected},
		"over the limit":   {text: sound + strings.Repeat("bee ", 1<<18), most: rejected},
		"byte-order mark":  {text: "\ufeff" + sound, most: rejected, except: outcomes{"gemihub obsidian focus": lost, "generic": asWritten}},
		"CRLF":             {text: strings.ReplaceAll(sound, "\n", "\r\n"), most: asWritten, except: outcomes{"focus": lost}},
		"blank first line": {text: "\n" + sound, most: rejected, except: outcomes{lenient: lost, "abhed": asWritten}},
		"space after the opening line": {text: "--- " + sound[3:], most: asWritten,
			except: outcomes{"gemihub obsidian focus": lost}},
		"text after the closing line": {text: strings.Replace(sound, "---\nS", "--- end\nS", 1), most: asWritten,
			except: outcomes{"gemihub focus": lost, "generic": rejected}},
		"closed by dots":           {text: strings.Replace(sound, "---\nS", "...\nS", 1), most: lost, except: outcomes{strict: rejected}},
		"ends on the closing line": {text: strings.TrimSuffix(sound, "\nSmoke first.\n"), most: asWritten, except: outcomes{"abhed": rejected, "focus": lost}},

		"colon": {text: described("Keeps: hives"), most: "bees|Keeps: hives", except: outcomes{"gemihub obsidian": lost, "agentskills generic": rejected}},
		"hash":  {text: described("Keeps hives #3"), most: asWritten, except: outcomes{lineBased: "bees|Keeps hives #3"}},
		"dashes": {text: described("Keeps hives --- and wax"), most: "bees|Keeps hives --- and wax",
			except: outcomes{"agentskills": asWritten}},
		"wrapped":      {text: described("Keeps\n  hives"), most: asWritten, except: outcomes{lineBased: "bees|Keeps"}},
		"on next line": {text: described("\n  Keeps hives"), most: asWritten, except: outcomes{"abhed": rejected, "focus": "bees|"}},
		"folded":       {text: described(">\n  Keeps\n  hives"), most: asWritten, except: outcomes{"focus": "bees|>", untrimmed: asWritten + "\n"}},
		"folded paragraphs": {text: described(">-\n  Keeps\n\n  hives"), most: "bees|Keeps\nhives",
			except: outcomes{"abhed": asWritten, "focus": "bees|>-"}},
		"literal":        {text: described("|\n  Keeps\n  hives"), most: "bees|Keeps\nhives", except: outcomes{"focus": "bees||", untrimmed: "bees|Keeps\nhives\n"}},
		"rare marker":    {text: described(">+\n  Keeps hives"), most: asWritten, except: outcomes{lineBased: "bees|>+", untrimmed: asWritten + "\n"}},
		"quoted":         {text: described(`"Keeps hives"`), most: asWritten, except: outcomes{"focus": `bees|"Keeps hives"`}},
		"unpaired quote": {text: described(`Keeps "hives"`), most: `bees|Keeps "hives"`, except: outcomes{"abhed": `bees|Keeps "hives`}},
		"escape": {text: described(`'Keeps Ann''s hives'`), most: "bees|Keeps Ann's hives",
			except: outcomes{"abhed": "bees|Keeps Ann''s hives", "focus": "bees|'Keeps Ann''s hives'"}},
		"anchor": {text: described("&a Keeps hives"), most: asWritten, except: outcomes{lineBased: "bees|&a Keeps hives", "agentskills": rejected}},

		"nested keys": {text: described("Keeps hives\nmetadata:\n  name: Ann\n  description: A keeper"), most: asWritten, except: outcomes{lineBased: "Ann|A keeper"}},
		"list item":   {text: described("Keeps hives\nallowed-tools:\n  - name: Ann"), most: asWritten},
		"comment":     {text: described("Keeps hives\n# name: Ann"), most: asWritten},
		"repeated key": {text: described("Keeps wasps\ndescription: Keeps hives"), most: lost,
			except: outcomes{lineBased: asWritten, "agentskills generic": rejected}},
		"capital key": {text: header("name: bees\nDescription: Keeps hives"), most: "bees|",
			except: outcomes{"abhed": asWritten, "agentskills generic": rejected}},
		"bullets": {text: described("Keeps hives\nallowed-tools:\n  * Read"), most: asWritten,
			except: outcomes{"obsidian": lost, "agentskills generic": rejected}},
		"brackets":         {text: described("Keeps hives\nallowed-tools: [Read]"), most: asWritten, except: outcomes{"agentskills": rejected}},
		"key of one's own": {text: described("Keeps hives\nowner: Ann"), most: asWritten, except: outcomes{"agentskills": rejected}},
		"text as metadata": {text: described("Keeps hives\nmetadata: none"), most: asWritten},
		"when_to_use": {text: described("Keeps hives\nwhen_to_use: In spring"), most: asWritten,
			except: outcomes{"agentskills": rejected}},

		"no name":    {text: header("description: Keeps hives"), most: asWritten, except: outcomes{"agentskills": rejected}},
		"other name": {text: header("name: hives\ndescription: Keeps hives"), most: "hives|Keeps hives", except: outcomes{"agentskills": rejected}},
		"long name": {text: header("name: " + long(65) + "\ndescription: Keeps hives"), most: long(65) + "|Keeps hives",
			except: outcomes{"agentskills": rejected}},
		"no description":   {text: header("name: bees") + "\nThen lift the lid.\n", most: "bees|", except: outcomes{strict: rejected}},
		"300 characters":   {text: described(long(300)), most: "bees|" + long(300)},
		"1,024 characters": {text: described(long(1024)), most: "bees|" + long(1024), except: outcomes{"abhed": "bees|" + long(299) + "…"}},
		"1,537 characters": {text: described(long(1537)), most: "bees|" + long(1537), except: outcomes{
			"abhed": "bees|" + long(299) + "…", "agentskills": rejected,
		}},
		"skill.md": {file: "skills/bees/skill.md", text: sound, most: rejected, except: outcomes{"gemihub agentskills generic": asWritten}},
		"Skill.md": {file: "skills/bees/Skill.md", text: sound, most: rejected, except: outcomes{"gemihub generic": asWritten}},
	} {
		t.Run(name, func(t *testing.T) {
			wants := map[*profile.Profile]string{}
			for names, want := range c.except {
				for name := range strings.FieldsSeq(names) {
					wants[named(t, name)] = want
				}
			}
			// The agents are held to their recorded answers, in internal/app/catalog.
			for name := range strings.FieldsSeq(strict + " " + lenient) {
				target := named(t, name)
				view := load(t, target, cmp.Or(c.file, beesFile), c.text)
				if want := cmp.Or(wants[target], c.most); outcome(view) != want {
					t.Errorf("%s: got %q (%s), want %q", target.Name, outcome(view), view.Rejected, want)
				}
			}
		})
	}
}

func TestTools(t *testing.T) {
	const legacy = "name: Bee Keeper\nworkflows:\n  - path: workflows/old.yaml"
	block := func(content string) string { return "```skill-capabilities\n" + content + "\n```\n" }
	entry := func(lines string) string { return sound + block("workflows:\n  - "+lines) }
	weigh := block("workflows:\n  - path: workflows/weigh.yaml")
	old := []profile.Tool{{ID: "bees/old", Path: "workflows/old.yaml"}}
	weighed := []profile.Tool{{ID: "bees/weigh", Path: "workflows/weigh.yaml"}}
	for name, c := range map[string]struct {
		target *profile.Profile
		text   string
		want   []profile.Tool
	}{
		"legacy list":                  {gemihub.Profile, header(legacy), old},
		"the block wins":               {gemihub.Profile, header(legacy) + weigh, weighed},
		"even without workflows":       {gemihub.Profile, header(legacy) + block("owner: Ann"), nil},
		"an invalid block falls back":  {gemihub.Profile, header(legacy) + block("- weigh") + weigh, old},
		"an empty block runs on":       {gemihub.Profile, header(legacy) + "```skill-capabilities\n```\n" + weigh, old},
		"tildes are not seen":          {gemihub.Profile, sound + strings.ReplaceAll(weigh, "```", "~~~"), nil},
		"a comment does not hide it":   {gemihub.Profile, sound + "<!--\n" + weigh + "-->\n", weighed},
		"lost frontmatter loses lists": {gemihub.Profile, header(legacy + "\nname: again"), nil},
		"but not the block":            {gemihub.Profile, header(legacy+"\nname: again") + weigh, weighed},
		"CRLF":                         {gemihub.Profile, strings.ReplaceAll(sound+weigh, "\n", "\r\n"), weighed},
		"bullets":                      {gemihub.Profile, sound + strings.Replace(weigh, "  - ", "  * ", 1), weighed},
		"a bare path is skipped":       {gemihub.Profile, entry("workflows/weigh.yaml"), nil},
		"a name replaces the stem":     {gemihub.Profile, entry("{path: a.yaml, name: Weigh It}"), []profile.Tool{{ID: "bees/Weigh It", Path: "a.yaml"}}},
		"one extension goes":           {gemihub.Profile, entry("path: x/a.workflow.yml"), []profile.Tool{{ID: "bees/a.workflow", Path: "x/a.workflow.yml"}}},
		"one in capitals stays":        {gemihub.Profile, entry("path: A.YML"), []profile.Tool{{ID: "bees/A.YML", Path: "A.YML"}}},
		"inputs keep order and repeats": {gemihub.Profile, entry("{path: a.yaml, description: Weigh, inputVariables: [z, 1, a, z]}"),
			[]profile.Tool{{ID: "bees/a", Path: "a.yaml", Description: "Weigh", Inputs: []string{"z", "a", "z"}}}},
		"an empty list is a list": {gemihub.Profile, entry("{path: a.yaml, inputVariables: []}"), []profile.Tool{{ID: "bees/a", Path: "a.yaml", Inputs: []string{}}}},
		"wrong types are absent":  {gemihub.Profile, entry("{path: a.yaml, description: 1, inputVariables: z}"), []profile.Tool{{ID: "bees/a", Path: "a.yaml"}}},
		"Obsidian uses the skill's name and the whole path": {obsidian.Profile, header(legacy) + block("workflows:\n  - {path: workflows/a.md, name: b}"),
			[]profile.Tool{{ID: "Bee Keeper/workflows_a", Path: "workflows/a.md"}}},
		"Obsidian repairs no bullets": {obsidian.Profile, sound + strings.Replace(weigh, "  - ", "  * ", 1), nil},
	} {
		if got := load(t, c.target, beesFile, c.text).Tools; !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v, want %#v", name, got, c.want)
		}
	}
}

func TestGemiHubPlugin(t *testing.T) {
	const file = "gemihub/agent-plugins/farm/skills/bees/SKILL.md"
	view := load(t, gemihub.Profile, file, described("Keeps hives\nlicense: MIT\nmetadata: {by: Ann}\nworkflows: [{path: a.yaml}]"))
	if view.Rejected != "" || view.ID != "farm.bees" || view.Tools[0].ID != "farm.bees/a" {
		t.Errorf("got %+v", view)
	}
	for _, text := range []string{
		header("name: Bees\ndescription: Keeps hives"), header("name: hives\ndescription: Keeps hives"), header("name: bees"),
		described(strings.Repeat("b", 1025)), described("Keeps hives\ncompatibility: ''"), described("Keeps hives\ncompatibility: " + strings.Repeat("b", 501)),
		described("Keeps hives\nallowed-tools: [Read]"), described("Keeps hives\nmetadata: {hives: 3}"),
	} {
		if load(t, gemihub.Profile, file, text).Rejected == "" || load(t, gemihub.Profile, beesFile, text).Rejected != "" {
			t.Errorf("only a plugin's skill should be rejected for %.80q", text)
		}
	}
}

func TestClaudeCodeCommand(t *testing.T) {
	text := header("name: hives\ndescription: Keeps hives")
	for want, beside := range map[string]files{"/bees": nil, "/apiary:bees": {"../../.claude-plugin/plugin.json": `{"name": "apiary"}`}} {
		s := open(t, "farm/"+beesFile, text, beside)
		if got := claudecode.Profile.For(s).Load(s).Command; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestResolve(t *testing.T) {
	s := open(t, beesFile, sound, files{"workflows/weigh.yaml": ""})
	for written, want := range map[string][3]bool{ // on GemiHub, on Obsidian, and as the author meant it
		"workflows/weigh.yaml":   {true, true, true},
		"Workflows/WEIGH.yaml":   {true, false, true},
		"./workflows/weigh.yaml": {false, false, true},
		"/workflows/weigh.yaml":  {false, false, true},
		"workflows//weigh.yaml":  {false, false, true},
		`workflows\weigh.yaml`:   {false, false, true},
		"workflows/weigh":        {false, false, true},
		"weigh.yaml":             {false, false, true},
		"../wasps/weigh.yaml":    {},
		"workflows":              {},
		"":                       {},
	} {
		var got [3]bool
		_, got[0] = gemihub.Profile.Host.Resolve(s, written)
		_, got[1] = obsidian.Profile.Host.Resolve(s, written)
		_, got[2] = gemihub.Profile.Host.IntendedFile(s, written)
		if got != want {
			t.Errorf("%q: got %v, want %v", written, got, want)
		}
	}
}

func TestSpecNameFault(t *testing.T) {
	for name, valid := range map[string]bool{
		"bees-2": true, "пчёлы": true, "養蜂": true, "ｂｅｅｓ": true, strings.Repeat("b", 64): true,
		"": false, "Bees": false, "my_bees": false, "my bees": false, "-bees": false, "bees-": false, "my--bees": false,
		"मधुमक्खी": false, strings.Repeat("b", 65): false,
	} {
		if fault := profile.SpecNameFault(name); (fault == "") != valid {
			t.Errorf("%q: got the fault %q", name, fault)
		}
	}
}
