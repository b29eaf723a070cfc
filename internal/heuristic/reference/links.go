package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mayHaveBadLink spares the parse of a document whose links all lead to the web or to bundled files.
func (d *document) mayHaveBadLink() bool {
	for rest := range strings.SplitSeq(d.file.Text[d.start:], "]") {
		if !source.HasAnyPrefix(rest, "(", ":") {
			continue
		}
		rest = strings.TrimLeft(rest[1:], " \t\r\n")
		if end := strings.IndexAny(rest, " \t\r\n)"); end >= 0 {
			rest = rest[:end]
		}
		if name := localPath(rest); strings.HasPrefix(rest, "<") || strings.ContainsAny(name, "./") && !d.has(bundle.Join(d.dir, name)) {
			return true
		}
	}
	return false
}

// localPath returns destination without its fragment and query, or "" if it names no file.
func localPath(destination string) string {
	if end := strings.IndexAny(destination, "#?"); end >= 0 {
		destination = destination[:end]
	}
	before, after, hasColon := strings.Cut(destination, ":")
	switch {
	case len(destination) > maxPathLength:
		return ""
	case !hasColon || len(before) == 1 || before == "file":
		return destination
	case extension(before) != "" && strings.Trim(after, "0123456789:-L") == "":
		return before // a line number follows
	}
	return ""
}

func (d *document) checkLink(link markdown.Link) {
	whole := link.Destination.Of(d.file.Text)
	written := localPath(whole)
	p := d.understand(decode(written))
	if written == "" || p.origin == fromUnknown {
		return
	}
	span, found := source.Span{Start: link.Destination.Start, End: link.Destination.Start + len(written)}, d.resolve(p)
	if literal := bundle.Join(d.dir, whole); found.state == absent && d.has(literal) { // its own name holds what looked like an escape or a fragment
		found = d.find(literal)
	}
	if found.state == bundled { // a file or a folder
		d.add(found.actual)
		d.followPrefix(pointer{origin: FromSkill, path: found.actual}, "/")
	}
	isNeighbours := found.from == "" && strings.HasPrefix(found.actual, d.parent+"/")
	isOutside := found.state == beyond && !isNeighbours || p.origin == FromMachine || p.origin == FromHome && found.state == bundled
	if !isOutside && found.state < wrongCase || !d.isMeantAsLink(link, p, found) {
		return
	}
	m := Mention{Span: span, pointer: p, target: found, Link: true, Image: link.Kind == markdown.Image, Foreign: !isOwnShape(p)}
	if found.state == absent {
		if (!isScript(p.path) || climbs(found.asked)) && d.isNeverCommitted(found, found.asked) {
			return
		}
		m.Elsewhere = d.lookalike(m, d.trailOf(p))
	}
	// A reference may be a page from elsewhere, with its links to a README or to the files of a sample skill.
	name := path.Base(p.path)
	isPlainSlip := found.state == wrongCase || !climbs(m.Elsewhere) && path.Base(m.Elsewhere) == name
	isForPeople := isHousekeeping(name) && !strings.EqualFold(name, "SKILL.md")
	m.Doubtful = !d.isSkillFile && !isPlainSlip && (isOutside || isForPeople || !climbs(p.path) && d.teachesSkills())
	if isOutside {
		d.note(&d.result.Outside, m)
	} else {
		d.note(&d.result.Missing, m)
	}
}

// isOwnShape reports whether p starts as only a skill's own paths do.
func isOwnShape(p pointer) bool {
	return p.origin != FromHere && p.origin != FromMachine || isConventional(topFolder(strings.TrimPrefix(p.path, "../")))
}

// isMeantAsLink tells a link to a file from code, a sample of output, or a page of a site, all of which parse as links.
func (d *document) isMeantAsLink(link markdown.Link, p pointer, found target) bool {
	top, kind := topFolder(p.path), extension(p.path)
	switch {
	case d.isSample(link.Start):
		return false
	case found.state == wrongCase:
		return true
	case hasWildcard(p.path) || isAddress(p.path) || isPlaceholder(p.path) && !isConventional(top):
		return false
	case isOwnShape(p) && (d.isSkillFile || p.origin != FromHere):
		return true
	case top == ".." && d.isSkillFile && d.isQuoted(link), top != ".." && !d.hasFolder(top) && d.sentences < maxSentences && d.isForWriting(link, p.path):
		return false
	case kind == "": // a site's pages have no extension
		return p.origin == FromHere && d.isSkillFile && (climbs(p.path) || strings.HasSuffix(link.Destination.Of(d.file.Text), "/"))
	case link.Kind == markdown.Definition && top == "", link.Kind == markdown.Inline && link.Start > d.start && isAlphanumeric(d.file.Text[link.Start-1]):
		return isDocument(p.path) // else code, as in [key: string]: Date.now or handlers[name](event.data)
	}
	return d.isSkillFile || !oneOf(pageExtensions, kind)
}

// isForWriting reports whether the model is to write a link: it is quoted, in a reply that is introduced, among blanks such as "Owner: [team name]", or to a file in a drawn tree that is not the skill's.
func (d *document) isForWriting(link markdown.Link, name string) bool {
	text, near := d.file.Text, d.senseOf(link.Span)
	before := strings.ReplaceAll(text[max(d.start, link.Start-2*lookBehind):link.Start], "\r", "")
	after := d.paragraphAfter(link.Span, 2*lookBehind)
	isInForm := strings.Count(before[strings.LastIndex(before, "\n\n")+1:]+after+"\n", "]\n") > 1
	isDrawn := d.sentences < maxGuesses && strings.Contains(text, "── "+name) && !strings.Contains(text, "── SKILL.md")
	return d.isQuoted(link) || isInForm || isDrawn || near.has(shown) || topFolder(name) != "" && (near.has(made) || d.isInReply(link))
}

// isInReply reports whether a link is in a quotation that SKILL.md introduces with a colon.
func (d *document) isInReply(link markdown.Link) bool {
	lines := strings.Split(d.file.Text[max(d.start, link.Start-nearbyBytes):link.Start], "\n")
	for i, line := range slices.Backward(lines) {
		if line = strings.Trim(line, " \t\r*"); !strings.HasPrefix(line, ">") && (line != "" || i == len(lines)-1) {
			return d.isSkillFile && i < len(lines)-1 && strings.HasSuffix(line, ":")
		}
	}
	return false
}

func (d *document) isQuoted(link markdown.Link) bool {
	return strings.Count(d.lineBefore(link.Span), `"`)%2 == 1
}
