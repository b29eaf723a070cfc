package js

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// FormatNumber prints the shortest digits that read back as n, with an exponent only below 1e-6 and from 1e21.
func FormatNumber(n float64) string {
	switch size := math.Abs(n); {
	case math.IsNaN(n):
		return "NaN"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case size == 0:
		return "0"
	case size >= 1e-6 && size < 1e21:
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
}

// LeadingNumber is parseFloat: the number that text starts with, so that "3 days" is 3.
func LeadingNumber(text string) (float64, bool) {
	text = strings.TrimLeftFunc(text, IsSpace)
	return parseDecimal(text[:decimalEnd(text)])
}

// WholeNumber is Number(text), for text that is more than white space.
func WholeNumber(text string) (float64, bool) {
	text = Trim(text)
	if len(text) > 2 && text[0] == '0' && strings.ContainsRune("xXoObB", rune(text[1])) && !strings.Contains(text, "_") {
		return parseWithBase(text)
	}
	if decimalEnd(text) < len(text) {
		return 0, false
	}
	return parseDecimal(text)
}

// LeadingInteger is parseInt in base 10.
func LeadingInteger(text string) (float64, bool) {
	text = strings.TrimLeftFunc(text, IsSpace)
	return parseDecimal(text[:digitsEnd(text, signEnd(text, 0))])
}

// Settle makes text a number if that number prints as exactly the text: 5 does, and 5.0 and 05 do not.
func Settle(text string) Value {
	const longestNumber = 25
	if len(text) <= longestNumber {
		if n, ok := LeadingNumber(text); ok && FormatNumber(n) == text {
			return Number(n)
		}
	}
	return String(text)
}

// parseDecimal takes a number out of range for an infinity.
func parseDecimal(text string) (float64, bool) {
	if text == "" {
		return 0, false
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || math.IsInf(n, 0)
}

// parseWithBase reads 0x1F, 0o17 and 0b11.
func parseWithBase(text string) (float64, bool) {
	const longestFinite = 2 + 1024
	whole, ok := new(big.Int).SetString(text[:min(len(text), longestFinite+1)], 0)
	if !ok {
		return 0, false
	}
	n, _ := whole.Float64()
	return n, true
}

// decimalEnd returns the length of the longest decimal number that text starts with.
func decimalEnd(text string) int {
	start := signEnd(text, 0)
	if strings.HasPrefix(text[start:], "Infinity") {
		return start + len("Infinity")
	}
	end := digitsEnd(text, start)
	if strings.HasPrefix(text[end:], ".") {
		end = digitsEnd(text, end+1)
	}
	if digits := text[start:end]; digits == "" || digits == "." {
		return 0
	}
	return exponentEnd(text, end)
}

func exponentEnd(text string, at int) int {
	if at < len(text) && text[at]|0x20 == 'e' {
		start := signEnd(text, at+1)
		if end := digitsEnd(text, start); end > start {
			return end
		}
	}
	return at
}

func signEnd(text string, at int) int {
	if at < len(text) && (text[at] == '+' || text[at] == '-') {
		return at + 1
	}
	return at
}

func digitsEnd(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
