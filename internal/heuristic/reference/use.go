package reference

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	// launchers start the program that follows them, as the shell itself would.
	launchers = []string{"!", "$", "do", "elif", "else", "env", "exec", "if", "nohup", "sudo", "then", "time", "timeout", "until", "while", "xargs"}
	// With a capital, Bash is the model's tool.
	givenInterpreters = []string{"with bash", "with sh", "with python", "with node", "via bash", "via python", "via node", "using bash", "using python", "using node"}
	movingWords       = []string{"cd ", "cp ", "pushd ", "PATH=", "alias ", "Set-Location", "working directory", "Copy ", "copy ", "scripts/` directory", "scripts/` folder", "scripts directory", "scripts folder"}
	upkeepHeadings    = []string{"contributing", "for maintainers", "maintainers", "sync", "syncing"}
)

// checkUse notes a bundled file that is written as an import, or run by its path alone.
func (d *document) checkUse(m Mention) {
	switch {
	case m.target.isDir:
	case strings.HasSuffix(d.file.Text[:m.Span.Start], "@"):
		if d.isSkillFile && isDocument(m.target.actual) && d.isSaid(m.Span) && d.doc.FenceAt(m.Span.Start) == nil && !d.senseOf(m.Span).has(read) {
			d.note(&d.result.Imported, m)
		}
	case strings.Contains(m.Span.Of(d.file.Text), "/") && !oneOf(resourceFolders, topFolder(d.file.Path)):
		if isRun, isPlain := d.isCommand(m.Span); isRun && d.isSaid(m.Span) && !source.ContainsAny(strings.ReplaceAll(firstSentence(d.lineAfter(m.Span)), "`", ""), givenInterpreters...) {
			m.Since = score(!isPlain, 2)
			d.note(&d.result.Run, m)
		}
	}
}

// isCommand reports whether the path is the program of a shell command, and whether it plainly is: it opens a command in a block, or a code span right after "run".
func (d *document) isCommand(span source.Span) (isRun, isPlain bool) {
	written, whole := span.Of(d.file.Text), d.lineBefore(span)
	if extension(written) != "" && !isScript(written) {
		return false, false
	}
	line, rest := strings.TrimSuffix(whole, `"`), strings.TrimPrefix(d.after(span, lookAhead), `"`)
	isInSpan, isDotted, isSpeltOut := strings.Count(line, "`")%2 == 1, strings.HasPrefix(written, "./"), source.HasAnyPrefix(written, "./", "$", "{")
	if lead, ok := strings.CutSuffix(line, "`"); ok && source.HasAnySuffix(strings.TrimRight(strings.ToLower(lead), " :*"), "run", "execute", "!") {
		// Told to "run `x.py`", a model adds the interpreter; given a whole command, it does not.
		return strings.HasPrefix(rest, " ") || isDotted || extension(written) == "sh", true
	} else if isInSpan {
		line = line[strings.LastIndexByte(line, '`')+1:]
	}
	if isInSpan && !isSpeltOut || len(whole) >= lookBehind-1 || !endsBeforeProgram(line) || !d.parsed().InCode(span.Start) {
		return false, false
	}
	if fence := d.doc.FenceAt(span.Start); fence != nil { // one with no language is as often a list of files
		isContinued := strings.HasSuffix(strings.TrimRight(d.file.Text[:span.Start-len(whole)], "\r\n"), `\`)
		line = strings.TrimRight(line, " \t$")
		isPlain = line == "" && !isContinued || source.HasAnySuffix(line, "&&", "$(", " |")
		return (isPlain || !isContinued) && !isInSpan && isShell(fence) && (fence.Info != "" && fence.Info != "text" || isDotted && isPlain), isPlain
	}
	// A bare path with options is often short for the command with its interpreter.
	hasArguments := source.HasAnyPrefix(rest, " -", " <", ` "`, " $", " [") && !source.HasAnyPrefix(rest, " - ", " -- ", " ->", " <-") // else a remark follows
	said := d.senseOf(span)
	return isSpeltOut && !said.has(unmeant) && (hasArguments || isInSpan && said.has(run) && (isDotted || extension(written) == "sh")), false
}

// endsBeforeProgram reports whether the next word of a line of shell is the name of a program.
func endsBeforeProgram(line string) bool {
	if line = strings.TrimRight(line, " \t"); line == "" || source.HasAnySuffix(line, ";", "&&", "|", "$(") {
		return !strings.Contains(line, "#") && strings.Count(strings.TrimSuffix(line, `"$(`), `"`)%2 == 0
	}
	earlier, word := line[:strings.LastIndexAny(line, " \t")+1], line[strings.LastIndexAny(line, " \t")+1:]
	name, value, _ := strings.Cut(word, "=")
	isSetting := value != "" && name == strings.ToUpper(name) && !strings.ContainsAny(value, `("'`)
	return (isSetting || slices.Contains(launchers, word) || strings.HasSuffix(earlier, "timeout ")) && endsBeforeProgram(earlier)
}

// checkShorthand notes a bundled script that is run without its folder. A model can follow such a name, and a shell cannot.
func (d *document) checkShorthand(m Mention, script string) {
	program := strings.Trim(d.lineBefore(m.Span), " \t$")
	if !d.isSkillFile || topFolder(script) != "scripts" || !isScript(script) || program != "" && !IsInterpreter(program) || !d.mayGuess() {
		return
	}
	if s := d.settingOf(m); s.inCode && s.has(run) && !s.has(unmeant) && !source.ContainsAny(d.body, movingWords...) {
		isAlias := program == "" && m.Span.Of(d.file.Text) == m.pointer.path // the text may have named it so
		m.target.actual, m.Doubtful = script, isAlias || strings.Contains(d.before(m.Span, nearbyBytes), script)
		d.note(&d.result.Misplaced, m)
	}
}

// checkPlace notes a path that leads to a file, but only on its author's machine, in a checkout, or from some other folder than it says.
func (d *document) checkPlace(m Mention) {
	written, p, isOwn, isFile := m.Span.Of(d.file.Text), m.pointer, m.target.state == bundled, !m.target.isDir
	var (
		isPersonal   = isOwn && (p.origin == FromMachine || p.origin == FromHome && (isFile || strings.HasSuffix(d.file.Text[:m.Span.Start], "cd ")))
		isNeighbours = isFile && p.origin == fromUnknown && strings.HasPrefix(p.path, "~/.claude/skills/")
		isFromPlugin = isOwn && (p.rooted != "" || p.origin == FromPlugin && isFile && (m.target.actual == p.path || m.target.actual == p.inside && written[0] == '$'))
		climbsPlugin = p.origin == FromPlugin && written[0] == '$' && climbs(p.path) && !strings.HasPrefix(p.path, "../../") // which works only from the skill's folder
		isInCheckout = (p.isLong && isOwn || p.origin == FromHere && m.target.from != "" && isScript(p.path) && topFolder(p.path) != "") &&
			d.isSkillFile && !d.isOfProject && isFile && stem(p.path) != "SKILL" && stem(p.path) != "install" // an installer is meant for one
	)
	if !isPersonal && (!isNeighbours && !isFromPlugin && !climbsPlugin && !isInCheckout || d.teachesSkills()) || !d.isSaid(m.Span) {
		return
	}
	if isFromPlugin {
		m.Doubtful = !strings.Contains(written, "$") // the text may define a placeholder as the skill's folder
		m.pointer = pointer{origin: FromPlugin, path: cmp.Or(p.rooted, p.path)}
		d.note(&d.result.Misplaced, m)
		return
	}
	_, earlier, _ := strings.Cut(d.before(m.Span, 2*lookBehind), "${CLAUDE_")
	isFallback := strings.Contains(earlier, "/"+path.Base(p.path)) // the right path has just been given
	switch s := d.settingOf(m); {
	case isPersonal && !d.senseOf(m.Span).has(made|shown|optional|loose):
		// A comment, a table or a note for maintainers may only say where things are kept. A user's settings outlive the plugin's updates at home.
		isAboutInstalling := source.HasAnyPrefix(strings.TrimSpace(s.line), "#", "|") || strings.Contains(s.heading, "maintain")
		m.Doubtful = !d.isSkillFile || isFallback || isAboutInstalling || p.origin == FromHome && bundle.KindOf(m.target.actual).Is(bundle.Data)
		d.note(&d.result.Outside, m)
	case s.has(unmeant) || isFallback:
	case climbsPlugin:
		d.note(&d.result.Misplaced, m)
	case isNeighbours:
		m.pointer.origin, m.Doubtful = FromHome, !d.isSkillFile || !s.isSent()
		d.note(&d.result.Outside, m)
	case isInCheckout && !s.hasMoved && !oneOf(upkeepHeadings, s.heading) && (s.inCode && s.has(run) && isScript(p.path) || s.has(read) && !isScript(p.path)):
		d.note(&d.result.Outside, m)
	}
}
