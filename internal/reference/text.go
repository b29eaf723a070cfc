package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/source"
)

// checkText judges a path in prose, a code span or a fence. Most such paths are not the skill's at all,
// so it takes a sign that this one is, and no sign that it is not.
func (d *document) checkText(span source.Span, p pointer) {
	found, ok := d.suspect(p)
	if !ok {
		return
	}
	l := d.laidOut()
	if covers(l.links, span.Start) || l.isSample(span.Start) {
		return
	}
	if p.origin == fromMachine && found.state == bundled {
		d.record(fault{span: span, pointer: p, target: found})
		return
	}
	if d.isPartOfLongerName(span, p) {
		return
	}
	around := d.cuesAround(span)
	if found.state == absent && around.has(outputCue|optionalCue|foreignCue) {
		d.excused[p.path] = true
	}
	if !around.has(exampleCue|outputCue|foreignCue) && d.isMeantAsBundled(span, p, found, around) {
		d.record(fault{span: span, pointer: p, target: found})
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
	if len(files) != 1 || isHousekeeping(name) || strings.EqualFold(extension(name), "js") { // Node.js is no file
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
	isCode := fence != nil || covers(l.Indented, span.Start)
	if p.origin != fromHere {
		// Settings and caches appear beside a skill once it has run.
		isShipped := found.state == wrongCase || isConventional(topFolder(p.path)) || isMarkdown(p.path) || isScript(p.path)
		return isShipped && (fence == nil || !oneOf(markdownExtensions, language(fence)) && !d.isAboutSkills)
	}
	if isCode && (!around.has(runCue|readCue) || covers(l.elsewhere, span.Start) || fence != nil && !oneOf(shellLanguages, language(fence))) {
		return false
	}
	if found.state == wrongCase {
		return true
	}

	name := p.path
	if strings.HasPrefix(name, d.ownStep[1:]) {
		name = p.inside
	}
	folder, section := topFolder(name), l.topicAt(span.Start)
	isListed := section.resources && around.has(leadsCue) && !isCode
	hasFolder := d.hasFolder(folder)
	switch {
	case d.isAboutSkills:
		return d.isSkillFile && hasFolder && isConventional(folder) && !isCode && !section.examples && around.has(readCue)
	case !isConventional(folder):
		return d.isSkillFile && isMarkdown(name) && !oneOf(projectFolders, folder) && folder != "" && folder[0] != '.' && hasFolder && (isListed || around.has(readCue))
	case !d.isSkillFile:
		return hasFolder && !section.examples && (isListed || around.has(readCue) || oneOf(referenceFolders, folder) && isMarkdown(name))
	case oneOf(referenceFolders, folder):
		return hasFolder || IsDocument(name) || isListed || around.has(readCue)
	case hasFolder:
		return true
	case section.examples:
		return false
	case oneOf(scriptFolders, folder):
		return isListed || around.has(runCue|readCue) && !strings.HasPrefix(span.Of(d.file.Text), "./")
	}
	return isListed || around.has(readCue) && !isCode
}
