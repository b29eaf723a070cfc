// Package split cuts text into the pieces that byte-pair encoding merges one by one.
// It does by hand, in linear time, what each encoding's regular expression does.
// All text must be valid UTF-8.
package split

// O200k returns the end of the o200k_base piece that starts at text[start].
// A piece is the first of these that matches:
//
//	[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?
//	[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?
//	\p{N}{1,3}
//	[ ]?[^\s\p{L}\p{N}]+[\r\n/]*
//	\s*[\r\n]+|\s+(?!\S)|\s+
func O200k(text string, start int) int {
	// Most pieces are a word in small letters, after a space, a sign or its own first letter.
	if start+1 < len(text) && byteClasses[text[start+1]] == lower && byteClasses[text[start]]&(letter|blank|symbol) != 0 {
		end := skipSmallLetters(text, start+2)
		if end < len(text) && byteClasses[text[end]]&^lower == 0 {
			end = skip(text, end, lower|caseless|mark)
		}
		return contractionEnd(text, end)
	}
	first, second, size := byteClasses[text[start]], byteClasses[text[min(start+1, len(text)-1)]], 1
	if first == 0 || second == 0 || start+1 == len(text) {
		first, size = classAt(text, start)
		second, _ = classAt(text, start+size)
	}
	switch {
	case first&(letter|mark) != 0:
		return casedWordEnd(text, start)
	case first == number:
		return numberEnd(text, start)
	case first != lineEnd && second&(letter|mark) != 0:
		return casedWordEnd(text, start+size)
	case first == symbol, text[start] == ' ' && second == symbol:
		end := skip(text, start+size, punctuation)
		for end < len(text) && (text[end] == '\n' || text[end] == '\r' || text[end] == '/') {
			end++
		}
		return end
	}
	return whitespaceEnd(text, start)
}

// Cl100k returns the end of the cl100k_base piece that starts at text[start].
// A piece is the first of these that matches:
//
//	(?i:'s|'t|'re|'ve|'m|'ll|'d)
//	[^\r\n\p{L}\p{N}]?\p{L}+
//	\p{N}{1,3}
//	[ ]?[^\s\p{L}\p{N}]+[\r\n]*
//	\s*[\r\n]+|\s+(?!\S)|\s+
func Cl100k(text string, start int) int {
	if end := contractionEnd(text, start); end > start {
		return end
	}
	first, size := classAt(text, start)
	second, _ := classAt(text, start+size)
	switch {
	case first == number:
		return numberEnd(text, start)
	case first&letter != 0, first != lineEnd && second&letter != 0:
		return skip(text, start+size, letter)
	case first&punctuation != 0, text[start] == ' ' && second&punctuation != 0:
		return skip(text, skip(text, start+size, punctuation), lineEnd)
	}
	return whitespaceEnd(text, start)
}

// casedWordEnd passes capitals, small letters and a contraction, in that order.
// Caseless letters and marks can stand for either case.
func casedWordEnd(text string, i int) int {
	afterCaseless := 0
	for i < len(text) && byteClasses[text[i]] == upper {
		i++
	}
	for {
		found, size := classAt(text, i)
		switch {
		case found == upper:
			i += size
		case found&(caseless|mark) != 0:
			i += size
			afterCaseless = i
		case found == lower:
			return contractionEnd(text, skip(text, skipSmallLetters(text, i), lower|caseless|mark))
		case afterCaseless > 0:
			// The pattern gives back trailing capitals so as to end on a small letter.
			return contractionEnd(text, afterCaseless)
		default:
			return contractionEnd(text, i)
		}
	}
}

// contractionEnd returns i when no contraction starts at text[i].
func contractionEnd(text string, i int) int {
	if i+1 >= len(text) || text[i] != '\'' {
		return i
	}
	const lowerCaseBit = 0x20
	switch text[i+1] | lowerCaseBit {
	case 's', 't', 'm', 'd':
		return i + 2
	case 'r', 'v':
		if i+2 < len(text) && text[i+2]|lowerCaseBit == 'e' {
			return i + 3
		}
	case 'l':
		if i+2 < len(text) && text[i+2]|lowerCaseBit == 'l' {
			return i + 3
		}
	}
	return i
}

func numberEnd(text string, i int) int {
	for range 3 {
		found, size := classAt(text, i)
		if found != number {
			break
		}
		i += size
	}
	return i
}

// whitespaceEnd stops after the run's last line end. A run without one leaves
// its last character to lead the piece that follows.
func whitespaceEnd(text string, start int) int {
	end, lastCharacter, afterLineEnd := start, start, start
	for {
		for ; end < len(text) && text[end] == ' '; end++ {
			lastCharacter = end
		}
		found, size := classAt(text, end)
		if found&(blank|lineEnd) == 0 {
			break
		}
		lastCharacter = end
		end += size
		if found == lineEnd {
			afterLineEnd = end
		}
	}
	switch {
	case afterLineEnd > start:
		return afterLineEnd
	case end < len(text) && lastCharacter > start:
		return lastCharacter
	}
	return end
}
