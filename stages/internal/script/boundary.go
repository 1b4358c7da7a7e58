package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// fullWidthStops end a sentence with no space after them.
const fullWidthStops = "。｡．！？"

// IsSentenceBoundary reports whether a sentence ends with one stretch of running text, and another starts the next.
func IsSentenceBoundary(before, after string) bool {
	const context = 24 // bytes, which hold any abbreviation and the quotes around a stop
	before = before[max(0, len(before)-context):]
	if rest, spaced := strings.CutPrefix(after, " "); spaced {
		ending := []byte(before)
		return EndingOf(ending) == AtStop && Last(ending) != ':' && InitialOf([]byte(rest[:min(len(rest), context)])) != Lowercase
	}
	unquoted := strings.TrimRightFunc(before, isClosing)
	last, _ := utf8.DecodeLastRuneInString(unquoted)
	if !strings.ContainsRune(fullWidthStops, last) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(after)
	quotedOn := len(unquoted) < len(before) && unicode.Is(unicode.Hiragana, next) // 「…。」と言った
	inNumber := last == '．' && unicode.IsDigit(next)
	return !quotedOn && !inNumber && !isClosing(next) && !strings.ContainsRune(fullWidthStops, next)
}

func isClosing(r rune) bool { return !isKanaOrHan(r) && unicode.In(r, unicode.Pe, unicode.Pf) }
