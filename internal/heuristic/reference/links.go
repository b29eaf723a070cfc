package reference

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func (d *document) checkLinks() {
	if d.doc == nil && !d.mayHaveBadLink() {
		return
	}
	for _, link := range d.parsed().Links {
		d.checkLink(link)
	}
}

// mayHaveBadLink spares the parse of a document whose links all lead to the web or to bundled files.
func (d *document) mayHaveBadLink() bool {
	for rest, ok := d.body(), true; ok; {
		if _, rest, ok = strings.Cut(rest, "]"); !ok || rest == "" || rest[0] != '(' && rest[0] != ':' {
			continue
		}
		isDefinition := rest[0] == ':'
		rest = strings.TrimLeft(rest[1:], " \t\r\n")
		if strings.HasPrefix(rest, "<") {
			return true
		}
		end := strings.IndexAny(rest, " \t\r\n)]")
		if end < 0 {
			end = len(rest)
		}
		written := localPath(rest[:end])
		if rest = rest[end:]; written == "" || isDefinition && !strings.ContainsAny(written, "./") {
			continue
		}
		if p := d.understand(decode(written)); p.origin == fromMachine || p.origin != fromUnknown && d.target(p).state != bundled {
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
	if written == "" {
		return
	}
	span := source.Span{Start: link.Destination.Start, End: link.Destination.Start + len(written)}
	p := d.understand(decode(written))
	found := d.target(p)
	if found.state == absent {
		// The file's own name may hold what looked like an escape or a fragment.
		for _, name := range [...]string{written, whole, strings.ReplaceAll(written, `\`, "/")} {
			if literal := d.target(d.understand(name)); literal.state == bundled {
				found = literal
			}
		}
	}
	if found.state == bundled && !found.isDir {
		d.add(found.actual)
	} else if found.state == bundled {
		d.followPrefix(pointer{origin: fromSkill, path: found.actual}, true, "")
	}
	if p.origin != fromMachine && (found.state == bundled || found.state == unknown) || !d.isMeantAsLink(link, p, found) {
		return
	}
	d.record(fault{span: span, pointer: p, target: found, isLink: true})
}

// isMeantAsLink tells a link to a file from code, a sample of output, or a page of a site, all of which parse as links.
func (d *document) isMeantAsLink(link markdown.Link, p pointer, found target) bool {
	if d.laidOut().isSample(link.Start) {
		return false
	}
	if found.state == wrongCase || found.state == beyond && extension(p.path) != "" {
		return true
	}
	if isPlaceholder(p.path) && !isConventional(topFolder(p.path)) || hasWildcard(p.path) || isAddress(p.path) {
		return false
	}
	isOurs := p.origin == fromSkill || p.origin == fromPlugin || isConventional(topFolder(p.path))
	if !isOurs && d.sentences < maxSentences && d.isSampleLink(link, topFolder(p.path)) {
		return false
	}
	switch {
	case extension(p.path) == "":
		written := link.Destination.Of(d.file.Text)
		return isOurs || p.origin == fromHere && (d.isSkillFile || found.state == beyond) && (climbs(p.path) || strings.HasSuffix(written, "/"))
	case link.Kind == markdown.Definition && topFolder(p.path) == "":
		return isNamedAlone(extension(p.path)) // else code, as in [key: string]: Date.now
	case link.Kind == markdown.Inline && link.Start > d.start && isAlphanumeric(d.file.Text[link.Start-1]):
		return isOurs || IsDocument(p.path) // else a call, as in handlers[name](event.data)
	}
	return d.isSkillFile || isOurs || !oneOf(pageExtensions, extension(p.path))
}

// isSampleLink reports whether the sentence shows a link for the model to write, rather than one to follow.
func (d *document) isSampleLink(link markdown.Link, folder string) bool {
	around := d.cuesAround(link.Span)
	isElsewhere := folder != "" && folder != ".." && !d.hasFolder(folder)
	return around.has(exampleCue) && (folder == "" || isElsewhere) || around.has(likenessCue|outputCue) && isElsewhere
}
