// Package script holds what the stages know of text in any writing system: bullets, numbers, leaders,
// captions and the ends of sentences.
package script

import (
	"unicode"
	"unicode/utf8"
)

// IsHangul reports whether r is a Korean syllable or letter.
func IsHangul(r rune) bool {
	return r >= 0xac00 && r <= 0xd7ff || r >= 0x1100 && r <= 0x11ff || r >= 0x3130 && r <= 0x318f
}

// Unspaced reports whether r is Chinese or Japanese, which have no spaces between words.
func Unspaced(r rune) bool {
	return r >= 0x2e80 && (r <= 0x9fff && !IsHangul(r) || r >= 0xf900 && r <= 0xfaff || r >= 0xfe10 && r <= 0xfe4f ||
		r >= 0xff00 && r <= 0xffef || r >= 0x20000 && r <= 0x3ffff || r >= 0xe0100 && r <= 0xe01ef)
}

// IsWide reports whether r is Chinese, Japanese or Korean.
func IsWide(r rune) bool { return Unspaced(r) || IsHangul(r) }

// BreaksAnywhere reports whether a line that ends or starts with r may have been broken where the text
// has no space: in Chinese, Japanese, Thai, Lao, Khmer and Burmese.
func BreaksAnywhere(r rune) bool {
	return r >= 0x0e00 && (r <= 0x0eff || r >= 0x1000 && r <= 0x109f || r >= 0x1780 && r <= 0x17ff || Unspaced(r))
}

// First returns the first character of text.
func First(text []byte) rune {
	r, _ := utf8.DecodeRune(text)
	return r
}

// Last returns the last character of text.
func Last(text []byte) rune {
	r, _ := utf8.DecodeLastRune(text)
	return r
}

// IsOpening reports whether r is an opening bracket or quotation mark.
func IsOpening(r rune) bool { return unicode.In(r, unicode.Ps, unicode.Pi) }

// HasLetterAtEitherEnd reports whether text starts or ends with a letter, as numbers and bullets do not.
func HasLetterAtEitherEnd(text []byte) bool {
	return unicode.IsLetter(First(text)) || unicode.IsLetter(Last(text))
}
