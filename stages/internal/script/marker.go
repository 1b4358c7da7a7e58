package script

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marker says how surely a word is the bullet or number of a list item.
type Marker uint8

// The markers.
const (
	NoMarker       Marker = iota
	PossibleMarker        // "2." or "-", which may also have wrapped to the start of a line
	SureMarker
)

// IsBullet reports whether c is used for little else than opening list items.
func IsBullet(c rune) bool {
	shape := within(c, '■', '◿') || within(c, '✓', '➾')
	symbolFont, enclosedNumber := within(c, '\uf020', '\uf0ff'), within(c, '①', '⒛')
	known := shape || symbolFont || enclosedNumber
	return known || strings.ContainsRune("•‣⁃∙・★☆☐☑☒♦⬥⬩", c)
}

func within(c, first, last rune) bool { return first <= c && c <= last }

// MarkerOf judges a word by its characters alone.
func MarkerOf(word []byte) Marker {
	if len(word) > len("（xviii）") {
		return NoMarker
	}
	if c, size := utf8.DecodeRune(word); size == len(word) {
		switch {
		case IsBullet(c):
			return SureMarker
		case strings.ContainsRune("-–−*·∗→⇒\ufffd", c):
			return PossibleMarker
		}
		return NoMarker
	}
	closer := Last(word)
	switch closer {
	case '.', ')', ']', '）', '．':
	default:
		return NoMarker
	}
	count := word[:len(word)-utf8.RuneLen(closer)]
	if closer != '.' {
		count = bytes.TrimLeft(count, "([（")
	}
	if IsCounter(count) {
		return PossibleMarker
	}
	return NoMarker
}

// IsCounter reports whether text is a number of up to three digits, a letter, or a small Roman numeral.
func IsCounter(text []byte) bool {
	const mostDigits = 3
	switch n := utf8.RuneCount(text); {
	case n == 0:
		return false
	case n <= mostDigits && len(bytes.Trim(text, "0123456789０１２３４５６７８９")) == 0:
		return true
	case n == 1:
		c := First(text)
		return within(c|lowercaseBit, 'a', 'z') || within(c, 'а', 'я') || within(c, 'א', 'ת')
	}
	return len(bytes.Trim(text, "ivx")) == 0 || len(bytes.Trim(text, "IVX")) == 0
}

// HasLeaders reports whether text has a row of dots, such as leads to a page number.
func HasLeaders(text []byte) bool {
	return bytes.Contains(text, []byte(". . . ")) || bytes.Contains(text, []byte("....")) || bytes.Contains(text, []byte("……"))
}

// IsReferenceKey reports whether text only numbers what follows it, as "[Knu84]" and "B1:" do.
func IsReferenceKey(text []byte) bool {
	code := len(text) <= len("A10.1:") && unicode.IsUpper(First(text)) && bytes.ContainsAny(text, "0123456789")
	return First(text) == '[' || code
}

// IsInitial reports whether a word may be a person's initial, such as "J.".
func IsInitial(word []byte) bool {
	return len(word) == len("J.") && word[1] == '.' && unicode.IsUpper(First(word))
}
