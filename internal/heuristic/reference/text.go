package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkText judges a path in prose, a code span or a fence. Most such paths are not the skill's at all,
// so it takes a sign that this one is, and no sign that it is not.
func (d *document) checkText(span source.Span, p pointer) {
	found, ok := d.suspect(p)
	if !ok {
		return
	}
	l := d.laidOut()
	if source.Covers(l.links, span.Start) || l.isSample(span.Start) {
		return
	}
	if d.isPartOfLongerName(span, p) {
		return
	}
	f := fault{span: span, pointer: p, target: found}
	if d.sentences >= maxSentences {
		if _, isKnown := d.faults.index[d.key(f)]; isKnown {
			d.record(f)
		}
		return
	}
	around := d.cuesAround(span)
	if around.has(outputCue|optionalCue|foreignCue) && (found.state == absent || topFolder(p.path) == "") {
		d.excused[p.path] = true
	}
	if strings.Contains(p.path, "examples") {
		around &^= exampleCue // "Examples:" is then what the file holds
	}
	if !around.has(exampleCue|likenessCue|outputCue|foreignCue) && d.isMeantAsBundled(span, p, found, around) {
		d.record(f)
	}
}

// suspect returns what p leads to, if that is worth a look at the text around it.
func (d *document) suspect(p pointer) (target, bool) {
	folder := topFolder(p.path)
	switch {
	case p.origin == fromUnknown || p.origin == fromMachine && p.inside == "":
		return target{}, false
	case p.origin == fromMachine:
		found := d.target(p)
		return found, found.state == bundled || found.state == wrongCase
	case extension(p.path) == "" && (p.origin != fromSkill || !oneOf(scriptFolders, folder)):
		return target{}, false
	case p.origin == fromHere && folder == "":
		return d.miscasedName(p.path)
	case p.origin == fromHere && (climbs(p.path) || !isConventional(folder) && p.inside == "" && !d.hasFolder(folder)):
		return target{}, false
	case p.origin == fromHere && d.isShorthand(p.path):
		return target{}, false
	}
	found := d.target(p)
	return found, found.state == wrongCase || found.state == absent && !isPlaceholder(p.path)
}

// isShorthand reports whether name is exactly how the path of some bundled file ends.
func (d *document) isShorthand(name string) bool {
	files := d.inventory.endingIn(name)
	return len(files) > 1 || len(files) == 1 && strings.HasSuffix(files[0], name)
}

// miscasedName finds the one bundled file that a bare name matches but for its letter case.
func (d *document) miscasedName(name string) (target, bool) {
	files := d.inventory.endingIn(name)
	// PLAN.md may well be made from templates/plan.md, and Node.js is no file.
	if len(files) != 1 || path.Base(files[0]) == name || isHousekeeping(name) || isTemplate(files[0]) || strings.EqualFold(extension(name), "js") {
		return target{}, false
	}
	found := d.target(pointer{origin: fromSkill, path: path.Join(path.Dir(files[0]), name)})
	return found, found.state == wrongCase && d.target(pointer{origin: fromHere, path: name}).state != beyond
}

// isPartOfLongerName catches a token that is only the start or the end of what the author wrote.
func (d *document) isPartOfLongerName(span source.Span, p pointer) bool {
	text := d.file.Text
	if span.End < len(text) && strings.IndexByte("{(", text[span.End]) >= 0 {
		return true
	}
	if span.Start > d.start+1 && text[span.Start-1] == ':' && isAlphanumeric(text[span.Start-2]) {
		return true // host:path, or branch:path
	}
	// Outside code, nothing shows where a sentence in such a script ends and a name begins.
	name := stem(p.path)
	return strings.ContainsFunc(name, isUnspaced) && !d.doc.InCode(span.Start) &&
		(containsAny(name, particles) || strings.ContainsFunc(name, func(r rune) bool { return !isUnspaced(r) }))
}

func (d *document) isMeantAsBundled(span source.Span, p pointer, found target, around cue) bool {
	l := d.layout
	fence := l.FenceAt(span.Start)
	written := span.Of(d.file.Text)
	switch {
	case p.origin == fromMachine:
		return true
	case p.origin != fromHere:
		return (fence == nil || !oneOf(markdownExtensions, language(fence))) && d.isMeantAfterPrefix(written, p, found, around)
	}
	isCode := fence != nil || source.Covers(l.Indented, span.Start)
	if isCode {
		isCommand := strings.HasPrefix(written, "./") || isScript(written) && fence != nil && strings.HasSuffix(language(fence), "sh")
		if around &^= leadsCue; isCommand && d.startsCommand(span.Start) {
			around |= runCue
		}
		if !around.has(runCue|readCue) || source.Covers(l.elsewhere, span.Start) || fence != nil && !oneOf(shellLanguages, language(fence)) {
			return false
		}
	}
	return found.state == wrongCase || d.isMeantByFolder(written, d.withoutOwnName(p), around, l.topicAt(span.Start), isCode)
}

// isMeantAfterPrefix judges a path that starts with $SKILL_DIR or its kin.
func (d *document) isMeantAfterPrefix(written string, p pointer, found target, around cue) bool {
	switch {
	case d.isAboutSkills && !strings.Contains(written, d.ownStep) && !d.hasFolder(topFolder(p.path)):
		return false
	case d.layout.movesSkillVariable && strings.Contains(written, "$") && !containsAny(written, runtimeVariables):
		return false
	}
	// Settings, caches and notes appear beside a skill once it has run.
	return found.state == wrongCase || isConventional(topFolder(p.path)) || isScript(p.path) ||
		isMarkdown(p.path) && !isHousekeeping(p.path) && around.has(readCue|leadsCue)
}

// isMeantByFolder judges a plain relative path: the less its folder says, the more the words around it must.
func (d *document) isMeantByFolder(written, name string, around cue, section topic, isCode bool) bool {
	folder := topFolder(name)
	entry, hasFolder := d.folder.Find(folder)
	hasFolder = hasFolder && entry.IsDir && entry.Exact
	isListed := section.resources && around.has(leadsCue)
	isPointedAt := isListed || around.has(readCue)
	switch {
	case folder == "" || !hasFolder && folder != strings.ToLower(folder): // Unity's Assets/, a virtual environment's Scripts/
		return false
	case d.isAboutSkills:
		return d.isSkillFile && hasFolder && isConventional(folder) && !isCode && !section.examples && around.has(readCue)
	case !isConventional(folder):
		return d.isSkillFile && hasFolder && isPointedAt && isMarkdown(name) && !oneOf(projectFolders, folder) && folder[0] != '.'
	case !d.isSkillFile:
		return hasFolder && !section.examples && (isPointedAt || oneOf(referenceFolders, folder) && isMarkdown(name))
	case oneOf(referenceFolders, folder):
		return hasFolder || isPointedAt || IsDocument(name)
	case hasFolder:
		return isPointedAt || around.has(runCue) || d.hasFolder(path.Dir(name))
	case section.examples:
		return false
	case oneOf(scriptFolders, folder):
		return isListed || around.has(runCue|readCue) && !strings.HasPrefix(written, "./")
	}
	return isListed || around.has(readCue) && !isCode
}

// withoutOwnName drops the skill's folder from the start of a relative path.
func (d *document) withoutOwnName(p pointer) string {
	if p.origin == fromHere && p.inside != "" && strings.HasPrefix(p.path, d.ownStep[1:]) && !isConventional(d.folder.Name()) {
		return p.inside
	}
	return p.path
}

func (d *document) startsCommand(offset int) bool {
	before := strings.TrimRight(d.file.Text[max(0, offset-lookBehind):offset], " \t$")
	return strings.HasSuffix(before, "\n") && !strings.HasSuffix(strings.TrimRight(before, "\r\n"), `\`)
}
