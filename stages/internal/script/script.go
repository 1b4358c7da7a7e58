// Package script holds what the stages know of text in any writing system: bullets, numbers, leaders,
// captions and the ends of sentences.
package script

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Where each table starts. Most text lies below, and needs no search.
const firstThai, firstJamo, firstRadical = 0x0e00, 0x1100, 0x2e80

// These are whole blocks, unlike the scripts of package unicode, so that they include their punctuation.
var (
	southeastAsian = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: firstThai, Hi: 0x0eff, Stride: 1}, // Thai and Lao
		{Lo: 0x1000, Hi: 0x109f, Stride: 1},    // Burmese
		{Lo: 0x1780, Hi: 0x17ff, Stride: 1},    // Khmer
	}}
	hangul = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: firstJamo, Hi: 0x11ff, Stride: 1},
		{Lo: 0x3130, Hi: 0x318f, Stride: 1}, // compatibility jamo
		{Lo: 0xac00, Hi: 0xd7ff, Stride: 1}, // syllables
	}}
	unspaced = &unicode.RangeTable{
		R16: []unicode.Range16{
			{Lo: firstRadical, Hi: 0x312f, Stride: 1}, // radicals, punctuation, kana and bopomofo
			{Lo: 0x3190, Hi: 0x9fff, Stride: 1},       // symbols and ideographs
			{Lo: 0xf900, Hi: 0xfaff, Stride: 1},       // compatibility ideographs
			{Lo: 0xfe10, Hi: 0xfe4f, Stride: 1},       // vertical forms
			{Lo: 0xff00, Hi: 0xffef, Stride: 1},       // full-width and half-width forms
		},
		R32: []unicode.Range32{
			{Lo: 0x20000, Hi: 0x3ffff, Stride: 1}, // rare ideographs
			{Lo: 0xe0100, Hi: 0xe01ef, Stride: 1}, // variation selectors
		},
	}
)

// IsHangul reports whether r is a Korean syllable or letter.
func IsHangul(r rune) bool {
	return r >= firstJamo && unicode.Is(hangul, r)
}

// Unspaced reports whether r is Chinese or Japanese, which have no spaces between words.
func Unspaced(r rune) bool {
	return r >= firstRadical && unicode.Is(unspaced, r)
}

// IsWide reports whether r is Chinese, Japanese or Korean.
func IsWide(r rune) bool { return Unspaced(r) || IsHangul(r) }

// BreaksAnywhere reports whether a line that ends or starts with r may have been broken where the text
// has no space: in Chinese, Japanese, Thai, Lao, Khmer and Burmese.
func BreaksAnywhere(r rune) bool {
	return r >= firstThai && (unicode.Is(southeastAsian, r) || Unspaced(r))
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

// Unbreakable returns how many characters at the start of text in a script without spaces go to a new line
// together: no line ends with an opening bracket, or starts with punctuation, a small kana or a mark (JLREQ §3.1.7).
func Unbreakable(text []byte) int {
	first, size := utf8.DecodeRune(text)
	second := First(text[size:])
	if Unspaced(first) && !IsOpening(first) && unicode.Is(unicode.Lo, second) && !strings.ContainsRune("ぁぃぅぇぉっゃゅょァィゥェォッャュョ", second) {
		return 1
	}
	return 2
}
