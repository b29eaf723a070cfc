package reference

import (
	"cmp"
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
		if source.HasAnyPrefix(rest, "(", ":") {
			rest = strings.TrimLeft(rest[1:], " \t\r\n")
			rest = rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return r > ' ' && r != ')' }))]
			if name := localPath(rest); strings.HasPrefix(rest, "<") || strings.ContainsAny(name, "./") && !d.holds(bundle.Join(d.dir, name)) {
				return true
			}
		}
	}
	return false
}

// localPath returns destination without its fragment, query and line number, or "" if it names no file.
func localPath(destination string) string {
	destination, _, _ = strings.Cut(destination, "#")
	destination, _, _ = strings.Cut(destination, "?")
	switch before, after, hasColon := strings.Cut(destination, ":"); {
	case len(destination) > maxPathLength:
	case !hasColon || len(before) == 1 || before == "file":
		return destination
	case extension(before) != "" && strings.Trim(after, "0123456789:-L") == "":
		return before
	}
	return ""
}

func (d *document) checkLink(link markdown.Link) {
	whole := link.Destination.Of(d.file.Text)
	written := localPath(whole)
	if written == "" || d.holds(bundle.Join(d.dir, whole)) && d.add("", bundle.Join(d.dir, whole)) { // a name may hold what looks like a fragment
		return
	}
	p := d.understand(decode(written))
	found := d.resolve(p, d.findInside(p))
	if found.state == bundled && d.add("", found.actual) && found.isDir {
		d.followPrefix(pointer{origin: FromSkill, path: found.actual}, "/")
	}
	isNeighbours := found.from == "" && strings.HasPrefix(found.actual, d.parent+"/")
	isOutside := found.state == beyond && !isNeighbours || p.origin == FromMachine || p.origin == FromHome && found.state == bundled
	m := Mention{Span: source.Span{Start: link.Destination.Start, End: link.Destination.Start + len(written)}, pointer: p, target: found, Link: true, Image: link.Kind == markdown.Image}
	m.Foreign = !p.isAnchored() && !isConventional(topFolder(strings.TrimPrefix(p.path, "../")))
	if p.origin == fromUnknown || !isOutside && found.state < wrongCase || d.isSample(link.Start) || found.state != wrongCase && !d.isMeantAsLink(link, m) {
		return
	}
	if found.state == absent {
		if (!isScript(p.path) || climbs(found.asked)) && d.isNeverCommitted(found, found.asked) {
			return
		}
		m.Elsewhere = d.lookalike(p, d.trailOf(p))
	}
	// A reference may be a page from elsewhere, with its links to a README or to the files of a sample skill.
	isPlainSlip := found.state == wrongCase || !climbs(m.Elsewhere) && path.Base(m.Elsewhere) == path.Base(p.path)
	isForPeople := isHousekeeping(path.Base(p.path)) && !strings.EqualFold(stem(p.path), "SKILL")
	if m.Doubtful = !d.isSkillFile && !isPlainSlip && (isOutside || isForPeople || !climbs(p.path) && d.teachesSkills()); isOutside {
		d.note(&d.result.Outside, m)
	} else {
		d.note(&d.result.Missing, m)
	}
}

// isMeantAsLink tells a link to a file from code, a sample of output, or a page of a site, all of which parse as links.
func (d *document) isMeantAsLink(link markdown.Link, m Mention) bool {
	name, top, isQuoted := m.pointer.path, topFolder(m.pointer.path), strings.Count(d.lineBefore(link.Span), `"`)%2 == 1
	switch isAddress := strings.HasPrefix(name, "www.") || oneOf(topLevelDomains, extension(cmp.Or(top, name))); {
	case hasWildcard(name) || isAddress || isPlaceholder(name) && !isConventional(top):
		return false
	case !m.Foreign && (d.isSkillFile || m.pointer.isAnchored()):
		return true
	case top == ".." && d.isSkillFile && isQuoted, top != ".." && !d.hasFolder(top) && (isQuoted || d.sentences < maxSentences && d.isForWriting(link, name)):
		return false
	case extension(name) == "": // a site's pages have none
		return m.pointer.origin == FromHere && d.isSkillFile && (climbs(name) || strings.HasSuffix(link.Destination.Of(d.file.Text), "/"))
	case link.Kind == markdown.Definition && top == "", link.Kind == markdown.Inline && link.Start > d.start && isAlphanumeric(d.file.Text[link.Start-1]):
		return isDocument(name) // else code, as in [key: string]: Date.now or handlers[name](event.data)
	}
	return d.isSkillFile || !oneOf(pageExtensions, extension(name))
}

// isForWriting reports whether the model is to write a link: it is in a quotation that a colon introduces, among blanks such as "Owner: [team name]",
// or to a file in a drawn tree that is not the skill's.
func (d *document) isForWriting(link markdown.Link, name string) bool {
	said, before := d.senseOf(link.Span), strings.ReplaceAll(d.before(link.Span, nearbyBytes), "\r", "")
	after, _, _ := strings.Cut(strings.ReplaceAll(d.after(link.Span, 2*lookBehind), "\r", ""), "\n\n")
	isInForm := strings.Count(before[max(strings.LastIndex(before, "\n\n")+1, len(before)-2*lookBehind):]+after+"\n", "]\n") > 1
	isDrawn := d.sentences < maxGuesses && strings.Contains(d.file.Text, "── "+name) && !strings.Contains(d.file.Text, "── SKILL.md")
	prose := slices.DeleteFunc(strings.Split(before, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || strings.TrimSpace(line)[0] == '>' })
	isInReply := d.isSkillFile && strings.HasPrefix(strings.TrimSpace(d.lineBefore(link.Span)), ">") && strings.HasSuffix(strings.TrimRight(strings.Join(prose, ""), " *"), ":")
	return isInForm || isDrawn || said.has(shown) || topFolder(name) != "" && (said.has(made|loose) || isInReply)
}
