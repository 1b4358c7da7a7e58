package glyph

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// ClassOf returns the classes that a character has in any font.
func ClassOf(r rune) Class {
	var class Class
	switch {
	case r < utf8.RuneSelf && r > ' ' && CombiningForm(r) == 0:
		return 0
	case r == utf8.RuneError:
		return Unknown
	case unicode.IsSpace(r):
		class = Space
	case CombiningForm(r) != 0:
		class = Accent
	}
	switch {
	case unicode.Is(rightToLeft, r):
		class |= RightToLeft
	case unicode.Is(wide, r):
		class |= Wide
	}
	return class
}

// rightToLeft holds the blocks that Unicode keeps for right-to-left scripts.
var rightToLeft = &unicode.RangeTable{
	R16: []unicode.Range16{{0x0590, 0x08FF, 1}, {0xFB1D, 0xFDFF, 1}, {0xFE70, 0xFEFC, 1}},
	R32: []unicode.Range32{{0x10800, 0x10FFF, 1}, {0x1E800, 0x1EFFF, 1}},
}

// wide holds the blocks of Chinese, Japanese and Korean, half-width kana included.
var wide = &unicode.RangeTable{
	R16: []unicode.Range16{
		{0x1100, 0x11FF, 1}, {0x2E80, 0xA4CF, 1}, {0xA960, 0xA97F, 1}, {0xAC00, 0xD7FF, 1},
		{0xF900, 0xFAFF, 1}, {0xFE10, 0xFE19, 1}, {0xFE30, 0xFE6F, 1}, {0xFF01, 0xFFE6, 1},
	},
	R32: []unicode.Range32{{0x1AFF0, 0x1B2FF, 1}, {0x1F200, 0x1F2FF, 1}, {0x20000, 0x3FFFF, 1}},
}

var combiningForms = runePairs{
	{'^', 0x0302}, {'`', 0x0300}, {'~', 0x0303}, {'¨', 0x0308}, {'¯', 0x0304}, {'´', 0x0301},
	{'¸', 0x0327}, {'ˆ', 0x0302}, {'ˇ', 0x030C}, {'ˉ', 0x0304}, {'ˊ', 0x0301}, {'ˋ', 0x0300},
	{'˘', 0x0306}, {'˙', 0x0307}, {'˚', 0x030A}, {'˛', 0x0328}, {'˜', 0x0303}, {'˝', 0x030B},
	{'΄', 0x0301}, {'゛', 0x3099}, {'゜', 0x309A},
}

// CombiningForm returns the combining mark that an accent becomes when it is drawn over a letter:
// U+0301 for ´, and a combining mark for itself. It returns 0 if r is no accent.
func CombiningForm(r rune) rune {
	const firstMark = 0x0300
	if r >= firstMark && unicode.In(r, unicode.Mn, unicode.Me) {
		return r
	}
	return combiningForms.find(r, 0)
}

// Mirror returns the character whose glyph is the mirror image of r's, as ) is of (, or else r.
func Mirror(r rune) rune { return mirrors.find(r, r) }

// Clean does to a string what fonts do to their text. It expands ligatures and the presentation
// forms of Arabic and Hebrew, folds radicals and vertical forms to ordinary characters, turns tabs,
// line ends and no-break spaces into spaces, and drops other controls. The result is valid UTF-8.
func Clean(s string) string {
	s = strings.Map(cleanRune, s)
	if !strings.ContainsFunc(s, isPresentationForm) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if isPresentationForm(r) {
			// The isolated form of an Arabic mark decomposes to a space and the mark.
			b.WriteString(strings.TrimPrefix(norm.NFKC.String(string(r)), " "))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// cleanRune returns what stands for r in clean text, or -1 for nothing.
func cleanRune(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case r == '\t', r == '\n', r == '\r', r == '\u00A0', r == '\u2028', r == '\u2029':
		return ' '
	case unicode.IsControl(r), isFormatting(r), isNonCharacter(r):
		return -1
	}
	return ordinaryForms.find(r, r)
}

// isFormatting reports whether r only guided line breaking or reordering, which a page has had done.
func isFormatting(r rune) bool {
	return r == '\u200B' || r == '\u2060' || r == '\uFEFF' || unicode.Is(unicode.Bidi_Control, r)
}

func isNonCharacter(r rune) bool { return r&0xFFFE == 0xFFFE || r >= 0xFDD0 && r <= 0xFDEF }

func isPresentationForm(r rune) bool { return r >= 0xFB00 && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC }

func isPrivateUse(r rune) bool { return r >= 0xE000 && r <= 0xF8FF || r >= 0xF0000 }

// runePairs map characters to characters, in ascending order of the first.
type runePairs [][2]rune

func (p runePairs) find(r, otherwise rune) rune {
	if r < p[0][0] {
		return otherwise
	}
	i, ok := slices.BinarySearchFunc(p, r, func(pair [2]rune, r rune) int { return cmp.Compare(pair[0], r) })
	if !ok {
		return otherwise
	}
	return p[i][1]
}
