// Package script holds what the stages know of text in any writing system: bullets, numbers, leaders,
// captions and the ends of sentences.
package script

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// The ranges in this file are whole blocks, unlike the scripts of package unicode, so that they include their punctuation.
const firstThai, firstRadical, lastIdeograph, lastHangul = 0x0e00, 0x2e80, 0x9fff, 0xd7ff

// IsHangul reports whether r is a Korean syllable or letter.
func IsHangul(r rune) bool {
	return r >= 0x1100 && (r <= 0x11ff || isCompatibilityJamo(r) || within(r, 0xac00, lastHangul))
}

func isCompatibilityJamo(r rune) bool { return within(r, 0x3130, 0x318f) }

// Unspaced reports whether r is Chinese or Japanese, which have no spaces between words.
func Unspaced(r rune) bool {
	if r <= lastIdeograph {
		return r >= firstRadical && !isCompatibilityJamo(r)
	}
	return r > lastHangul && unicode.Is(laterUnspaced, r)
}

var laterUnspaced = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0xf900, Hi: 0xfaff, Stride: 1}, // compatibility ideographs
		{Lo: 0xfe10, Hi: 0xfe4f, Stride: 1}, // vertical forms
		{Lo: 0xff00, Hi: 0xffef, Stride: 1}, // full-width and half-width forms
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x3ffff, Stride: 1}, // rare ideographs
		{Lo: 0xe0100, Hi: 0xe01ef, Stride: 1}, // variation selectors
	},
}

// isSoutheastAsian reports whether r is Thai, Lao, Burmese or Khmer.
func isSoutheastAsian(r rune) bool {
	return within(r, firstThai, 0x0eff) || within(r, 0x1000, 0x109f) || within(r, 0x1780, 0x17ff)
}

// isKanaOrHan reports whether r is one of the letters of which most Chinese and Japanese is made.
func isKanaOrHan(r rune) bool {
	return within(r, '一', lastIdeograph) || within(r, 'ぁ', 'ゖ') || within(r, 'ァ', 'ヺ')
}

// IsWide reports whether r is Chinese, Japanese or Korean.
func IsWide(r rune) bool { return Unspaced(r) || IsHangul(r) }

// BreaksAnywhere reports whether a line that ends or starts with r may have been broken where the text
// has no space: in Chinese, Japanese, Thai, Lao, Khmer and Burmese.
func BreaksAnywhere(r rune) bool {
	return r >= firstThai && (Unspaced(r) || isSoutheastAsian(r))
}

// First returns the first character of text.
func First(text []byte) rune {
	r, _ := utf8.DecodeRune(text)
	return r
}

// Last returns the last character of text.
func Last(text []byte) rune {
	if n := len(text); n > 0 && text[n-1] < utf8.RuneSelf {
		return rune(text[n-1])
	}
	r, _ := utf8.DecodeLastRune(text)
	return r
}

// charactersOf yields the characters of text. Ranging over it as a string would copy it.
func charactersOf(text []byte) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for rest := text; len(rest) > 0; {
			c, size := utf8.DecodeRune(rest)
			if rest = rest[size:]; !yield(c) {
				return
			}
		}
	}
}

// IsLetter is [unicode.IsLetter], with no search for the commonest letters outside Latin.
func IsLetter(c rune) bool {
	if c < utf8.RuneSelf {
		return uint32(c|lowercaseBit-'a') <= 'z'-'a'
	}
	return isOtherLetter(c)
}

// isOtherLetter is apart so that the test for ASCII is inlined.
//
//go:noinline
func isOtherLetter(c rune) bool { return isUncased(c) || within(c, 'А', 'я') || unicode.IsLetter(c) }

// isUncased reports whether c is one of the letters of which most Chinese, Japanese and Korean is made.
func isUncased(c rune) bool { return isKanaOrHan(c) || within(c, '가', '힣') }

// toLower is [unicode.ToLower], with no search for the commonest letters that it leaves as they are.
func toLower(c rune) rune {
	if within(c, 'а', 'я') || isUncased(c) {
		return c
	}
	return unicode.ToLower(c)
}

// IsOpening reports whether r is an opening bracket or quotation mark.
func IsOpening(r rune) bool { return !IsLetter(r) && unicode.In(r, unicode.Ps, unicode.Pi) }

// HasLetterAtEitherEnd reports whether text starts or ends with a letter, as numbers and bullets do not.
func HasLetterAtEitherEnd(text []byte) bool {
	return IsLetter(First(text)) || IsLetter(Last(text))
}

// Unbreakable returns how many characters at the start of text in a script without spaces go to a new line
// together: no line ends with an opening bracket, or starts with punctuation, a small kana or a mark (JLREQ §3.1.7).
func Unbreakable(text []byte) int {
	first, size := utf8.DecodeRune(text)
	second := First(text[size:])
	switch second {
	case 'ぁ', 'ぃ', 'ぅ', 'ぇ', 'ぉ', 'っ', 'ゃ', 'ゅ', 'ょ', 'ァ', 'ィ', 'ゥ', 'ェ', 'ォ', 'ッ', 'ャ', 'ュ', 'ョ':
	default:
		if isKanaOrHan(first) && isKanaOrHan(second) {
			return 1
		}
	}
	return 2
}
