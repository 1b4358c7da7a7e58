package render

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isSoundText reports whether text is UTF-8 with no control character but tabs and newlines. All text
// passes through it, so it skips printable ASCII eight bytes at a time.
func isSoundText(text string) bool {
	const word, eachByte = 8, 0x0101010101010101
	for text != "" {
		for len(text) >= word {
			// A byte under a space borrows, and DEL carries, into its high bit.
			w := binary.LittleEndian.Uint64([]byte(text[:word]))
			if (w|(w-' '*eachByte)|(w+eachByte))&(0x80*eachByte) != 0 {
				break
			}
			text = text[word:]
		}
		size := soundPrefix(text, word)
		if size < min(word, len(text)) {
			return false
		}
		text = text[size:]
	}
	return true
}

// soundPrefix returns where the first unsound character starts, or else the first one from enough on.
func soundPrefix(text string, enough int) int {
	for i, r := range text {
		if i >= enough || isUnsound(r, text[i:]) {
			return i
		}
	}
	return len(text)
}

// isUnsound is given the first character of text.
func isUnsound(r rune, text string) bool {
	return unicode.IsControl(r) && r != '\t' && r != '\n' || r == utf8.RuneError && !strings.HasPrefix(text, "\uFFFD")
}

// mendText writes "?" for each byte of what is unsound. U+FFFD is longer, and would move the offsets.
func mendText(text string) string {
	mended := []byte(text)
	for i := soundPrefix(text, len(text)); i < len(text); i += soundPrefix(text[i:], len(text)) {
		mended[i] = '?' // any other bytes of the character are then not UTF-8, and come next
		i++
	}
	return string(mended)
}
