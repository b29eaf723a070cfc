package reference

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mayHaveBadLink spares the parse of a document whose links all lead to the web or to bundled files.
func (d *document) mayHaveBadLink() bool {
	for rest, ok := d.file.Text[d.start:], true; ok; {
		if _, rest, ok = strings.Cut(rest, "]"); !ok || rest == "" || rest[0] != '(' && rest[0] != ':' {
			continue
		}
		rest = strings.TrimLeft(rest[1:], " \t\r\n")
		if strings.HasPrefix(rest, "<") {
			return true
		}
		end := strings.IndexAny(rest, " \t\r\n)]")
		if end < 0 {
			end = len(rest)
		}
		written := localPath(rest[:end])
		if rest = rest[end:]; !strings.ContainsAny(written, "./") {
			continue
		}
		if p := d.understand(decode(written)); p.origin == FromMachine || p.origin == FromHome || p.origin != fromUnknown && !d.isAtHand(d.resolve(p)) {
			return true
		}
	}
	return false
}

// isAtHand reports whether a link leads into the skill or one beside it.
func (d *document) isAtHand(found target) bool {
	return found.state == bundled || found.state == beyond && found.from == "" && strings.HasPrefix(found.actual, path.Dir(d.folder.Dir)+"/")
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
	if written == "" {
		return
	}
	span := source.Span{Start: link.Destination.Start, End: link.Destination.Start + len(written)}
	p := d.understand(decode(written))
	found := d.resolve(p)
	if p.origin == fromUnknown {
		return
	}
	if found.state == absent {
		// The file's own name may hold what looked like an escape or a fragment.
		for _, name := range [...]string{written, whole, strings.ReplaceAll(written, `\`, "/")} {
			if literal := d.resolve(d.understand(name)); literal.state == bundled {
				found = literal
			}
		}
	}
	if found.state == bundled && !found.isDir {
		d.add(found.actual)
	} else if found.state == bundled {
		d.followPrefix(pointer{origin: FromSkill, path: found.actual}, true, "")
	}
	list := &d.result.Missing
	if found.state == beyond && !d.isAtHand(found) || p.origin == FromMachine || p.origin == FromHome && found.state == bundled {
		list = &d.result.Outside
	} else if found.state < wrongCase {
		return
	}
	if !d.isMeantAsLink(link, p, found) || found.state == absent && !isScript(p.path) && !climbs(found.asked) && d.isNeverCommitted(found.asked) {
		return
	}
	m := Mention{Span: span, pointer: p, target: found, Link: true, Image: link.Kind == markdown.Image, Foreign: !isOwnShape(p)}
	if found.state == absent {
		m.Elsewhere = d.lookalike(m, d.trailOf(p))
	}
	isMoved := !climbs(m.Elsewhere) && path.Base(m.Elsewhere) == path.Base(p.path)
	m.Doubtful = !d.isSkillFile && found.state != wrongCase && !isMoved && (list == &d.result.Outside || !climbs(p.path) && d.teachesSkills())
	d.note(list, m)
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
	case top != ".." && !d.hasFolder(top) && d.sentences < maxSentences && d.isForWriting(link, top):
		return false // a link for the model to write
	case kind == "": // a site's pages have no extension
		return p.origin == FromHere && d.isSkillFile && (climbs(p.path) || strings.HasSuffix(link.Destination.Of(d.file.Text), "/"))
	case link.Kind == markdown.Definition && top == "", link.Kind == markdown.Inline && link.Start > d.start && isAlphanumeric(d.file.Text[link.Start-1]):
		return isDocument(p.path) // else code, as in [key: string]: Date.now or handlers[name](event.data)
	}
	return d.isSkillFile || !oneOf(pageExtensions, kind)
}

func (d *document) isForWriting(link markdown.Link, top string) bool {
	near := d.senseOf(link.Span)
	line := source.LineAt(d.file.Text, link.Start)
	isQuoted := strings.Count(d.file.Text[max(line.Start, link.Start-lookBehind):link.Start], `"`)%2 == 1
	return isQuoted || near.has(shown) || d.isInForm(link.Start) || top != "" && near.has(made)
}
