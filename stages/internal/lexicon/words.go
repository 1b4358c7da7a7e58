package lexicon

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/pdflow/pdflow/stages/internal/script"
)

const (
	// No word is followed further than this many bytes.
	longestWord = 96

	// The alphabets from Latin Extended to Cyrillic, and the first bytes of their letters in UTF-8.
	firstAlphabetic, lastAlphabetic = 0x100, 0x52f
	firstLeadByte, lastLeadByte     = 0xc4, 0xd3
)

func isASCIILetter(c byte) bool { return (c|0x20)-'a' <= 'z'-'a' }
func isLeadByte(c byte) bool    { return c-firstLeadByte <= lastLeadByte-firstLeadByte }

// isLetter reports whether r is a letter or a mark of a script that has spaces between its words.
func isLetter(r rune) bool {
	switch {
	case r < utf8.RuneSelf:
		return isASCIILetter(byte(r))
	case r >= firstAlphabetic && r <= lastAlphabetic, script.IsHangul(r): // quicker to tell than to look up
		return true
	}
	return !script.Unspaced(r) && unicode.In(r, unicode.L, unicode.M)
}

// startsWithLetter and endsWithLetter are quick tests that trim would change nothing at either end of a
// word of two bytes or more. They may miss a letter.
func startsWithLetter(word []byte) bool { return isASCIILetter(word[0]) || isLeadByte(word[0]) }

func endsWithLetter(word []byte) bool {
	return isASCIILetter(word[len(word)-1]) || isLeadByte(word[len(word)-2])
}

// trim returns a word without what is not a letter at its ends.
func trim(word []byte) []byte {
	for len(word) > 0 && !isASCIILetter(word[0]) {
		r, size := utf8.DecodeRune(word)
		if r >= utf8.RuneSelf && isLetter(r) {
			break
		}
		word = word[size:]
	}
	for len(word) > 0 && !isASCIILetter(word[len(word)-1]) {
		if word[len(word)-1] < utf8.RuneSelf {
			word = word[:len(word)-1]
			continue
		}
		r, size := utf8.DecodeLastRune(word)
		if isLetter(r) {
			break
		}
		word = word[:len(word)-size]
	}
	return word
}

func caseOfCompound(tail []byte) Key {
	switch r := script.First(tail); {
	case unicode.IsLower(r):
		return lowerCompound
	case unicode.IsUpper(r):
		return upperCompound
	}
	return 0
}

// lastWord returns the letters, and hyphens if asked, that text ends with.
func lastWord(text []byte, hyphens bool) []byte {
	start := len(text)
	for start > 0 && len(text)-start < longestWord {
		if isASCIILetter(text[start-1]) {
			start--
			continue
		}
		r, size := utf8.DecodeLastRune(text[:start])
		if !isLetter(r) && (!hyphens || r != '-') {
			break
		}
		start -= size
	}
	return bytes.TrimLeft(text[start:], "-")
}

// firstWord returns the letters, and hyphens if asked, that text starts with.
func firstWord(text []byte, hyphens bool) []byte {
	end := 0
	for end < min(len(text), longestWord) {
		if isASCIILetter(text[end]) {
			end++
			continue
		}
		r, size := utf8.DecodeRune(text[end:])
		if !isLetter(r) && (!hyphens || r != '-') {
			break
		}
		end += size
	}
	return bytes.TrimRight(text[:end], "-")
}

// uses returns how often the word made of the given parts was seen, with either case of its first letter.
func (l *Lexicon) uses(parts ...[]byte) int {
	var buffer [2*longestWord + 16]byte
	word := buffer[:0]
	for _, part := range parts {
		word = append(word, part...)
	}
	n := l.count(word)
	// keyOf ignores case only in ASCII, and by chance in a few other letters.
	r, size := utf8.DecodeRune(word)
	if other := unicode.SimpleFold(r); utf8.RuneLen(other) == size {
		before := keyOf(word)
		if utf8.EncodeRune(word, other); keyOf(word) != before {
			n += l.count(word)
		}
	}
	return n
}
