package scan

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Secret is a credential in a well-known format.
type Secret struct {
	source.Span
	Kind string // with its article: "a GitHub token"
	// IsNewKind is whether it has a format that the first edition does not fail.
	IsNewKind bool
}

// credential is a Secret with the offset at which its fixed prefix ends.
type credential struct {
	Secret
	randomStart int
}

// Secrets returns the credentials in text. The key id in a signed request is none: it is there to be sent.
func Secrets(text string) []Secret {
	var secrets []Secret
	for _, found := range credentials(text) {
		if !found.isSigner(text) {
			secrets = append(secrets, found.Secret)
		}
	}
	return secrets
}

// isSigner knows the two forms in which a request to AWS names its key: before a scope, and as a parameter.
func (s Secret) isSigner(text string) bool {
	before := text[:s.Start]
	return strings.HasSuffix(before, "Credential=") && source.HasAnyPrefix(text[s.End:], "/", "%2F") ||
		source.HasAnySuffix(before, "?AWSAccessKeyId=", "&AWSAccessKeyId=", "&amp;AWSAccessKeyId=")
}

// IsFirebaseKey reports whether the secret is the key in a Firebase web app's settings, which every visitor is sent.
func (s Secret) IsFirebaseKey(text string) bool {
	near := text[max(0, s.Start-reach):min(len(text), s.End+reach)]
	label := strings.TrimRight(lineBefore(text, s.Start), " \t\"':=")
	label = label[strings.LastIndexAny(label, " \t\"'{,")+1:]
	return strings.HasPrefix(s.Of(text), "AIza") && strings.Contains(near, ".firebaseapp.com") && (label == "apiKey" || strings.HasSuffix(label, "FIREBASE_API_KEY"))
}

// Mask returns text with its secrets starred out, all but their fixed prefixes.
// Every offset and line stays where it was. Mask a text before cutting it: part
// of a secret is not recognised.
func Mask(text string) string {
	found := credentials(text)
	if len(found) == 0 {
		return text
	}
	masked := []byte(text)
	for _, secret := range found {
		for i := secret.randomStart; i < secret.End; i++ {
			if !whitespace[masked[i]] {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

func credentials(text string) []credential {
	var found []credential
	from := 0
	for _, key := range privateKeys(text) {
		found = append(appendTokens(found, text[:key.Start], from), key)
		from = key.End
	}
	return appendTokens(found, text, from)
}

// appendTokens adds the credentials in text[from:] that have one of the secretFormats.
func appendTokens(found []credential, text string, from int) []credential {
	for from < len(text) {
		start, end := nextLongWord(text, from)
		for i := start; i+shortestSecret <= end; i++ {
			if !startsToken(text, i) {
				continue
			}
			if token, ok := tokenAt(text[:end], i); ok {
				found = append(found, token)
				i = token.End - 1
			}
		}
		from = end
	}
	return found
}

// nextLongWord returns the first run of secretBytes in text[from:] that is long enough for a secret, or an empty one at the end.
// Such a run covers one of the windows that are looked at, which in prose nearly all hold a space.
func nextLongWord(text string, from int) (start, end int) {
	const window, stride = 14, shortestSecret - 14 + 1
	for at := from; at+window <= len(text); at += stride {
		s := text[at : at+window]
		a, b := eightBytes(s), eightBytes(s[window-8:])
		if (a|(a-'-'*eachByte)|b|(b-'-'*eachByte))&(0x80*eachByte) != 0 { // a byte is past ASCII, or before "-"
			continue
		}
		for start = at; start > from && secretBytes[text[start-1]]; {
			start--
		}
		if end = secretBytes.end(text, at); end-start >= shortestSecret {
			return start, end
		}
		at = end + 1 - stride
	}
	return len(text), len(text)
}

// startsToken also accepts a start right after an escape such as \n or %3D.
func startsToken(text string, i int) bool {
	return !base62.at(text, i-1) || i >= 2 && text[i-2] == '\\' || i >= 3 && text[i-3] == '%'
}

func tokenAt(text string, start int) (credential, bool) {
	with := formatsWith()
	for formats := with[0][text[start]] & with[1][text[start+1]]; formats != 0; formats &= formats - 1 {
		format := &secretFormats[bits.TrailingZeros64(formats)]
		for _, prefix := range format.prefixes {
			if !strings.HasPrefix(text[start:], prefix) || prefix == telegramPrefix && !followsBotID(text[:start]) {
				continue
			}
			rest := text[start+len(prefix):]
			random := rest[:format.alphabet.end(rest[:min(len(rest), format.maxLength+1)], 0)]
			random = strings.TrimRight(random, "./")
			if len(random) < format.minLength || len(random) > format.maxLength || base62.at(rest, len(random)) {
				continue
			}
			// Only a key in one letter case can lack a mix of cases and digits.
			if !isPlaceholder(random) && (format.alphabet == base36 || isMixed(random)) {
				span := source.Span{Start: start, End: start + len(prefix) + len(random)}
				return credential{Secret{span, format.kind, format.edition > 1}, start + len(prefix)}, true
			}
		}
	}
	return credential{}, false
}

// followsBotID reports whether before ends with a Telegram bot's number, and no made-up one, and a colon.
func followsBotID(before string) bool {
	const shortest = 8
	id, hasColon := strings.CutSuffix(before, ":")
	return hasColon && len(id) >= shortest && digits.end(id, len(id)-shortest) == len(id) && !strings.Contains(id[max(0, len(id)-10):], "1234567")
}

// formatsWith has, for a first and for a second byte, a bit for each of the secretFormats whose prefix may have it.
var formatsWith = sync.OnceValue(func() *[2][256]uint64 {
	var formats [2][256]uint64
	for i, format := range secretFormats {
		for _, prefix := range format.prefixes {
			formats[0][prefix[0]] |= 1 << i
			formats[1][prefix[1]] |= 1 << i
		}
	}
	return &formats
})

// isPlaceholder reports whether a person typed random, which is at least 16 bytes long.
func isPlaceholder(random string) bool {
	random = strings.ToLower(random)
	predictable := 0
	for i := 1; i < len(random); i++ {
		if random[i]-random[i-1] <= 1 || i > 1 && random[i]-random[i-2] == 1 { // "aaaa", "abcd", "a1b2c3"
			predictable++
		}
	}
	const unit = 8
	repeats := strings.Contains(random[:len(random)-1], random[len(random)-unit:])
	numerals := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, random)
	return 2*predictable >= len(random) || repeats || strings.Contains(numerals, "123456789") || source.ContainsAny(random, placeholderMarks...)
}

// isMixed tells random characters, which keep changing between digits and letter cases, from words.
func isMixed(random string) bool {
	changes, previous := 0, -1
	for i := range len(random) {
		class := slices.IndexFunc([]*byteSet{digits, capitals, letters}, func(set *byteSet) bool { return set[random[i]] })
		if class >= 0 && class != previous {
			changes, previous = changes+1, class
		}
	}
	return changes > max(4, len(random)/10)
}
