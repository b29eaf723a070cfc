package scan

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Shouting is a wall of capitalised orders. Its span is the first shouted word.
type Shouting struct {
	source.Span
	Count int // the orders in the whole text that give no reason
}

// A wall is wallOrders orders with no reason within wallLength bytes, about a screenful.
const (
	wallOrders = 8
	wallLength = 1500
)

var reasonPhrases = newPhrases(
	"because", "since", "so that", ", so", ", as", "otherwise", "or else", "why", "reason", "rationale", "due to",
	"to avoid", "to prevent", "to keep", "to ensure", "prevents", "causes", "breaks", "fails", "leads to",
	"or it", "or the", "or they", "or you", "which", "would", "will",
	"ため", "ので", "理由", "因为", "否则", "以免",
)

// Shouts reports a wall of capitalised orders with few reasons.
func Shouts(text string, inCode func(offset int) bool) (Shouting, bool) {
	orders := shoutedOrders(text, inCode)
	// A specification's key words are terms, not emphasis.
	if len(orders) < wallOrders || source.ContainsAny(text, "RFC 2119", "RFC2119", "BCP 14") {
		return Shouting{}, false
	}
	var bare []source.Span
	for _, order := range orders {
		if !givesReason(text, order) {
			bare = append(bare, order)
		}
	}
	if 2*len(bare) <= len(orders) {
		return Shouting{}, false
	}
	for i := 0; i+wallOrders <= len(bare); i++ {
		if bare[i+wallOrders-1].End-bare[i].Start <= wallLength {
			return Shouting{bare[i], len(bare)}, true
		}
	}
	return Shouting{}, false
}

// shoutedOrders returns the first word of each order: "MUST ALWAYS" is one.
func shoutedOrders(text string, inCode func(offset int) bool) []source.Span {
	var orders []source.Span
	previousEnd := -len(" ") - 1
	for from := 0; from < len(text); {
		start, end := capitals.nextRun(text, from, len("NOT"))
		from = end
		word, ok := orderAt(text, source.Span{Start: start, End: end})
		if !ok || inCode(word.Start) {
			continue
		}
		if word.Start > previousEnd+len(" ") || text[previousEnd] != ' ' {
			orders = append(orders, word)
		}
		previousEnd = word.End
	}
	return orders
}

// orderAt returns the order that a run of capitals is, or is part of.
func orderAt(text string, word source.Span) (source.Span, bool) {
	before, after := text[:word.Start], text[word.End:]
	isOrder := false
	switch word.Of(text) {
	case "MUST", "NEVER", "ALWAYS", "MANDATORY", "FORBIDDEN":
		isOrder = true
	case "IMPORTANT", "CRITICAL": // also the names of severities
		isOrder = source.HasAnyPrefix(strings.TrimLeft(after, "*"), ":", "!")
	case "DON":
		isOrder = source.HasAnyPrefix(after, "'T", "’T")
	case "NOT":
		if isOrder = source.HasAnySuffix(before, "DO ", "Do "); isOrder {
			word.Start -= len("DO ")
		}
	}
	return word, isOrder && !splitsWord(text, word.Start) && !splitsWord(text, word.End)
}

// givesReason reads the order's line, and the next when that carries it on.
func givesReason(text string, order source.Span) bool {
	rest := lineAfter(text, order.End)
	if source.ContainsAny(strings.TrimLeft(rest, "*: -–—"), " — ", " – ", " -- ", " - ") {
		return true
	}
	if _, following, found := strings.Cut(text[order.End:min(len(text), order.End+2*reach)], "\n"); found {
		if next := lineAfter(following, 0); !isListItem(next) || source.Indent(next) > source.Indent(lineBefore(text, order.Start)) {
			rest += " " + next
		}
	}
	return reasonPhrases().foundIn(lineBefore(text, order.Start) + rest)
}
